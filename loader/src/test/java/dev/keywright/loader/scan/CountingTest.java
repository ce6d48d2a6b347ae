package dev.keywright.loader.scan;

import static org.assertj.core.api.Assertions.assertThat;

import com.datastax.oss.driver.api.core.cql.Row;
import dev.keywright.core.ring.Partitioner;
import dev.keywright.core.schema.Table;
import dev.keywright.loader.connection.Connection;
import dev.keywright.loader.connection.ConnectionSettings;
import dev.keywright.testkit.TestCassandra;
import java.nio.ByteBuffer;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CountingTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          v blob                    | 10   | 30
          v blob, other set<int>    | 10   | 30
          v blob, other text        | 5000 | 5000
          v blob, other duration    | 5000 | 5000
          """)
  void should_count_in_steps_that_fit_the_values_a_node_must_hold(
      String columns, int least, int most) throws InterruptedException {
    TestCassandra cassandra = TestCassandra.shared();
    String name = cassandra.createKeyspace() + ".files";
    cassandra.session().execute("CREATE TABLE " + name + " (k int PRIMARY KEY, " + columns + ")");
    for (int k = 0; k < 40; k++) {
      cassandra
          .session()
          .execute(
              "INSERT INTO " + name + " (k, v) VALUES (?, ?)", k, ByteBuffer.allocate(100_000));
    }

    try (var connection = Connection.open(ConnectionSettings.of(cassandra.contactPoint()))) {
      Table table = connection.catalog().resolve(name).tables().getFirst();
      var counting =
          new Counting(connection, new RangeQuery(table, Partitioner.MURMUR3, List.of()));
      List<Row> all = connection.rows(counting.rows(Partitioner.MURMUR3.wholeRing()));

      assertThat(counting.partitions()).isBetween(least, most);
      assertThat(all.getFirst().getLong(0)).isEqualTo(40);
    }
  }
}
