package dev.keywright.core.parser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.keywright.core.cql.CqlType;
import dev.keywright.core.failure.InputException;
import dev.keywright.core.schema.Column;
import dev.keywright.core.schema.Schema;
import dev.keywright.core.schema.Schema.Index;
import dev.keywright.core.schema.Schema.Skipped.Cause;
import dev.keywright.core.schema.Table;
import dev.keywright.core.schema.TableName;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CqlParserTest {
  private static final String LAST = "CREATE TABLE last (k int PRIMARY KEY);";

  @Test
  void should_resolve_the_user_types_of_a_lone_type() {
    var fields = List.of(new CqlType.UserType.Field("zip", CqlType.Native.INT));
    var address = new CqlType.UserType("address", fields, false);

    assertThat(CqlParser.type("MAP<varchar, frozen<Address>>", _ -> Optional.of(address)))
        .isEqualTo(new CqlType.MapOf(CqlType.Native.TEXT, address.freeze(), false));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          strng            | there is no type named strng
          list             | as in list<text>
          list<set<int>>   | write frozen<set<int>>
          map<int>         | two arguments
          frozen<int>      | cannot be frozen
          vector<float, 0> | number of dimensions
          list<int         | ends too soon
          int; int         | did not expect 'int'
          ''               | empty
          """)
  void should_say_why_text_is_no_type(String text, String cause) {
    assertThatThrownBy(() -> CqlParser.type(text, _ -> Optional.empty()))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(cause);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          CREATE TABLE t (k int PRIMARY KEY v int);             | did not expect 'v' after 'KEY'
          CREATE TABLE t (k int PRIMARY KEY, from text);        | did not expect 'from'
          CREATE TABLE t (k int);                               | has no PRIMARY KEY
          CREATE TABLE t (k int, PRIMARY KEY (key));            | has no column key
          CREATE TABLE t (k int PRIMARY KEY, k text);           | already has a column k
          CREATE TABLE t (k string PRIMARY KEY);                | neither built in nor frozen
          CREATE TABLE t (k int PRIMARY KEY, v int              | ends too soon
          CREATE TABLE t (k int PRIMARY KEY) WITH comment = 'a; | quote is not closed
          CREAT TABLE t (k int PRIMARY KEY);                    | did not expect 'CREAT'
          """)
  void should_report_a_bad_statement_by_line_and_go_on(String statement, String cause) {
    Schema schema = parse("-- first\n" + statement + "\n" + LAST);

    assertThat(names(schema)).containsExactly("last");
    assertThat(schema.skipped())
        .singleElement()
        .satisfies(skipped -> {
          assertThat(skipped.place().label()).isEqualTo("s.cql:2");
          assertThat(skipped.problem()).contains(cause);
        });
  }

  @Test
  void should_find_the_statements_that_a_missing_quote_swallowed() {
    Schema schema =
        parse(
            """
            CREATE TABLE a (k int PRIMARY KEY) WITH comment = 'open 😀;

            CREATE TABLE b (k int PRIMARY KEY) WITH comment = 'two; words';
            CREATE TABLE c (k int PRIMARY KEY) WITH comment = 'three';
            """);

    assertThat(names(schema)).containsExactly("b", "c");
    assertThat(schema.places().get(new TableName("", "b")).line()).isEqualTo(3);
    assertThat(schema.skipped())
        .extracting(Schema.Skipped::problem)
        .containsExactly("the quote that opens on line 1 is not closed");
  }

  @Test
  void should_report_a_comment_that_hides_the_rest_of_the_script() {
    assertThat(parse("INSERT INTO t (k) VALUES (1) /* " + LAST).skipped())
        .extracting(Schema.Skipped::problem)
        .containsExactly("this comment is never closed");
  }

  @Test
  void should_read_a_pasted_cqlsh_session() {
    Schema schema =
        parse(
            """
            \uFEFFConnected to Test Cluster at 127.0.0.1:9042\r
            [cqlsh 6.2.0 | Cassandra 5.0.9 | CQL spec 3.4.7 | Native protocol v5]\r
            Use HELP for help.\r
            admin@cqlsh:shop> create table orders (\r
                    ... id uuid primary key,\r
                    ... total decimal);\r
            admin@cqlsh:shop> DESCRIBE TABLE other.items\r
            \r
            \033[0;1;35mCREATE\033[0m TABLE other.items (id int PRIMARY KEY)\r
            admin@cqlsh:shop>\
            """);

    assertThat(schema.skipped()).isEmpty();
    assertThat(names(schema)).containsExactly("shop.orders", "other.items");
  }

  @Test
  void should_pass_over_functions_roles_and_data() {
    Schema schema =
        parse(
            """
            CREATE OR REPLACE FUNCTION f(a int) CALLED ON NULL INPUT RETURNS int LANGUAGE java
              AS $$ int b = a; return b; $$;
            CREATE ROLE app WITH PASSWORD = 'a;b' AND LOGIN = true;
            GRANT
              CREATE ON KEYSPACE ks TO app;
            BEGIN BATCH INSERT INTO t (k, v) VALUES (1, {{'a'}}); DELETE FROM t WHERE k = 2;
            APPLY BATCH;
            """
                + LAST);

    assertThat(schema.skipped()).isEmpty();
    assertThat(names(schema)).containsExactly("last");
  }

  @Test
  void should_take_vendor_options_and_placeholders() {
    Schema schema =
        parse(
            """
            CREATE KEYSPACE ${KS} WITH replication = ${replication};
            CREATE TABLE ${KS}.{{ .Prefix }}_t (k int, c 'PointType', PRIMARY KEY (k, c))
              WITH COMPACT STORAGE AND VERTEX LABEL "v" AND default_time_to_live = ${ttl}
              AND ID = fa1c395e-b41f-11e5-9f22-ba0be0483c18
              AND CUSTOM_PROPERTIES = {'capacity':{'mode':'PAY'}};
            ALTER TABLE ${KS}.{{ .Prefix }}_t DROP COMPACT STORAGE;
            CREATE INDEX ON ${KS}.{{ .Prefix }}_t ((k), c);
            """);

    assertThat(schema.skipped()).isEmpty();
    assertThat(names(schema)).containsExactly("${KS}.{{ .Prefix }}_t");
    assertThat(schema.tables().getFirst().options())
        .containsEntry("default_time_to_live", "${ttl}")
        .containsEntry("custom_properties", "{'capacity': {'mode': 'PAY'}}");
  }

  @Test
  void should_run_migrations_in_order_across_scripts() {
    Schema schema =
        CqlParser.schema(
            List.of(
                new CqlParser.Script(
                    "1.cql",
                    """
                    CREATE KEYSPACE app WITH replication = {'class': 'S', 'replication_factor': 1};
                    USE app;
                    CREATE TABLE t (k int PRIMARY KEY, old text, tags map<int, int>);
                    CREATE INDEX ON t (old);
                    CREATE INDEX by_tag ON t (KEYS(tags)) USING 'sai';
                    """),
                new CqlParser.Script(
                    "2.cql",
                    """
                    ALTER KEYSPACE app WITH replication = {'class': 'N', 'dc1': 3};
                    DROP INDEX t_old_idx;
                    ALTER TABLE t DROP old;
                    ALTER TABLE elsewhere ADD v int;
                    """)));

    assertThat(schema.keyspaces().get("app").options()).isEqualTo(Map.of("class", "N", "dc1", "3"));
    assertThat(Column.names(schema.tables().getFirst().columns())).containsExactly("k", "tags");
    assertThat(schema.indexes())
        .extracting(Index::name, Index::columns, Index::kind)
        .containsExactly(tuple("by_tag", List.of("tags"), Index.Kind.SAI));
    assertThat(schema.skipped())
        .extracting(skipped -> skipped.place().label(), Schema.Skipped::cause)
        .containsExactly(tuple("2.cql:4", Cause.UNDEFINED));
  }

  @Test
  void should_refuse_deep_nesting_without_overflowing_the_stack() {
    Schema schema = parse("CREATE TABLE t (k " + "frozen<".repeat(20_000) + ");\n" + LAST);

    assertThat(names(schema)).containsExactly("last");
    assertThat(schema.skipped().getFirst().problem()).contains("nest more than 64 deep");
  }

  @Test
  void should_refuse_types_that_explode_or_contain_themselves() {
    String doubling =
        IntStream.range(0, 50)
            .mapToObj(i -> "CREATE TYPE t%d (a frozen<t%d>, b frozen<t%2$d>);".formatted(i, i + 1))
            .collect(Collectors.joining());
    Schema schema =
        parse(
            doubling
                + "CREATE TYPE loop (next frozen<loop>);"
                + "CREATE TABLE a (k int PRIMARY KEY, v t0);"
                + "CREATE TABLE b (k int PRIMARY KEY, v loop);"
                + LAST);

    assertThat(names(schema)).containsExactly("last");
    assertThat(schema.skipped()).hasSize(2);
  }

  @Test
  void should_give_up_on_text_that_is_not_cql() {
    assertThatThrownBy(() -> parse("x = 1;\n".repeat(5000)))
        .isInstanceOf(InputException.class)
        .hasMessageStartingWith("s.cql:1001: ");
  }

  @Test
  void should_read_ten_thousand_tables() {
    String table =
        "CREATE TABLE ks.t%d (k int, c timeuuid, v map<text, int>, PRIMARY KEY (k, c));"
            + " ALTER TABLE t%1$d ADD w int;\n";
    Schema schema =
        parse(IntStream.range(0, 10_000).mapToObj(table::formatted).collect(Collectors.joining()));

    assertThat(schema.tables()).hasSize(10_000).allMatch(next -> next.columns().size() == 4);
    assertThat(schema.places().get(new TableName("ks", "t9999")).line()).isEqualTo(10_000);
  }

  private static Schema parse(String text) {
    return CqlParser.schema("s.cql", text);
  }

  private static List<String> names(Schema schema) {
    return schema.tables().stream().map(Table::name).map(TableName::dotted).toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r"})
  void should_count_lines_however_they_end(String end) {
    Schema schema =
        CqlParser.schema(
            "s.cql",
            String.join(
                end, "-- a", "CREATE TABLE a (k int PRIMARY KEY)", "", "CREATE TABLE b (k int);"));

    assertThat(schema.places().values()).extracting(Schema.Place::line).containsExactly(2);
    assertThat(schema.skipped()).extracting(next -> next.place().line()).containsExactly(4);
  }

  @ParameterizedTest
  @CsvSource({"system, 0", "shop, 1"})
  void should_refuse_a_second_definition_unless_the_table_is_the_servers_own(
      String keyspace, int refused) {
    String create = "CREATE TABLE " + keyspace + ".peers (k %s PRIMARY KEY);";

    assertThat(
            CqlParser.schema("s.cql", create.formatted("int") + create.formatted("inet")).skipped())
        .hasSize(refused);
  }
}
