package dev.keywright.loader.measure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.datastax.oss.driver.api.core.CqlSession;
import dev.keywright.core.failure.ClusterException;
import dev.keywright.core.failure.InputException;
import dev.keywright.core.measurement.Certainty;
import dev.keywright.core.measurement.Measurement;
import dev.keywright.core.measurement.Sizes;
import dev.keywright.core.measurement.Source;
import dev.keywright.core.progress.Progress;
import dev.keywright.loader.connection.Connection;
import dev.keywright.loader.connection.ConnectionSettings;
import dev.keywright.loader.connection.Keyspace;
import dev.keywright.loader.scan.ScanOptions;
import dev.keywright.loader.sstable.SSTableSizes;
import dev.keywright.testkit.TestCassandra;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MeasurerTest {
  private static final int WIDEST = 12_000;
  private static final int ROWS = 18_000;

  private static TestCassandra cassandra;
  private static CqlSession session;
  private static Connection connection;
  private static String keyspace;
  private static String chat;

  @BeforeAll
  static void fill() throws InterruptedException {
    cassandra = TestCassandra.shared();
    session = cassandra.session();
    keyspace = cassandra.createKeyspace();
    connection = Connection.open(ConnectionSettings.of(cassandra.contactPoint()));
    chat = create("chat", "room int, at timestamp, body text, PRIMARY KEY (room, at)");
    Rows.write(
        session,
        "INSERT INTO " + chat + " (room, at, body) VALUES (?, ?, ?)",
        ROWS,
        i -> Rows.of(i < WIDEST ? -1 : i / 3, Instant.ofEpochSecond(i), "x".repeat(i % 200)));
  }

  @AfterAll
  static void disconnect() {
    connection.close();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void should_count_every_row_and_partition(boolean rowsOnly) throws InterruptedException {
    Sizes sizes = Rows.scan(connection, chat, rowsOnly);

    assertThat(sizes.rows()).isEqualTo(ROWS);
    assertThat(sizes.partitions()).isEqualTo(2001);
    assertThat(sizes.countCertainty()).isEqualTo(Certainty.EXACT);
    assertThat(sizes.bytes() == null).isEqualTo(rowsOnly);
    assertThat(sizes.ranges().stream().mapToLong(Sizes.OfRange::rows).sum()).isEqualTo(ROWS);
    Sizes.Partition largest = sizes.largest().getFirst();
    assertThat(largest.key().literals()).containsExactly("-1");
    assertThat(largest.rows()).isEqualTo(WIDEST);
    assertThat(largest.span()).isEqualTo(Duration.ofSeconds(WIDEST - 1));
  }

  @Test
  void should_count_each_row_once_when_it_stops_grouping_narrow_partitions()
      throws InterruptedException {
    String table = create("narrow", "k int, c int, v blob, PRIMARY KEY (k, c)");
    String insert = "INSERT INTO " + table + " (k, c, v) VALUES (?, ?, ?)";
    Rows.write(session, insert, 3300, i -> Rows.of(i % 3000, i / 3000, ByteBuffer.allocate(1)));
    // A large first row makes each count cover so few partitions that a piece needs several.
    int first = session.execute("SELECT k FROM " + table + " LIMIT 1").one().getInt(0);
    session.execute(insert, first, 0, ByteBuffer.allocate(1 << 20));

    Sizes sizes = Rows.scan(connection, table, true);

    assertThat(sizes.rows()).isEqualTo(3300);
    assertThat(sizes.partitions()).isEqualTo(3000);
    assertThat(sizes.largest()).extracting(Sizes.Partition::rows).containsOnly(2L);
  }

  @Test
  void should_compute_the_bytes_that_an_sstable_holds() throws Exception {
    cassandra.flush(keyspace, "chat");
    Sizes stored =
        SSTableSizes.measure(
                List.of(cassandra.node().dataDir().resolve(keyspace)), 1, Progress.SILENT)
            .tables()
            .stream()
            .filter(table -> table.name().name().equals("chat"))
            .findAny()
            .orElseThrow()
            .sizes();

    assertThat(Rows.scan(connection, chat, false).bytes())
        .isCloseTo(stored.bytes(), withinPercentage(3));
  }

  @Test
  void should_scan_a_small_table_for_its_rows_unless_told_otherwise() throws InterruptedException {
    Sizes chosen = Rows.sizes(connection, chat, MeasureOptions.DEFAULT, Progress.SILENT);
    Sizes forced =
        Rows.sizes(connection, chat, MeasureOptions.sizesFrom(SizeSource.PLUGIN), Progress.SILENT);

    assertThat(chosen.rows()).isEqualTo(ROWS);
    assertThat(forced.source()).isEqualTo(Source.PLUGIN);
    assertThat(forced.largest().getFirst().span()).isEqualTo(chosen.largest().getFirst().span());
  }

  @Test
  void should_rank_a_table_without_clustering_by_bytes_and_bear_huge_rows() throws Exception {
    String table = create("files", "k int PRIMARY KEY, v blob");
    String insert = "INSERT INTO " + table + " (k, v) VALUES (?, ?)";
    Rows.write(session, insert, 500, i -> Rows.of(i, ByteBuffer.allocate(i % 10)));
    session.execute(insert, 700, ByteBuffer.allocate(6 << 20));
    session.execute(insert, 701, ByteBuffer.allocate(3 << 20));

    Sizes sizes = Rows.scan(connection, table, false);

    assertThat(sizes.rows()).isEqualTo(502);
    assertThat(Rows.scan(connection, table, true).partitions()).isEqualTo(502);
    assertThat(sizes.largest().subList(0, 2))
        .extracting(partition -> partition.key().display())
        .containsExactly("700", "701");
  }

  @Test
  void should_print_exotic_keys_as_literals_that_select_the_partition() throws Exception {
    String table =
        create(
            "\"Odd\"",
            "\"A b\" text, s frozen<set<int>>, t tuple<int, text>, d decimal, c text, st text STATIC,"
                + " m set<int>, PRIMARY KEY ((\"A b\", s, t, d), c)");
    String insert = "INSERT INTO " + table + " (\"A b\", s, t, d, ";
    session.execute(insert + "c, m) VALUES ('a:b''', {1, 2}, (1, ':'), 1.50, '', ?)", Set.of(1));
    session.execute(insert + "c) VALUES ('a:b''', {1, 2}, (1, ':'), 1.50, 'z')");
    session.execute(insert + "st) VALUES ('', {}, (null, ''), 0, 'only a static')");

    for (boolean rowsOnly : List.of(false, true)) {
      Sizes sizes = Rows.scan(connection, table, rowsOnly);
      assertThat(sizes.largest()).hasSize(2);
      for (Sizes.Partition partition : sizes.largest()) {
        var schema = connection.catalog().resolve(table).tables().getFirst();
        String where = partition.key().where(schema.partitionKey());
        var truth =
            session
                .execute("SELECT token(\"A b\", s, t, d), count(*) FROM " + table + " " + where)
                .one();
        assertThat(partition.token().text()).isEqualTo(Long.toString(truth.getLong(0)));
        assertThat(partition.rows()).isEqualTo(truth.getLong(1));
      }
    }
  }

  @Test
  void should_measure_counters_and_an_empty_table() throws InterruptedException {
    String table = create("hits", "k text, c int, n counter, PRIMARY KEY (k, c)");
    assertThat(Rows.scan(connection, table, false).rows()).isZero();

    session.execute("UPDATE " + table + " SET n = n + 1 WHERE k = 'a' AND c IN (1, 2)");
    assertThat(Rows.scan(connection, table, false).rows()).isEqualTo(2);
  }

  @Test
  @Tag("fault")
  void should_resume_an_interrupted_scan_to_the_same_figures() throws InterruptedException {
    Keyspace one = connection.catalog().resolve(chat);
    MeasureOptions options = Rows.options(false, new ScanOptions(null, 1));
    Thread caller = Thread.currentThread();

    Measurement partial =
        new Measurer(connection, options, Rows.during("Scanning", 400, caller::interrupt))
            .measure(one);
    Measurement resumed = new Measurer(connection, options, Progress.SILENT).resume(one, partial);

    Sizes part = partial.tables().getFirst().sizes();
    assertThat(part.coverage().share()).isBetween(0.39, 0.99);
    assertThat(part.countCertainty()).isEqualTo(Certainty.BOUND);
    assertThat(part.largestPartition().atMost()).isNull();
    assertThat(resumed.tables().getFirst().sizes()).isEqualTo(Rows.scan(connection, chat, false));
  }

  @Test
  @Tag("fault")
  void should_fail_if_the_table_is_dropped_midway() throws InterruptedException {
    String table = create("doomed", "k int PRIMARY KEY");
    Progress dropping = Rows.during("Scanning", 200, () -> session.execute("DROP TABLE " + table));

    assertThatThrownBy(
            () -> Rows.sizes(connection, table, Rows.options(true, ScanOptions.DEFAULT), dropping))
        .isInstanceOf(ClusterException.class)
        .hasMessageContaining("doomed");
  }

  @Test
  void should_refuse_to_resume_after_the_columns_changed() throws InterruptedException {
    String table = create("changing", "k int PRIMARY KEY");
    var measurer = new Measurer(connection, MeasureOptions.DEFAULT, Progress.SILENT);
    Measurement before = measurer.measure(connection.catalog().resolve(table));
    session.execute("ALTER TABLE " + table + " ADD v int");

    assertThatThrownBy(() -> measurer.resume(connection.catalog().resolve(table), before))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("have changed");
  }

  @Test
  void should_take_names_as_users_type_them() throws InterruptedException {
    assertThat(connection.catalog().resolve(" " + chat.toUpperCase(Locale.ROOT) + ";").tables())
        .extracting(table -> table.name().dotted())
        .containsExactly(chat);
    assertThatThrownBy(() -> connection.catalog().resolve(keyspace + ".caht"))
        .isInstanceOf(InputException.class)
        .hasMessageEndingWith("has no table 'caht'. Did you mean 'chat'?");
    assertThatThrownBy(() -> connection.catalog().resolveTable(keyspace))
        .hasMessageStartingWith("Name a table");
  }

  private static String create(String name, String columns) {
    session.execute("CREATE TABLE " + keyspace + "." + name + " (" + columns + ")");
    return keyspace + "." + name;
  }
}
