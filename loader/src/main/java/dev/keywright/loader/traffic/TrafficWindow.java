package dev.keywright.loader.traffic;

import dev.keywright.core.failure.ClusterException;
import dev.keywright.core.measurement.Traffic;
import dev.keywright.core.ring.Replication;
import dev.keywright.core.ring.Ring;
import dev.keywright.core.schema.Table;
import dev.keywright.core.schema.TableName;
import dev.keywright.loader.traffic.ObservedNode.Counting;
import dev.keywright.loader.traffic.ObservedNode.Outcome;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Counting that is under way on a cluster. Closing it releases whatever it holds on the nodes. */
public final class TrafficWindow implements AutoCloseable {
  private final Ring ring;
  private final Map<Table, Replication> tables;
  private final List<Counting> nodes;
  private boolean open = true;

  TrafficWindow(Ring ring, Map<Table, Replication> tables, List<Counting> nodes) {
    this.ring = ring;
    this.tables = tables;
    this.nodes = nodes;
    if (nodes.stream().allMatch(node -> node.observation() == null)) {
      throw unobserved(nodes.getFirst().node(), nodes.getFirst().obstacles());
    }
  }

  /**
   * Stops counting and returns each table's traffic, with its {@code top} busiest partitions. Works
   * on an interrupted thread too. A node that failed is a gap in the coverage.
   *
   * @throws ClusterException if every node failed
   */
  public Map<TableName, Traffic> finish(int top) {
    if (!open) {
      throw new IllegalStateException("the window is closed");
    }
    open = false;
    List<Outcome> outcomes = Together.map(nodes, Counting::finish);
    if (!tables.isEmpty() && outcomes.stream().allMatch(node -> node.tables().isEmpty())) {
      throw unobserved(outcomes.getFirst().node(), outcomes.getFirst().obstacles());
    }
    Map<TableName, Traffic> traffic = new LinkedHashMap<>();
    tables.forEach((table, replication) ->
        traffic.put(
            table.name(), new TrafficMerge(ring, replication, table.name(), outcomes).merge(top)));
    return traffic;
  }

  private static ClusterException unobserved(String node, Iterable<String> obstacles) {
    return new ClusterException(
        "Traffic could not be counted on any node. On %s: %s"
            .formatted(node, String.join(" ", obstacles)));
  }

  @Override
  public void close() {
    if (open) {
      open = false;
      Together.each(nodes, Counting::abandon);
    }
  }
}
