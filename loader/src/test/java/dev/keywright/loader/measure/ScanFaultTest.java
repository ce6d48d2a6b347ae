package dev.keywright.loader.measure;

import static org.assertj.core.api.Assertions.assertThat;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import dev.keywright.core.measurement.Certainty;
import dev.keywright.core.measurement.Coverage;
import dev.keywright.core.measurement.Measurement;
import dev.keywright.core.measurement.Sizes;
import dev.keywright.core.progress.Progress;
import dev.keywright.core.ring.Partitioner;
import dev.keywright.core.ring.Replication;
import dev.keywright.core.schema.Ddl;
import dev.keywright.loader.connection.Connection;
import dev.keywright.loader.connection.ConnectionSettings;
import dev.keywright.loader.connection.Keyspace;
import dev.keywright.loader.copy.TableCopy;
import dev.keywright.loader.scan.ScanOptions;
import dev.keywright.modeler.rekey.Backfill;
import dev.keywright.modeler.rekey.NewKey;
import dev.keywright.sandbox.Sandbox;
import dev.keywright.testkit.TestClusters;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** Three nodes with vnodes in two racks. In order, the tests kill one and bring it back behind. */
@Tag("fault")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ScanFaultTest {
  private static final String SINGLE = "single.t";
  private static final String DOUBLED = "doubled.t";
  private static final int ROWS = 3000;
  private static final int PARTITIONS = 300;
  private static final MeasureOptions OPTIONS = Rows.options(false, ScanOptions.DEFAULT);

  private static Sandbox cluster;
  private static Connection connection;

  @BeforeAll
  static void start() throws InterruptedException {
    cluster =
        TestClusters.cassandra50()
            .nodes(3)
            .tokensPerNode(4)
            .everyNode(node ->
                node.yaml("tombstone_failure_threshold", "200")
                    .yaml("hinted_handoff_enabled", "false"))
            .node(2, node -> node.rack("rack2"))
            .start();
    connection = Connection.open(ConnectionSettings.of(cluster.node(0).contactPoint()));
    connection.changeSchema(Ddl.createKeyspace("single", Replication.ofFactor(1)));
    connection.changeSchema(Ddl.createKeyspace("doubled", Replication.ofFactor(2)));
    fill(SINGLE);
    fill(DOUBLED);
  }

  @AfterAll
  static void stop() {
    cluster.close();
    connection.close();
  }

  @Test
  @Order(1)
  void should_credit_each_node_with_the_rows_that_it_replicates() throws InterruptedException {
    Sizes sizes = Rows.scan(connection, DOUBLED, false);

    Map<String, Long> expected = new TreeMap<>();
    var tokens = connection.session().getMetadata().getTokenMap().orElseThrow();
    for (int k = 0; k < PARTITIONS; k++) {
      tokens
          .getReplicas("doubled", key(k))
          .forEach(node -> expected.merge(connection.address(node), 10L, Long::sum));
    }
    assertThat(sizes.rows()).isEqualTo(ROWS);
    assertThat(sizes.countCertainty()).isEqualTo(Certainty.EXACT);
    assertThat(sizes.nodes())
        .hasSize(3)
        .allSatisfy(node -> assertThat(node.rows()).isEqualTo(expected.get(node.node())));
  }

  @Test
  @Order(2)
  void should_read_everything_through_the_contact_point_alone() throws InterruptedException {
    var settings =
        new ConnectionSettings(
            List.of(cluster.node(1).contactPoint()), null, null, null, null, true);
    try (Connection narrow = Connection.open(settings)) {
      assertThat(Rows.scan(narrow, SINGLE, false).rows()).isEqualTo(ROWS);
      assertThat(narrow.cluster().nodes())
          .filteredOn(node -> narrow.reaches(node.address()))
          .hasSize(1);
    }
  }

  @Test
  @Order(3)
  void should_shrink_pages_for_tombstones_and_isolate_what_stays_unreadable() throws Exception {
    String table = SINGLE + "_deleted";
    fill(table);
    String delete = "DELETE FROM " + table + " WHERE k = ? AND c = ?";
    String insert = "INSERT INTO " + table + " (k, c) VALUES (?, ?)";
    Rows.write(connection.session(), insert, 500, i -> Rows.of(-1, 2 * i));
    Rows.write(connection.session(), delete, 500, i -> Rows.of(-1, 2 * i + 1));
    Rows.write(connection.session(), delete, 300, i -> Rows.of(-2, i));
    Rows.write(connection.session(), insert, 2, i -> Rows.of(-3, 1000 * i));
    Rows.write(connection.session(), delete, 300, i -> Rows.of(-3, i + 1));

    for (boolean rowsOnly : List.of(false, true)) {
      Sizes sizes = Rows.scan(connection, table, rowsOnly);

      assertThat(sizes.rows()).isEqualTo(ROWS + 500);
      assertThat(sizes.coverage().gaps())
          .hasSize(2)
          .allMatch(gap -> gap.reason().contains("tombstones"))
          .extracting(gap -> gap.range().end())
          .containsExactlyInAnyOrder(
              Partitioner.MURMUR3.token(key(-2)), Partitioner.MURMUR3.token(key(-3)));
    }
  }

  @Test
  @Order(4)
  void should_count_truly_when_a_node_dies_midway() throws InterruptedException {
    Sizes sizes =
        Rows.sizes(
            connection, DOUBLED, OPTIONS, Rows.during("Scanning", 300, cluster.node(1)::kill));

    assertThat(sizes.rows()).isEqualTo(ROWS);
    assertThat(sizes.partitions()).isEqualTo(PARTITIONS);
    assertThat(sizes.coverage()).isEqualTo(Coverage.COMPLETE);
  }

  @Test
  @Order(5)
  void should_name_the_ranges_of_a_dead_node_and_resume_once_it_is_back() throws Exception {
    String dead = connection.cluster().nodes().get(1).address();
    cluster.node(1).kill();
    Keyspace lone = connection.catalog().resolve(SINGLE);

    Measurement partial = new Measurer(connection, OPTIONS, Progress.SILENT).measure(lone);

    assertThat(partial.tables().getFirst().sizes().ranges())
        .allMatch(range -> (range.rows() == null) == range.replicas().contains(dead));
    assertThat(partial.notes()).anyMatch(note -> note.contains(dead));

    writeWhileOneIsDown();
    cluster.restart(cluster.node(1));
    connection.close();
    connection = Connection.open(connection.settings());
    Measurement whole = new Measurer(connection, OPTIONS, Progress.SILENT).resume(lone, partial);
    assertThat(whole.tables().getFirst().sizes().rows()).isEqualTo(ROWS);
  }

  @Test
  @Order(6)
  void should_count_truly_when_a_replica_is_behind_and_repair_nothing() throws Exception {
    long writes = replicaWrites(DOUBLED);

    for (boolean rowsOnly : List.of(false, true)) {
      Sizes sizes = Rows.scan(connection, DOUBLED, rowsOnly);
      assertThat(sizes.rows()).isEqualTo(ROWS + PARTITIONS);
      assertThat(sizes.countCertainty()).isEqualTo(Certainty.ESTIMATE);
      assertThat(sizes.basis()).contains("Replicas disagree");
    }
    assertThat(replicaWrites(DOUBLED)).isEqualTo(writes);

    connection.changeSchema("ALTER TABLE " + DOUBLED + " WITH read_repair = 'NONE'");
    Sizes reconciled = Rows.scan(connection, DOUBLED, false);
    assertThat(reconciled.rows()).isEqualTo(ROWS + PARTITIONS);
    assertThat(reconciled.countCertainty()).isEqualTo(Certainty.EXACT);
    assertThat(replicaWrites(DOUBLED)).isEqualTo(writes);
  }

  @Test
  @Order(7)
  void should_copy_the_rows_that_the_replica_in_reach_has_missed(@TempDir Path checkpoints)
      throws Exception {
    connection.changeSchema("ALTER TABLE " + DOUBLED + " WITH read_repair = 'BLOCKING'");
    var behind =
        new ConnectionSettings(
            List.of(cluster.node(1).contactPoint()), null, null, null, null, true);
    try (Connection narrow = Connection.open(behind)) {
      Keyspace source = narrow.catalog().resolveTable(DOUBLED);
      NewKey key = NewKey.current(source.tables().getFirst()).withSalts(2);

      Backfill copy =
          TableCopy.plan(narrow, source, "copy", 100_000, checkpoints)
              .run(key, ScanOptions.DEFAULT, Progress.SILENT);

      assertThat(copy.verified()).isTrue();
      assertThat(copy.targetRows()).isEqualTo(ROWS + PARTITIONS);
    }
  }

  private static void writeWhileOneIsDown() {
    Rows.write(
        connection.session(),
        ConsistencyLevel.ONE,
        "INSERT INTO " + DOUBLED + " (k, c) VALUES (?, -1)",
        PARTITIONS,
        Rows::of);
  }

  private static long replicaWrites(String table) {
    String cql =
        "SELECT count FROM system_views.local_write_latency WHERE keyspace_name = ? AND table_name = ?";
    return connection.session().getMetadata().getNodes().values().stream()
        .map(node -> SimpleStatement.newInstance(cql, (Object[]) table.split("\\.")).setNode(node))
        .mapToLong(statement -> connection.session().execute(statement).one().getLong(0))
        .sum();
  }

  private static void fill(String table) throws InterruptedException {
    connection.changeSchema(
        "CREATE TABLE " + table + " (k int, c int, v text, PRIMARY KEY (k, c))");
    Rows.write(
        connection.session(),
        "INSERT INTO " + table + " (k, c, v) VALUES (?, ?, 'v')",
        ROWS,
        i -> Rows.of(i % PARTITIONS, i));
  }

  private static ByteBuffer key(int k) {
    return ByteBuffer.allocate(4).putInt(0, k);
  }
}
