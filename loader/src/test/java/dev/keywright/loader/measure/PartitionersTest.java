package dev.keywright.loader.measure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keywright.core.measurement.Sizes;
import dev.keywright.core.ring.Replication;
import dev.keywright.core.schema.Ddl;
import dev.keywright.loader.connection.Connection;
import dev.keywright.loader.connection.ConnectionSettings;
import dev.keywright.sandbox.Partitioner;
import dev.keywright.sandbox.Sandbox;
import dev.keywright.testkit.TestClusters;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The ordered partitioner, on Cassandra 4.1. The cli's tests of TLS run on the random one. */
class PartitionersTest {
  @Test
  void should_scan_an_ordered_ring_of_one_token() throws InterruptedException {
    try (Sandbox cluster =
            TestClusters.cassandra41()
                .partitioner(Partitioner.BYTE_ORDERED)
                .tokensPerNode(1)
                .everyNode(TestClusters::neverRestarted)
                .start();
        Connection connection =
            Connection.open(ConnectionSettings.of(cluster.node(0).contactPoint()))) {
      connection.changeSchema(Ddl.createKeyspace("ks", Replication.ofFactor(1)));
      connection.changeSchema("CREATE TABLE ks.t (k int, c int, v text, PRIMARY KEY (k, c))");
      String insert = "INSERT INTO ks.t (k, c, v) VALUES (?, ?, 'v')";
      Rows.write(connection.session(), insert, 12_000, i -> Rows.of(i - 6000, 0));
      Rows.write(connection.session(), insert, 9, i -> Rows.of(256, i + 1));

      for (boolean rowsOnly : List.of(false, true)) {
        Sizes sizes = Rows.scan(connection, "ks.t", rowsOnly);
        assertThat(sizes.partitions()).isEqualTo(12_000);
        assertThat(sizes.rows()).isEqualTo(12_009);
        assertThat(sizes.largest().getFirst().token().text()).isEqualTo("00000100");
      }
    }
  }
}
