package dev.keywright.loader.connection;

import dev.keywright.core.ring.Replication;
import dev.keywright.core.schema.Table;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A keyspace of a live cluster.
 *
 * @param tables its tables and materialized views, by name
 * @param views the names of those that are views
 */
public record Keyspace(
    String name, Replication replication, List<Table> tables, Set<String> views) {

  /** The table or view of this exact name. */
  public Optional<Table> table(String tableName) {
    return tables.stream().filter(table -> table.name().name().equals(tableName)).findAny();
  }

  /** Whether its replication names other datacenters only. */
  public boolean isAbsentFrom(String datacenter) {
    return replication.strategy().equals("NetworkTopologyStrategy")
        && replication.factor(datacenter) == 0;
  }

  /** This keyspace with some of its tables. */
  public Keyspace withTables(List<Table> chosen) {
    return new Keyspace(name, replication, chosen, views);
  }
}
