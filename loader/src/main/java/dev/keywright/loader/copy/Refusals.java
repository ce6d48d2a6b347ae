package dev.keywright.loader.copy;

import com.datastax.oss.driver.api.core.Version;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import dev.keywright.core.cql.CqlType;
import dev.keywright.core.failure.InputException;
import dev.keywright.core.schema.Column;
import dev.keywright.core.schema.Table;
import dev.keywright.loader.connection.Connection;
import dev.keywright.loader.connection.Keyspace;
import java.util.Optional;
import java.util.Set;

/** What a copy cannot do faithfully, as far as the schema tells. */
final class Refusals {
  private Refusals() {}

  static void checkSource(Connection connection, Table table) throws InterruptedException {
    Optional<String> obstacle = obstacle(connection, table);
    if (obstacle.isPresent()) {
      throw new InputException(
          table.name().dotted() + " cannot be copied faithfully: " + obstacle.get() + ".");
    }
  }

  /** A copy reads and writes at LOCAL_QUORUM. */
  static void checkDatacenter(Connection connection, Keyspace keyspace) {
    if (keyspace.isAbsentFrom(connection.datacenter())) {
      throw new InputException(
          "Keyspace %s has no replica in %s. Name a datacenter that holds it with --datacenter."
              .formatted(keyspace.name(), connection.datacenter()));
    }
  }

  static void checkTarget(Table existing, Table wanted) {
    if (!existing.keyNotation().equals(wanted.keyNotation())) {
      throw new InputException(
          "%s exists with the key %s, not %s. Copy to another table, or propose its key."
              .formatted(existing.name().dotted(), existing.keyNotation(), wanted.keyNotation()));
    }
    if (!Set.copyOf(existing.columns()).equals(Set.copyOf(wanted.columns()))
        || !Set.copyOf(existing.statics()).equals(Set.copyOf(wanted.statics()))) {
      throw new InputException(
          existing.name().dotted()
              + " has other columns, or a user-defined type with other fields. Copy elsewhere.");
    }
  }

  private static Optional<String> obstacle(Connection connection, Table table)
      throws InterruptedException {
    if (table.hasCounters()) {
      return Optional.of("a counter can only be added to, so a repeated write would count twice");
    }
    boolean since5 =
        connection.session().getMetadata().getNodes().values().stream()
            .map(node -> Optional.ofNullable(node.getCassandraVersion()))
            .allMatch(version -> version.map(Version::getMajor).orElse(5) >= 5);
    for (Column column : table.columns()) {
      if (column.type().multiCell() && column.type() instanceof CqlType.ListOf) {
        return Optional.of(
            column.cql() + " is an unfrozen list, whose items a repeated write would double");
      } else if (column.type().multiCell() && !since5) {
        return Optional.of(
            "Cassandra before 5.0 does not tell the write times and TTLs inside " + column.cql());
      }
    }
    if (table.regulars().isEmpty() && table.timeToLive().isPresent()) {
      return Optional.of("its rows expire, and Cassandra does not tell the TTL of a key alone");
    }
    return since5 && isMasked(connection, table)
        ? Optional.of("it has masked columns, which the copy would either garble or expose")
        : Optional.empty();
  }

  private static boolean isMasked(Connection connection, Table table) throws InterruptedException {
    String cql =
        "SELECT column_name FROM system_schema.column_masks WHERE keyspace_name = ? AND table_name = ?";
    return !connection
        .rows(SimpleStatement.newInstance(cql, table.name().keyspace(), table.name().name()))
        .isEmpty();
  }
}
