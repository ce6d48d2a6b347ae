package dev.keywright.loader.connection;

import dev.keywright.core.parser.CqlParser;
import dev.keywright.core.schema.Schema;
import dev.keywright.core.schema.Table;
import dev.keywright.core.schema.TableName;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A live keyspace as a {@link Schema}, which also knows its indexes and the tables behind views.
 */
public final class LiveSchema {
  private LiveSchema() {}

  /**
   * The chosen tables of a keyspace that the catalog has fetched, with their views. It has no
   * places.
   */
  public static Schema of(Connection connection, Keyspace keyspace) {
    String ddl = connection.catalog().described(keyspace.name()).describeWithChildren(true);
    Schema all = CqlParser.schema("keyspace " + keyspace.name(), ddl);
    Set<TableName> chosen = keyspace.tables().stream().map(Table::name).collect(Collectors.toSet());
    return new Schema(
        all.keyspaces(),
        all.tables().stream().filter(t -> chosen.contains(t.name())).toList(),
        all.views().stream()
            .filter(v -> chosen.contains(v.base()) || chosen.contains(v.table().name()))
            .toList(),
        all.indexes(),
        Map.of(),
        all.skipped());
  }
}
