package dev.keywright.core.parser;

import static org.assertj.core.api.Assertions.assertThat;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.servererrors.QueryValidationException;
import dev.keywright.core.schema.Column;
import dev.keywright.core.schema.Schema;
import dev.keywright.core.schema.Table;
import dev.keywright.testkit.TestCassandra;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Runs generated DDL on a real node and through the parser, and compares what each made of it. */
class ParserOracleTest {
  private static final int SCRIPTS = Integer.getInteger("oracle.scripts", 24);

  private final CqlSession session = TestCassandra.shared().session();
  private final String keyspace = TestCassandra.shared().createKeyspace();

  @Test
  void should_accept_refuse_and_understand_the_same_statements_as_cassandra() {
    var script = new StringBuilder();
    for (int seed = 0; seed < SCRIPTS; seed++) {
      for (String statement : new Scripts(seed * 7919L, keyspace, "" + seed).statements()) {
        boolean accepted = accepts(statement);
        Schema parsed = CqlParser.schema("generated", script + statement);
        assertThat(parsed.skipped().isEmpty())
            .as("%s %s", statement, parsed.skipped())
            .isEqualTo(accepted);
        if (!accepted) {
          break;
        }
        script.append(statement).append(";\n");
      }
    }

    Schema parsed = CqlParser.schema("generated", script.toString());
    assertThat(parsed.tables()).hasSizeGreaterThan(SCRIPTS / 4);
    assertThat(columns(parsed)).containsExactlyInAnyOrderElementsOf(storedColumns());

    Schema described = CqlParser.schema("described", describe());
    assertThat(described.skipped()).isEmpty();
    assertThat(parsed.tables())
        .allSatisfy(table -> {
          Table stored = described.table(table.name()).orElseThrow();
          assertThat(table.columns()).containsExactlyInAnyOrderElementsOf(stored.columns());
          assertThat(table.timeToLive()).isEqualTo(stored.timeToLive());
        });
  }

  private boolean accepts(String statement) {
    try {
      session.execute(statement);
      return true;
    } catch (QueryValidationException refused) {
      return false;
    }
  }

  private String describe() {
    return session.execute("DESCRIBE KEYSPACE " + keyspace + " WITH INTERNALS").all().stream()
        .map(row -> row.getString("create_statement"))
        .collect(Collectors.joining("\n"));
  }

  private List<String> storedColumns() {
    List<String> columns = new ArrayList<>();
    String select =
        "SELECT table_name, column_name, type, kind, position, clustering_order"
            + " FROM system_schema.columns WHERE keyspace_name = ?";
    for (Row row : session.execute(select, keyspace)) {
      columns.add(
          "%s.%s %s %s %d %s"
              .formatted(
                  row.getString(0),
                  row.getString(1),
                  row.getString(2),
                  row.getString(3),
                  row.getInt(4),
                  row.getString(5)));
    }
    return columns;
  }

  private static List<String> columns(Schema schema) {
    List<String> columns = new ArrayList<>();
    for (Table table : schema.tables()) {
      for (Column column : table.columns()) {
        columns.add(
            "%s.%s %s %s"
                .formatted(
                    table.name().name(), column.name(), column.type().cql(), role(table, column)));
      }
    }
    return columns;
  }

  private static String role(Table table, Column column) {
    int position = table.clusteringColumns().indexOf(column);
    if (position >= 0) {
      String order = table.clustering().get(position).order().name().toLowerCase(Locale.ROOT);
      return "clustering " + position + " " + order;
    } else if (table.partitionKey().contains(column)) {
      return "partition_key " + table.partitionKey().indexOf(column) + " none";
    }
    return table.statics().contains(column) ? "static -1 none" : "regular -1 none";
  }
}
