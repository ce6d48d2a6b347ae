package dev.keywright.loader.traffic;

import dev.keywright.core.failure.ClusterException;
import dev.keywright.core.failure.InputException;
import dev.keywright.core.measurement.Coverage;
import dev.keywright.core.measurement.Traffic;
import dev.keywright.core.progress.Progress;
import dev.keywright.core.ring.Replication;
import dev.keywright.core.ring.Ring;
import dev.keywright.core.schema.Table;
import dev.keywright.core.schema.TableName;
import dev.keywright.loader.connection.Catalog;
import dev.keywright.loader.connection.Connection;
import dev.keywright.loader.connection.JmxSettings;
import dev.keywright.loader.jmx.JmxEndpoints;
import dev.keywright.loader.plugin.PluginNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Observes the requests that a cluster takes. On each node it uses the plugin, else Cassandra's
 * samplers over JMX, else the totals in {@code system_views}. Not thread-safe.
 */
public final class TrafficObserver implements AutoCloseable {
  private static final Duration LONGEST = Duration.ofDays(1);
  private static final long PROGRESS_STEP_MILLIS = 100;

  private final Connection connection;
  private final Ring ring;
  private final List<ObservedNode> nodes;

  private TrafficObserver(Connection connection, JmxSettings jmx) {
    this.connection = connection;
    this.ring = connection.ring();
    JmxEndpoints endpoints = new JmxEndpoints(connection, jmx);
    this.nodes = ring.nodes().stream().map(node -> observed(node.address(), endpoints)).toList();
  }

  private ObservedNode observed(String address, JmxEndpoints endpoints) {
    return new ObservedNode(
        new Liveness(connection, address),
        List.of(
            new PluginProbe(new PluginNode(connection, address), ring),
            new JmxProbe(endpoints, address, ring),
            new SystemViewsProbe(connection, address)));
  }

  /** Finds the best source on every node. Nothing is counted yet. */
  public static TrafficObserver connect(Connection connection, JmxSettings jmx) {
    TrafficObserver observer = new TrafficObserver(connection, jmx);
    Together.each(observer.nodes, ObservedNode::prepare);
    return observer;
  }

  /**
   * Starts counting on every node. Over JMX a table can be in only one open window at a time.
   *
   * @param planned about how long the window will stay open. It sets the heatmap's step, and nodes
   *     stop counting by themselves at a little over twice this
   * @throws ClusterException if no node can be observed at all
   */
  public TrafficWindow open(List<TableName> tables, Duration planned) throws InterruptedException {
    Map<Table, Replication> schemas = schemas(tables);
    if (schemas.size() < tables.size()) {
      throw Catalog.dropped(tables.size() == 1 ? tables.getFirst().dotted() : "One of the tables");
    }
    return open(schemas, planned);
  }

  TrafficWindow open(Map<Table, Replication> tables, Duration planned) {
    if (planned.compareTo(LONGEST) > 0) {
      throw new InputException("Traffic can be counted for one day at most.");
    }
    List<Table> schemas = List.copyOf(tables.keySet());
    return new TrafficWindow(
        ring, tables, Together.map(nodes, node -> node.start(schemas, planned)));
  }

  /** Those of the tables that exist now. */
  private Map<Table, Replication> schemas(List<TableName> tables) throws InterruptedException {
    Set<TableName> wanted = Set.copyOf(tables);
    Map<Table, Replication> found = new LinkedHashMap<>();
    for (String name : tables.stream().map(TableName::keyspace).distinct().toList()) {
      connection
          .catalog()
          .keyspace(name)
          .ifPresent(keyspace ->
              keyspace.tables().stream()
                  .filter(table -> wanted.contains(table.name()))
                  .forEach(table -> found.put(table, keyspace.replication())));
    }
    return found;
  }

  /**
   * Counts for {@code length}. An interrupt ends the window early and stays set; the result then
   * has the shorter length, and a gap. So has a table that was dropped meanwhile.
   */
  public Map<TableName, Traffic> observe(
      List<TableName> tables, Duration length, int top, Progress progress)
      throws InterruptedException {
    Map<TableName, Traffic> traffic;
    try (TrafficWindow window = open(tables, length);
        Progress.Task task = progress.start("Counting requests", length.toMillis())) {
      waitOut(length, task);
      traffic = window.finish(top);
    }
    if (Thread.currentThread().isInterrupted()) {
      traffic.replaceAll((_, counted) -> withGap(counted, "The window was interrupted."));
    } else if (traffic.values().stream().noneMatch(counted -> counted.coverage().partial())) {
      Set<TableName> left =
          schemas(tables).keySet().stream().map(Table::name).collect(Collectors.toSet());
      traffic.replaceAll((table, counted) ->
          left.contains(table) ? counted : withGap(counted, "The table has been dropped."));
    }
    return traffic;
  }

  private static Traffic withGap(Traffic traffic, String reason) {
    List<Coverage.Gap> gaps = new ArrayList<>(traffic.coverage().gaps());
    gaps.add(new Coverage.Gap(null, null, reason));
    return new Traffic(
        traffic.source(),
        traffic.basis(),
        traffic.certainty(),
        new Coverage(traffic.coverage().share(), gaps),
        traffic.window(),
        traffic.writes(),
        traffic.reads(),
        traffic.medianPartition(),
        traffic.hottest(),
        traffic.ranges(),
        traffic.nodes(),
        traffic.heatmap());
  }

  private static void waitOut(Duration length, Progress.Task task) {
    long started = System.nanoTime();
    try {
      for (long waited = 0; waited < length.toMillis(); ) {
        Thread.sleep(Math.min(PROGRESS_STEP_MILLIS, length.toMillis() - waited));
        long now = Math.min(length.toMillis(), (System.nanoTime() - started) / 1_000_000);
        task.advance(now - waited);
        waited = now;
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void close() {
    nodes.forEach(ObservedNode::close);
  }
}
