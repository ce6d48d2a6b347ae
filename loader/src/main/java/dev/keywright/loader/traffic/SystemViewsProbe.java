package dev.keywright.loader.traffic;

import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import dev.keywright.core.failure.ClusterException;
import dev.keywright.core.measurement.Source;
import dev.keywright.core.schema.Table;
import dev.keywright.core.schema.TableName;
import dev.keywright.loader.connection.Connection;
import dev.keywright.loader.traffic.NodeTraffic.Totals;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A node's totals, as the rise of the counts in its latency tables. Needs only CQL and 4.0. */
record SystemViewsProbe(Connection connection, String address) implements Probe {
  @Override
  public Observation start(List<Table> tables, Duration planned) throws InterruptedException {
    Map<TableName, Totals> before = totals(tables);
    long started = System.nanoTime();
    return () -> {
      Map<TableName, Totals> after = totals(tables);
      Duration length = Duration.ofNanos(System.nanoTime() - started);
      Map<TableName, NodeTraffic> traffic = new HashMap<>();
      after.forEach((table, totals) -> {
        Totals rise = totals.minus(before.getOrDefault(table, Totals.NONE));
        if (rise.negative()) {
          throw new ClusterException("The node restarted, or the table was dropped.");
        }
        traffic.put(table, new NodeTraffic(address, Source.SYSTEM_VIEWS, length, rise, null));
      });
      return traffic;
    };
  }

  private Map<TableName, Totals> totals(List<Table> tables) throws InterruptedException {
    Map<TableName, Long> writes = counts("local_write_latency");
    Map<TableName, Long> replicaReads = counts("local_read_latency");
    Map<TableName, Long> clientReads = counts("coordinator_read_latency");
    Map<TableName, Totals> totals = new HashMap<>();
    for (Table table : tables) {
      TableName name = table.name();
      totals.put(
          name,
          new Totals(
              writes.getOrDefault(name, 0L),
              replicaReads.getOrDefault(name, 0L),
              clientReads.getOrDefault(name, 0L)));
    }
    return totals;
  }

  private Map<TableName, Long> counts(String view) throws InterruptedException {
    String cql = "SELECT keyspace_name, table_name, count FROM system_views." + view;
    Map<TableName, Long> counts = new HashMap<>();
    for (Row row :
        connection.rows(SimpleStatement.newInstance(cql).setNode(connection.node(address)))) {
      counts.put(tableOf(row), row.getLong("count"));
    }
    return counts;
  }

  /** The table that a row of a virtual table describes. */
  static TableName tableOf(Row row) {
    return new TableName(
        String.valueOf(row.getString("keyspace_name")),
        String.valueOf(row.getString("table_name")));
  }
}
