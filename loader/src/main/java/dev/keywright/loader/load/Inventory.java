package dev.keywright.loader.load;

import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import com.datastax.oss.driver.api.core.metadata.schema.KeyspaceMetadata;
import dev.keywright.core.cql.CqlType;
import dev.keywright.core.cql.DriverTypes;
import dev.keywright.core.schema.Table;
import dev.keywright.loader.connection.Connection;
import dev.keywright.loader.connection.Keyspace;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What a marked keyspace holds.
 *
 * @param otherTables the tables and views that Keywright did not create
 * @param inFunctions the types that functions take and return
 * @param attached by the name of a table, an index, view or trigger on it: never Keywright's
 */
record Inventory(
    List<Table> ownTables,
    List<Table> otherTables,
    List<CqlType.UserType> types,
    List<CqlType> inFunctions,
    Map<String, String> attached) {

  static Inventory read(Connection connection, Keyspace keyspace, Mark mark)
      throws InterruptedException {
    KeyspaceMetadata described = connection.catalog().described(keyspace.name());
    List<Table> own = new ArrayList<>();
    List<Table> others = new ArrayList<>();
    for (Table table : keyspace.tables()) {
      boolean marked = connection.catalog().id(table.name()).filter(mark::namesTable).isPresent();
      (marked ? own : others).add(table);
    }
    return new Inventory(
        own,
        others,
        described.getUserDefinedTypes().values().stream()
            .map(type -> (CqlType.UserType) DriverTypes.fromDriver(type))
            .toList(),
        described.getFunctions().values().stream()
            .flatMap(function ->
                Stream.concat(
                    function.getSignature().getParameterTypes().stream(),
                    Stream.of(function.getReturnType())))
            .map(DriverTypes::fromDriver)
            .toList(),
        attached(connection, keyspace.name()));
  }

  private static Map<String, String> attached(Connection connection, String keyspace)
      throws InterruptedException {
    Map<String, String> attached = new TreeMap<>();
    for (var kind :
        List.of(
            Map.entry("index", "table_name, index_name FROM system_schema.indexes"),
            Map.entry("trigger", "table_name, trigger_name FROM system_schema.triggers"),
            Map.entry("view", "base_table_name, view_name FROM system_schema.views"))) {
      String cql = "SELECT " + kind.getValue() + " WHERE keyspace_name = ?";
      for (Row row : connection.rows(SimpleStatement.newInstance(cql, keyspace))) {
        attached.put(
            Objects.requireNonNull(row.getString(0)), kind.getKey() + " " + row.getString(1));
      }
    }
    return attached;
  }
}
