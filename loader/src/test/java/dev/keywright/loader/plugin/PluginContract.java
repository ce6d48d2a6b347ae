package dev.keywright.loader.plugin;

import static dev.keywright.loader.traffic.Requests.find;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.BatchStatement;
import com.datastax.oss.driver.api.core.cql.BatchType;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import dev.keywright.core.measurement.Certainty;
import dev.keywright.core.measurement.Sizes;
import dev.keywright.core.measurement.Source;
import dev.keywright.core.measurement.Traffic;
import dev.keywright.core.progress.Progress;
import dev.keywright.core.schema.TableName;
import dev.keywright.loader.connection.Connection;
import dev.keywright.loader.connection.ConnectionSettings;
import dev.keywright.loader.connection.JmxSettings;
import dev.keywright.loader.traffic.Requests;
import dev.keywright.loader.traffic.TrafficObserver;
import dev.keywright.loader.traffic.TrafficWindow;
import dev.keywright.sandbox.Node;
import dev.keywright.testkit.TestClusters;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** What the plugin must do on one real node of any supported version. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class PluginContract {
  static final Duration PLANNED = Duration.ofSeconds(30);

  Node node;
  Connection connection;
  CqlSession session;
  String keyspace;
  Requests requests;

  abstract Node startNode() throws Exception;

  void stopNode() {}

  ConnectionSettings settings() {
    return ConnectionSettings.of(node.contactPoint());
  }

  void flush() {
    node.flush(keyspace);
  }

  @BeforeAll
  void connect() throws Exception {
    node = startNode();
    connection = Connection.open(settings());
    session = connection.session();
  }

  @AfterAll
  void disconnect() {
    if (connection != null) {
      connection.close();
    }
    stopNode();
  }

  @BeforeEach
  void createTable() {
    keyspace = TestClusters.createKeyspace(session, 1);
    requests = new Requests(session, keyspace);
  }

  @Test
  void should_count_each_request_once_even_when_it_finds_nothing() throws Exception {
    Traffic traffic;
    try (TrafficObserver observer = TrafficObserver.connect(connection, JmxSettings.DEFAULT);
        TrafficWindow window = observer.open(List.of(requests.table()), PLANNED)) {
      requests.write(600, i -> i % 3 == 0 ? 1 : 2);
      requests.read(50, 1, ConsistencyLevel.ONE);
      requests.read(700, 404, ConsistencyLevel.ONE);
      session.execute("SELECT * FROM %s.t WHERE k IN (1, 2)".formatted(keyspace));
      session.execute("SELECT * FROM %s.t LIMIT 1".formatted(keyspace));
      String insert = "INSERT INTO %s.t (k, c) VALUES (?, ?)".formatted(keyspace);
      for (int i = 0; i < 100; i++) {
        session.execute(
            BatchStatement.newInstance(
                BatchType.LOGGED,
                SimpleStatement.newInstance(insert, 3, 1),
                SimpleStatement.newInstance(insert, 3, 2)));
      }
      traffic = window.finish(10).get(requests.table());
    }

    assertThat(traffic.source()).isEqualTo(Source.PLUGIN);
    assertThat(traffic.certainty()).isEqualTo(Certainty.EXACT);
    assertThat(traffic.hottest())
        .map(p -> "%s %d %d ±%d".formatted(p.key().display(), p.writes(), p.reads(), p.error()))
        .containsExactly("404 0 700 ±0", "2 400 1 ±0", "1 200 51 ±0", "3 100 0 ±0");
    assertThat(find(traffic, 404).latency()).isNotNull();
    assertThat(traffic.writes()).isEqualTo(700);
    assertThat(traffic.reads()).isEqualTo(752);
    assertThat(traffic.nodes()).containsExactly(new Traffic.OfNode(node.address(), 700L, 752L));
    assertThat(traffic.ranges().stream().mapToLong(Traffic.OfRange::writtenBytes).sum())
        .isPositive();
    assertThat(traffic.heatmap().frames().stream().flatMap(frame -> frame.writes().stream()))
        .satisfies(cells -> assertThat(cells.stream().mapToLong(n -> n).sum()).isEqualTo(700));
  }

  @Test
  void should_keep_two_observers_apart() throws Exception {
    List<TableName> tables = List.of(requests.table());
    try (TrafficObserver observer = TrafficObserver.connect(connection, JmxSettings.DEFAULT);
        TrafficWindow outer = observer.open(tables, PLANNED)) {
      requests.write(10, _ -> 1);
      try (TrafficWindow inner = observer.open(tables, PLANNED)) {
        requests.write(20, _ -> 1);
        assertThat(find(inner.finish(1).get(requests.table()), 1).writes()).isEqualTo(20);
      }
      requests.write(40, _ -> 1);
      assertThat(find(outer.finish(1).get(requests.table()), 1).writes()).isEqualTo(70);
    }
  }

  @Test
  void should_return_the_shorter_window_when_interrupted() throws Exception {
    try (TrafficObserver observer = TrafficObserver.connect(connection, JmxSettings.DEFAULT);
        TrafficWindow window = observer.open(List.of(requests.table()), PLANNED)) {
      requests.write(5, _ -> 1);
      Thread.currentThread().interrupt();
      Traffic traffic = window.finish(1).get(requests.table());

      assertThat(Thread.interrupted()).isTrue();
      assertThat(traffic.writes()).isEqualTo(5);
    }
  }

  @Test
  void should_size_memtables_as_a_flush_writes_them_and_sum_over_sstables() throws Exception {
    requests.write(6000, i -> i < 3000 ? 7 : i < 4000 ? 8 : i);
    Sizes unflushed = sizes();
    flush();
    Sizes flushed = sizes();

    assertThat(flushed.bytes()).isEqualTo(dataFileBytes());
    assertThat(flushed.partitions()).isEqualTo(2002).isEqualTo(unflushed.partitions());
    assertThat(flushed.rows()).isNull();
    assertThat(flushed.byteCertainty()).isEqualTo(Certainty.EXACT);
    assertThat(flushed.histogram().stream().mapToLong(Sizes.Bin::partitions).sum()).isEqualTo(2002);
    assertThat(flushed.largest()).map(p -> p.key().display()).startsWith("7", "8");
    assertThat(unflushed.bytes()).isCloseTo(flushed.bytes(), withinPercentage(1));

    requests.write(2500, _ -> 8);
    flush();
    session.execute("DELETE FROM %s.t WHERE k = 5000".formatted(keyspace));
    flush();
    Sizes split = sizes();

    assertThat(split.bytes()).isEqualTo(dataFileBytes());
    assertThat(split.largest()).map(p -> p.key().display()).startsWith("8", "7");
    assertThat(split.partitions()).isEqualTo(2002);
    assertThat(split.countCertainty()).isEqualTo(Certainty.BOUND);
    assertThat(split.byteCertainty()).isEqualTo(Certainty.BOUND);
    // Both kinds of read open SSTables through the hook.
    assertThat(session.execute("SELECT * FROM %s.t WHERE k = 8".formatted(keyspace))).hasSize(3500);
    assertThat(session.execute("SELECT * FROM %s.t WHERE k = 7 AND c = 1".formatted(keyspace)))
        .hasSize(1);
  }

  @Test
  void should_answer_plain_queries_with_readable_keys() {
    session.execute(
        "CREATE TABLE %s.u (a text, b int, s int STATIC, c int, m map<int, text>, PRIMARY KEY ((a, b), c))"
            .formatted(keyspace));
    session.execute("CREATE INDEX ON %s.u (c)".formatted(keyspace));
    session.execute(
        "INSERT INTO %s.u (a, b, s, c, m) VALUES ('o''k', 1, 2, 3, {4: 'x'})".formatted(keyspace));
    String ofTable = " WHERE keyspace_name = '%s' AND table_name = 'u'".formatted(keyspace);

    Row largest = session.execute("SELECT * FROM keywright.largest_partitions" + ofTable).one();
    assertThat(largest.getString("key")).isEqualTo("('o''k', 1)");
    assertThat(session.execute("SELECT bytes FROM keywright.range_sizes" + ofTable))
        .map(row -> row.getLong(0))
        .containsExactly(largest.getLong("bytes"));
    assertThat(session.execute("SELECT * FROM keywright.size_histogram" + ofTable)).hasSize(1);
    assertThat(session.execute("SELECT * FROM keywright.hot_partitions"))
        .filteredOn(row -> keyspace.equals(row.getString("keyspace_name")))
        .map(row -> row.getString("key") + " " + row.getLong("writes"))
        .containsExactly("('o''k', 1) 1");
    assertThat(session.execute("SELECT faults FROM keywright.status").one().getLong(0)).isZero();
    assertThatThrownBy(() -> session.execute("SELECT * FROM keywright.largest_partitions"))
        .hasMessageContaining("needs WHERE keyspace_name = '...' AND table_name = '...'");
  }

  private Sizes sizes() throws InterruptedException {
    var table = connection.catalog().keyspace(keyspace).orElseThrow().table("t").orElseThrow();
    return PluginSizes.of(connection).measure(table, 10, Progress.SILENT).orElseThrow();
  }

  private long dataFileBytes() throws IOException {
    try (Stream<Path> files = Files.walk(node.dataDir().resolve(keyspace))) {
      return files
          .filter(file -> file.toString().endsWith("-Data.db"))
          .mapToLong(file -> file.toFile().length())
          .sum();
    }
  }
}
