package dev.keywright.core.schema;

import dev.keywright.core.cql.CqlType;
import dev.keywright.core.cql.Identifiers;
import dev.keywright.core.ring.Replication;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Writes CREATE statements. Each ends in a semicolon and can be sent to Cassandra as it is. */
public final class Ddl {
  private Ddl() {}

  /** The user-defined types that the tables need, each once and before its use; then the tables. */
  public static List<String> create(List<Table> tables) {
    Set<String> statements = new LinkedHashSet<>();
    for (Table table : tables) {
      for (Column column : table.columns()) {
        addTypes(table.name().keyspace(), column.type(), statements);
      }
    }
    tables.forEach(table -> statements.add(createTable(table)));
    return List.copyOf(statements);
  }

  /** CREATE KEYSPACE IF NOT EXISTS. */
  public static String createKeyspace(String name, Replication replication) {
    return "CREATE KEYSPACE IF NOT EXISTS "
        + Identifiers.quote(name)
        + "\n    WITH replication = "
        + replication.cql()
        + ";";
  }

  /** CREATE TABLE, without the types that it may need. */
  public static String createTable(Table table) {
    var cql = new StringBuilder("CREATE TABLE " + table.name().cql() + " (\n");
    for (Column column : table.columns()) {
      cql.append("    ").append(column.cql()).append(' ').append(column.type().cql());
      cql.append(table.statics().contains(column) ? " STATIC,\n" : ",\n");
    }
    cql.append("    PRIMARY KEY ((")
        .append(Identifiers.quoteAll(Column.names(table.partitionKey())))
        .append(')');
    table.clusteringColumns().forEach(column -> cql.append(", ").append(column.cql()));
    List<String> options = options(table);
    return cql
        + ")\n)"
        + (options.isEmpty() ? "" : " WITH " + String.join("\n    AND ", options))
        + ";";
  }

  private static List<String> options(Table table) {
    List<String> options = new ArrayList<>();
    if (table.clustering().stream().anyMatch(next -> next.order() == Order.DESC)) {
      options.add(
          table.clustering().stream()
              .map(next -> next.column().cql() + " " + next.order())
              .collect(Collectors.joining(", ", "CLUSTERING ORDER BY (", ")")));
    }
    table.options().forEach((name, value) -> options.add(name + " = " + value));
    return options;
  }

  private static void addTypes(String keyspace, CqlType type, Set<String> statements) {
    type.parts().forEach(part -> addTypes(keyspace, part, statements));
    if (type instanceof CqlType.UserType user && !user.fields().isEmpty()) {
      String name =
          (keyspace.isEmpty() ? "" : Identifiers.quote(keyspace) + ".")
              + Identifiers.quoteType(user.name());
      statements.add(
          user.fields().stream()
              .map(field -> "    " + Identifiers.quote(field.name()) + " " + field.type().cql())
              .collect(
                  Collectors.joining(",\n", "CREATE TYPE IF NOT EXISTS " + name + " (\n", "\n);")));
    }
  }
}
