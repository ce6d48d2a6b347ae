package dev.keywright.loader.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.uuid.Uuids;
import dev.keywright.core.failure.InputException;
import dev.keywright.core.measurement.Traffic;
import dev.keywright.core.progress.Progress;
import dev.keywright.loader.connection.Connection;
import dev.keywright.loader.connection.ConnectionSettings;
import dev.keywright.loader.executor.Arguments;
import dev.keywright.loader.executor.PlanExecutor;
import dev.keywright.loader.sstable.SSTableSizes;
import dev.keywright.modeler.design.Design;
import dev.keywright.modeler.run.Forecast;
import dev.keywright.modeler.run.LoadResult;
import dev.keywright.modeler.run.QueryResult;
import dev.keywright.testkit.TestCassandra;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class LoadTest {
  private static final String MARK = "created_by_keywright_load";

  private static Connection connection;

  private final TestCassandra cassandra = TestCassandra.shared();
  private final CqlSession session = cassandra.session();
  private final String keyspace = TestCassandra.freshKeyspaceName();

  @BeforeAll
  static void connect() throws InterruptedException {
    connection = Connection.open(ConnectionSettings.of(TestCassandra.shared().contactPoint()));
  }

  @AfterAll
  static void disconnect() {
    connection.close();
  }

  @Test
  void should_write_the_same_rows_to_a_naive_and_a_designed_table() throws InterruptedException {
    LoadOptions options = LoadOptions.of(Duration.ofDays(3), 5L);
    String designed = TestCassandra.freshKeyspaceName();
    for (Design design :
        List.of(
            Loads.chat(keyspace, 3, "bucket: none"),
            Loads.chat(designed, 3, "bucket: day\nsalt: 3"))) {
      Load.create(connection, design, options, Progress.SILENT).writeHistory(Progress.SILENT);
    }

    String select = "SELECT room, id, body, writetime(body) FROM %s.messages";
    List<Row> rows = session.execute(select.formatted(keyspace)).all();
    assertThat(rows.stream().map(Row::getFormattedContents).sorted().toList())
        .hasSizeGreaterThan(3000)
        .isEqualTo(
            session.execute(select.formatted(designed)).all().stream()
                .map(Row::getFormattedContents)
                .sorted()
                .toList());
    assertThat(rows).allMatch(row -> row.getLong(3) / 1000 == Uuids.unixTimestamp(row.getUuid(1)));
  }

  @Test
  void should_predict_compacted_sizes_within_five_percent() throws InterruptedException {
    var yaml =
        new StringBuilder(
            "entities:\n  owner: {id: [k], columns: {k: int, name: text}, sizes: {name: 900 B}}\n");
    var queries = new StringBuilder("queries:\n");
    for (String shape :
        List.of(
            "small_columns|, a: int, b: boolean, c: smallint|",
            "key_only||",
            "expiring|, a: float|, retention: 30 days",
            "collections|, a: 'set<text>', b: 'list<int>', c: 'map<int, uuid>'|, sizes: {a: 4 items}",
            "texts|, a: text|, sizes: {a: 700 B}")) {
      String[] parts = shape.split("\\|", -1);
      yaml.append(
          """
            %s: {id: [k, at], columns: {k: int, at: timestamp%s}, time: at%s,
              volume: [{per: [k], keys: 9k, typical: 1/day, largest: 50/day}]}
          """
              .formatted((Object[]) parts));
      queries.append(
          "  %1$s: SELECT * FROM %1$s WHERE k = ? ORDER BY at DESC\n".formatted(parts[0]));
    }
    queries.append("  counted: SELECT count(*) FROM texts WHERE k = ?\n");
    queries.append(
        "  joined: SELECT at, owner.name FROM key_only JOIN owner ON key_only.k = owner.k WHERE key_only.k = ?\n");
    Load load = Loads.create(connection, Loads.design(keyspace, yaml.toString() + queries), 20, 3);

    load.writeHistory(Progress.SILENT);
    cassandra.flush(keyspace);
    cassandra.compact(keyspace);

    var stored =
        SSTableSizes.measure(
            List.of(cassandra.node().dataDir().resolve(keyspace)), 1, Progress.SILENT);
    assertThat(stored.tables()).hasSameSizeAs(load.forecasts()).hasSizeGreaterThan(6);
    for (Forecast forecast : load.forecasts()) {
      double bytes =
          stored.tables().stream()
              .filter(table -> table.name().equals(forecast.table()))
              .findAny()
              .orElseThrow()
              .sizes()
              .largestPartition()
              .atLeast();
      assertThat(forecast.largest().bytes())
          .as("%s", forecast)
          .isCloseTo(bytes, withinPercentage(5));
    }
  }

  @Test
  void should_count_every_like_of_a_salted_celebrity() throws InterruptedException {
    Design design =
        Loads.design(
            keyspace,
            """
            entities:
              vote:
                id: [post, voter]
                columns: {post: uuid, voter: uuid}
                volume: [{per: [post], keys: 1M, typical: 2 rows, largest: 900 rows, peak: 4000/s}]
            queries:
              total: SELECT count(*) FROM vote WHERE post = ?
              voters: SELECT voter FROM vote WHERE post = ?
            """);
    Loads.create(connection, design, 1, 9).writeHistory(Progress.SILENT);

    PlanExecutor executor = connection.await(PlanExecutor.prepare(session, design));
    String table = design.table(design.reads().get("voters").table()).table().name().cql();
    List<UUID> posts =
        session.execute("SELECT post FROM " + table).map(row -> row.getUuid(0)).all();
    for (UUID post : posts.stream().distinct().toList()) {
      long rows = posts.stream().filter(post::equals).count();
      assertThat(
              connection
                  .await(executor.select("total", Arguments.of(post)))
                  .rows()
                  .getFirst()
                  .get("count(*)"))
          .isEqualTo(rows);
      assertThat(connection.await(executor.select("voters", Arguments.of(post))).rows())
          .hasSize((int) rows);
    }
    assertThat(session.execute("SELECT DISTINCT post, salt FROM " + table).all())
        .hasSizeBetween(12, 20);
  }

  @Test
  void should_account_for_every_live_call() throws InterruptedException {
    Load load = Loads.create(connection, Loads.chat(keyspace, 1, ""), 1, 20);

    LoadResult result = load.run(Duration.ofMillis(500), 1, Progress.SILENT);

    assertThat(result.stopped()).isNull();
    assertThat(result.live().queries()).extracting(QueryResult::errors).containsOnly(0L);
    assertThat(result.live().queries().get(1).due()).isEqualTo(50);
    long inserted = result.live().queries().get(0).succeeded();
    Traffic traffic = result.measurement().tables().getFirst().traffic();
    assertThat(inserted).isEqualTo(traffic.writes()).isGreaterThanOrEqualTo(100);
    assertThat(traffic.hottest().getFirst().writes()).isEqualTo(100);
    assertThat(count()).isEqualTo(result.history().written() + inserted);
    assertThat(result.measurement().tables().getFirst().sizes().rows())
        .isEqualTo(result.history().planned());
  }

  @Test
  void should_replace_its_own_tables_and_leave_the_users() throws InterruptedException {
    Loads.create(connection, Loads.chat(keyspace, 1, ""), 2, 5).writeHistory(Progress.SILENT);
    session.execute("CREATE TABLE " + keyspace + ".notes (id int PRIMARY KEY)");
    session.execute("INSERT INTO " + keyspace + ".notes (id) VALUES (1)");

    Loads.create(connection, Loads.chat(keyspace, 1, ""), 1, 1).writeHistory(Progress.SILENT);

    assertThat(count()).isEqualTo(1000);
    assertThat(session.execute("SELECT * FROM " + keyspace + ".notes").all()).hasSize(1);
  }

  @Test
  void should_refuse_a_keyspace_that_it_did_not_create() {
    String theirs = cassandra.createKeyspace();

    assertRefused(Loads.chat(theirs, 1, ""), theirs + " exists and Keywright did not create it");

    assertThat(session.execute("SELECT * FROM system_schema.types WHERE keyspace_name = ?", theirs))
        .isEmpty();
  }

  @Test
  void should_drop_nothing_that_a_user_added_or_recreated() throws InterruptedException {
    Design design = Loads.chat(keyspace, 1, "");
    Loads.create(connection, design, 1, 1).writeHistory(Progress.SILENT);

    session.execute("CREATE INDEX by_body ON " + keyspace + ".messages (body)");
    assertRefused(design, "index by_body");
    assertThat(count()).isEqualTo(1000);

    String ddl =
        session
            .execute("DESCRIBE TABLE " + keyspace + ".messages")
            .one()
            .getString("create_statement");
    session.execute("DROP TABLE " + keyspace + ".messages");
    session.execute(ddl);
    assertRefused(design, "the table messages, which Keywright did not create");
  }

  @Test
  void should_keep_a_users_type_that_has_the_name_of_one_it_once_made()
      throws InterruptedException {
    reload(typed("city: text"));
    session.execute("DROP TABLE " + keyspace + ".visits");
    session.execute("DROP TYPE " + keyspace + ".stop");
    session.execute("DROP TYPE " + keyspace + ".place");
    session.execute("CREATE TYPE " + keyspace + ".place (mine int)");

    assertRefused(typed("city: text"), "a type place with other fields");
    reload(typed("mine: int"));
    reload(typed("mine: int"));
    reload(typed(null));

    assertThat(types()).containsOnlyKeys(MARK, "place").containsEntry("place", List.of("mine"));
  }

  @Test
  void should_replace_its_types_unless_something_else_uses_them() throws InterruptedException {
    reload(typed("city: text"));
    reload(typed("zip: int, tags: 'frozen<set<text>>', at: 'tuple<int, int>'"));
    session.execute("CREATE TYPE " + keyspace + ".trip (goal frozen<place>)");

    assertRefused(typed("city: text"), "a type place with other fields");
    assertThat(session.execute("SELECT * FROM " + keyspace + ".visits")).isEmpty();
    reload(typed("zip: int, tags: 'frozen<set<text>>', at: 'tuple<int, int>'"));
    reload(typed(null));

    assertThat(types())
        .containsOnlyKeys(MARK, "place", "trip")
        .containsEntry("place", List.of("zip", "tags", "at"));
  }

  /** A table whose type holds a type with these fields; with none, a table of no such types. */
  private Design typed(String fields) {
    return Loads.design(
        keyspace,
        """
        types: {place: {%s}, stop: {there: frozen<place>}}
        entities:
          visit: {id: [k], columns: {k: int, v: %s}}
        queries:
          one: {sql: 'SELECT * FROM visit WHERE k = ?', table: visits}
        """
            .formatted(
                fields == null ? "x: int" : fields, fields == null ? "int" : "frozen<stop>"));
  }

  private void reload(Design design) throws InterruptedException {
    Loads.create(connection, design, 1, 1);
  }

  private Map<String, List<String>> types() {
    String cql = "SELECT type_name, field_names FROM system_schema.types WHERE keyspace_name = ?";
    return session.execute(cql, keyspace).all().stream()
        .collect(Collectors.toMap(row -> row.getString(0), row -> row.getList(1, String.class)));
  }

  @Test
  void should_refuse_an_enormous_history_before_creating_anything() throws InterruptedException {
    assertThatThrownBy(() -> Loads.create(connection, Loads.chat(keyspace, 1, ""), 90, 1_000_000))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("--keys");
    assertThat(connection.catalog().keyspace(keyspace)).isEmpty();
  }

  @Tag("fault")
  @Test
  void should_stop_traffic_when_its_table_is_dropped() throws InterruptedException {
    Load load = Loads.create(connection, Loads.chat(keyspace, 1, ""), 1, 2);
    Progress dropping =
        Loads.when("Live", () -> session.execute("DROP TABLE " + keyspace + ".messages"));

    LoadResult result = load.run(Duration.ofMinutes(2), 1, dropping);

    assertThat(result.stopped()).contains("messages");
    assertThat(result.live().queries()).extracting(QueryResult::succeeded).containsOnly(0L);
  }

  @Tag("fault")
  @Test
  void should_give_a_partial_result_when_interrupted() throws InterruptedException {
    for (String step : List.of("Writing", "Scanning", "Live")) {
      Load load = Loads.create(connection, Loads.chat(keyspace, 1, ""), 1, 2);

      LoadResult result =
          load.run(Duration.ofMinutes(2), 1, Loads.when(step, Thread.currentThread()::interrupt));

      assertThat(result.stopped()).as(step).containsIgnoringCase("interrupted");
      assertThat(count()).isEqualTo(result.history().written());
    }
  }

  private void assertRefused(Design design, String reason) {
    assertThatThrownBy(() -> Loads.create(connection, design, 1, 1))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(reason);
  }

  private long count() {
    return session.execute("SELECT count(*) FROM " + keyspace + ".messages").one().getLong(0);
  }
}
