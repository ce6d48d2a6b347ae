package dev.keywright.loader.connection;

import com.datastax.oss.driver.api.core.metadata.schema.ClusteringOrder;
import com.datastax.oss.driver.api.core.metadata.schema.ColumnMetadata;
import com.datastax.oss.driver.api.core.metadata.schema.KeyspaceMetadata;
import com.datastax.oss.driver.api.core.metadata.schema.RelationMetadata;
import dev.keywright.core.cql.DriverTypes;
import dev.keywright.core.cql.Literals;
import dev.keywright.core.ring.Replication;
import dev.keywright.core.schema.Clustering;
import dev.keywright.core.schema.Column;
import dev.keywright.core.schema.Order;
import dev.keywright.core.schema.Table;
import dev.keywright.core.schema.TableName;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns the driver's schema metadata into Keywright's values. */
final class DriverSchema {
  /** Columns of {@code system_schema} that CREATE TABLE no longer takes, or never did. */
  private static final Set<String> NOT_OPTIONS =
      Set.of("extensions", "read_repair_chance", "dclocal_read_repair_chance");

  private DriverSchema() {}

  static Keyspace keyspace(KeyspaceMetadata keyspace) {
    return new Keyspace(
        keyspace.getName().asInternal(),
        new Replication(Map.copyOf(keyspace.getReplication())),
        Stream.concat(keyspace.getTables().values().stream(), keyspace.getViews().values().stream())
            .map(DriverSchema::table)
            .sorted(Comparator.comparing(Table::name))
            .toList(),
        keyspace.getViews().keySet().stream()
            .map(name -> name.asInternal())
            .collect(Collectors.toUnmodifiableSet()));
  }

  private static Table table(RelationMetadata table) {
    List<ColumnMetadata> key = table.getPrimaryKey();
    List<ColumnMetadata> others =
        table.getColumns().values().stream().filter(column -> !key.contains(column)).toList();
    return new Table(
        new TableName(table.getKeyspace().asInternal(), table.getName().asInternal()),
        table.getPartitionKey().stream().map(DriverSchema::column).toList(),
        table.getClusteringColumns().entrySet().stream()
            .map(next ->
                new Clustering(
                    column(next.getKey()),
                    next.getValue() == ClusteringOrder.DESC ? Order.DESC : Order.ASC))
            .toList(),
        others.stream().filter(ColumnMetadata::isStatic).map(DriverSchema::column).toList(),
        others.stream().filter(column -> !column.isStatic()).map(DriverSchema::column).toList(),
        options(table));
  }

  private static Column column(ColumnMetadata column) {
    return new Column(column.getName().asInternal(), DriverTypes.fromDriver(column.getType()));
  }

  private static Map<String, String> options(RelationMetadata table) {
    Map<String, String> options = new TreeMap<>();
    table.getOptions().forEach((name, value) -> options.put(name.asInternal(), literal(value)));
    options.keySet().removeAll(NOT_OPTIONS);
    return options;
  }

  private static String literal(Object value) {
    return switch (value) {
      case Map<?, ?> map ->
          map.entrySet().stream()
              .map(entry -> literal(entry.getKey()) + ": " + literal(entry.getValue()))
              .collect(Collectors.joining(", ", "{", "}"));
      case String text -> Literals.text(text);
      default -> value.toString();
    };
  }
}
