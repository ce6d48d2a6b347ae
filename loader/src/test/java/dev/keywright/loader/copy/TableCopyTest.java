package dev.keywright.loader.copy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.Row;
import dev.keywright.core.failure.InputException;
import dev.keywright.core.progress.Progress;
import dev.keywright.core.schema.Table;
import dev.keywright.loader.connection.Connection;
import dev.keywright.loader.connection.ConnectionSettings;
import dev.keywright.loader.connection.Keyspace;
import dev.keywright.loader.measure.Rows;
import dev.keywright.loader.scan.ScanOptions;
import dev.keywright.modeler.rekey.Backfill;
import dev.keywright.modeler.rekey.NewKey;
import dev.keywright.testkit.TestCassandra;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TableCopyTest {
  private static CqlSession session;
  private static Connection connection;
  private static String keyspace;

  @TempDir Path checkpoints;

  @BeforeAll
  static void connect() throws InterruptedException {
    TestCassandra cassandra = TestCassandra.shared();
    session = cassandra.session();
    keyspace = cassandra.createKeyspace();
    connection = Connection.open(ConnectionSettings.of(cassandra.contactPoint()));
  }

  @AfterAll
  static void disconnect() {
    connection.close();
  }

  @Test
  void should_keep_the_write_time_and_ttl_of_every_cell() throws Exception {
    cql("CREATE TYPE %s.spot (x int, y text)");
    cql(
        "CREATE TABLE %s.rich (k int, c int, a text, b int, s text STATIC, tags set<text>,"
            + " m map<int, text>, u spot, l frozen<list<int>>, PRIMARY KEY (k, c))"
            + " WITH default_time_to_live = 90000");
    cql(
        "INSERT INTO %s.rich (k, c, a, b, l) VALUES (1, 1, '', 2, [1]) USING TIMESTAMP 10 AND TTL 0");
    String update = "UPDATE %s.rich USING TIMESTAMP ";
    cql(update + "20 AND TTL 5000 SET b = 3, tags = tags + {'z'}, u.y = 'y' WHERE k = 1 AND c = 1");
    cql(update + "30 AND TTL 0 SET tags = tags + {'a'}, m = m + {1: 'x'} WHERE k = 1 AND c = 1");
    cql(update + "40 AND TTL 0 SET s = 'shared', m = m + {2: ''} WHERE k = 1 AND c = 2");

    Backfill first = copy("rich", TableCopyTest::salted, Progress.SILENT);
    Backfill again = copy("rich", TableCopyTest::salted, Progress.SILENT);

    assertThat(List.of(first, again)).allMatch(run -> run.verification().identical());
    String cells =
        "k, c, a, b, s, tags, m, u, l, writetime(a), ttl(a), writetime(b), writetime(s),"
            + " writetime(tags), writetime(m), writetime(u.y)";
    assertThat(dump(cells, "rich_new")).hasSize(2).isEqualTo(dump(cells, "rich"));
    Row row =
        cql("SELECT ttl(b), ttl(u.y) FROM %s.rich_new WHERE c = 1 ALLOW FILTERING").getFirst();
    assertThat(List.of(row.getInt(0), row.getInt(1))).allMatch(ttl -> ttl > 4500 && ttl <= 5000);
  }

  @Test
  void should_move_a_regular_column_into_the_key() throws Exception {
    cql("CREATE TABLE %s.promoted (k int PRIMARY KEY, v text)");
    cql("INSERT INTO %s.promoted (k, v) VALUES (1, 'a')");

    Backfill copy =
        copy("promoted", table -> new NewKey(table, table.regulars(), null, 1), Progress.SILENT);

    assertThat(copy.verified()).isTrue();
    assertThat(copy.undatedRows()).isZero();
    assertThat(cql("SELECT k FROM %s.promoted_new WHERE v = 'a'")).hasSize(1);
  }

  @Test
  @Tag("fault")
  void should_end_identical_when_interrupted_and_resumed() throws Exception {
    fill("long_one", 3000);

    Backfill cut =
        copy(
            "long_one",
            TableCopyTest::salted,
            whileCopying(500, Thread.currentThread()::interrupt));
    Backfill rest = copy("long_one", TableCopyTest::salted, Progress.SILENT);

    assertThat(cut.partial()).isTrue();
    assertThat(rest.resumed()).isTrue();
    assertThat(rest.rowsWritten()).isBetween(1L, 2500L);
    assertThat(rest.verified()).isTrue();
    assertThat(dump("k, c, v, writetime(v)", "long_one_new"))
        .isEqualTo(dump("k, c, v, writetime(v)", "long_one"));
    assertThat(checkpoints).isEmptyDirectory();
  }

  @Test
  void should_report_rows_that_changed_in_the_source_alone_then_refuse_the_stale_one()
      throws Exception {
    fill("drifting", 300);
    Runnable drift =
        () -> {
          cql("UPDATE %s.drifting SET v = 'changed' WHERE k = 1 AND c = 1");
          cql("DELETE FROM %s.drifting WHERE k = 2 AND c = 2");
        };

    Backfill copy = copy("drifting", TableCopyTest::salted, whileCopying(1000, drift));

    assertThat(copy.verification().missing()).isOne();
    assertThat(copy.verification().extra()).isOne();
    assertThat(copy.findings()).hasSize(1);
    assertThatThrownBy(() -> copy("drifting", TableCopyTest::salted, Progress.SILENT))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("holds data that is not in");
    assertThat(dump("v", "drifting_new")).noneMatch(row -> row.contains("changed"));
    assertThatThrownBy(() -> copy("drifting", NewKey::current, Progress.SILENT))
        .hasMessageContaining("exists with the key");
  }

  @Test
  void should_refuse_what_it_cannot_copy_before_creating_anything() throws InterruptedException {
    cql("CREATE TABLE %s.counted (k int PRIMARY KEY, n counter)");
    cql("CREATE TABLE %s.listed (k int PRIMARY KEY, l list<int>)");

    for (String table : List.of("counted", "listed")) {
      assertThatThrownBy(() -> copy(table, TableCopyTest::salted, Progress.SILENT))
          .isInstanceOf(InputException.class)
          .hasMessageContaining("cannot be copied faithfully");
      assertThat(connection.catalog().resolve(keyspace).table(table + "_new")).isEmpty();
    }
  }

  @Test
  void should_refuse_a_keyspace_whose_type_of_the_same_name_has_other_fields() throws Exception {
    String other = TestCassandra.shared().createKeyspace();
    connection.changeSchema("CREATE TYPE " + other + ".pair (b int, a int)");
    cql("CREATE TYPE %s.pair (a int, b int)");
    cql("CREATE TABLE %s.paired (k int PRIMARY KEY, p frozen<pair>)");
    cql("INSERT INTO %s.paired (k, p) VALUES (1, {a: 1, b: 2})");
    Keyspace source = connection.catalog().resolveTable(keyspace + ".paired");
    TableCopy copy = TableCopy.plan(connection, source, other + ".paired", 100_000, checkpoints);

    assertThatThrownBy(() ->
            copy.run(salted(source.tables().getFirst()), ScanOptions.DEFAULT, Progress.SILENT))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("type with other fields");
    assertThat(session.execute("SELECT * FROM " + other + ".paired")).isEmpty();
  }

  private Backfill copy(String table, Function<Table, NewKey> key, Progress progress)
      throws IOException, InterruptedException {
    Keyspace source = connection.catalog().resolveTable(keyspace + "." + table);
    return TableCopy.plan(connection, source, table + "_new", 100_000, checkpoints)
        .run(key.apply(source.tables().getFirst()), ScanOptions.DEFAULT, progress);
  }

  private static NewKey salted(Table table) {
    return NewKey.current(table).withSalts(4);
  }

  private static Progress whileCopying(int thousandths, Runnable action) {
    return Rows.during("Copying", thousandths, action);
  }

  private static void fill(String table, int rows) {
    cql("CREATE TABLE %s." + table + " (k int, c int, v text, PRIMARY KEY (k, c))");
    String insert = "INSERT INTO " + keyspace + "." + table + " (k, c, v) VALUES (?, ?, ?)";
    Rows.write(session, insert, rows, i -> Rows.of(i % 100, i, "v" + i));
  }

  private static List<String> dump(String columns, String table) {
    return cql("SELECT " + columns + " FROM %s." + table).stream()
        .map(Row::getFormattedContents)
        .sorted()
        .toList();
  }

  private static List<Row> cql(String template) {
    return session.execute(template.formatted(keyspace)).all();
  }
}
