package dev.keywright.loader.load;

import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import dev.keywright.core.cql.Identifiers;
import dev.keywright.loader.connection.Connection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The record, inside a keyspace, that Keywright created it and what it created there.
 *
 * <p>It is a user-defined type whose field names are the entries, so it is no table to be measured
 * and needs no data to be readable. An entry is made before the thing that it names. A table is
 * named by its id, which a copy of the schema does not keep: so tables recreated from DESCRIBE,
 * mark and all, are not taken for Keywright's. A type has only its name; see {@link TypeChanges}.
 */
record Mark(String keyspace, Set<String> entries) {
  private static final String TYPE = "created_by_keywright_load";
  private static final String TYPE_ENTRY = "type_";

  /** The mark of a new keyspace. */
  static Mark of(String keyspace) {
    return new Mark(keyspace, Set.of("keyspace_" + keyspace));
  }

  /** A keyspace's mark; empty if it has none, or one that was copied from another keyspace. */
  static Optional<Mark> read(Connection connection, String keyspace) throws InterruptedException {
    List<Row> rows =
        connection.rows(
            SimpleStatement.newInstance(
                "SELECT field_names FROM system_schema.types"
                    + " WHERE keyspace_name = ? AND type_name = ?",
                keyspace,
                TYPE));
    return rows.stream()
        .map(row -> Set.copyOf(Objects.requireNonNull(row.getList(0, String.class))))
        .filter(entries -> entries.containsAll(of(keyspace).entries))
        .map(entries -> new Mark(keyspace, entries))
        .findAny();
  }

  static String table(UUID id) {
    return "table_" + id.toString().replace("-", "");
  }

  static String type(String name) {
    return TYPE_ENTRY + name;
  }

  boolean namesTable(UUID id) {
    return entries.contains(table(id));
  }

  boolean namesType(String name) {
    return entries.contains(type(name));
  }

  Mark with(List<String> more) {
    Set<String> all = new LinkedHashSet<>(entries);
    all.addAll(more);
    return new Mark(keyspace, all);
  }

  String create() {
    return entries.stream()
        .map(entry -> Identifiers.quote(entry) + " boolean")
        .collect(Collectors.joining(", ", "CREATE TYPE " + name() + " (", ")"));
  }

  /**
   * The statements that enter a new load's tables and types, and give up every other type. A field
   * cannot be removed, only renamed.
   */
  List<String> update(List<String> wanted) {
    String alter = "ALTER TYPE " + name();
    Stream<String> givenUp =
        entries.stream()
            .filter(entry -> entry.startsWith(TYPE_ENTRY) && !wanted.contains(entry))
            .map(Identifiers::quote)
            .map(entry -> alter + " RENAME " + entry + " TO \"void_" + UUID.randomUUID() + '"');
    Stream<String> added =
        wanted.stream()
            .filter(entry -> !entries.contains(entry))
            .map(entry -> alter + " ADD " + Identifiers.quote(entry) + " boolean");
    return Stream.concat(givenUp, added).toList();
  }

  private String name() {
    return Identifiers.quote(keyspace) + "." + TYPE;
  }
}
