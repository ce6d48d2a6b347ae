package dev.keywright.reports.evidence;

import dev.keywright.core.measurement.Cluster;
import dev.keywright.core.measurement.Coverage;
import dev.keywright.core.ring.Node;
import dev.keywright.core.ring.Partitioner;
import dev.keywright.core.ring.Replication;
import dev.keywright.core.unit.Counts;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Turns the figures of single nodes into figures of a table, counting no replica twice.
 *
 * <p>The sum over the cluster's nodes, divided by the replicas, is the table's total when every
 * node has reported and a lower bound when some have not. Where the replication is unknown, or the
 * outputs cannot be tied to nodes, the greatest single figure is the only safe bound.
 */
final class Census {
  private final Cluster cluster;
  private final List<Coverage.Gap> gaps;
  private final Set<String> members;
  private final Map<String, Long> datacenters;

  Census(Cluster cluster, ClusterEvidence evidence, List<Coverage.Gap> gaps) {
    this.cluster = cluster;
    this.gaps = gaps;
    List<Node> nodes = evidence.isSeveralClusters() ? List.of() : cluster.nodes();
    members = nodes.stream().map(Node::address).collect(Collectors.toSet());
    datacenters =
        nodes.stream()
            .collect(
                Collectors.groupingBy(
                    node -> String.valueOf(node.datacenter()), Collectors.counting()));
  }

  @Nullable Partitioner partitioner() {
    return cluster.partitioner();
  }

  Totals totals(Map<String, NodeStats> stats, @Nullable Replication replication) {
    return new Totals(stats, replicas(replication));
  }

  /** How many nodes hold each partition; 0 where that is unknown. */
  private long replicas(@Nullable Replication replication) {
    return switch (replication == null ? "" : replication.strategy()) {
      case "SimpleStrategy" ->
          Math.min(members.size(), Objects.requireNonNull(replication).factor());
      case "NetworkTopologyStrategy" ->
          datacenters.entrySet().stream()
              .mapToLong(nodes ->
                  Math.min(
                      nodes.getValue(), Objects.requireNonNull(replication).factor(nodes.getKey())))
              .sum();
      case "EverywhereStrategy" -> members.size();
      default -> members.size() == 1 ? 1 : 0;
    };
  }

  /** One table's figures on the nodes that reported it. */
  final class Totals {
    private final Map<String, NodeStats> stats;
    private final long replicas;

    private Totals(Map<String, NodeStats> stats, long replicas) {
      this.stats = stats;
      this.replicas = replicas;
    }

    Map<String, NodeStats> byNode() {
      return stats;
    }

    /** Whether the totals are those of the whole table, rather than lower bounds. */
    boolean whole() {
      return replicas > 0
          && (stats.keySet().containsAll(members) || (members.size() == 1 && !stats.isEmpty()));
    }

    /** Nodes that sent nothing lower the share but are no gap: the user chose the inputs. */
    Coverage coverage(int nodes) {
      boolean some = nodes > 0 && nodes < members.size();
      return new Coverage(some ? (double) nodes / members.size() : 1, gaps);
    }

    /** Says where the totals come from, to open a sentence. */
    String origin() {
      return "tablestats of "
          + (stats.size() < members.size()
              ? stats.size() + " of " + Counts.of(members.size(), "node")
              : Counts.of(stats.size(), "node"));
    }

    @Nullable Long of(Function<NodeStats, @Nullable Long> figure) {
      long greatest = -1;
      double sum = 0;
      for (Map.Entry<String, NodeStats> node : stats.entrySet()) {
        Long value = figure.apply(node.getValue());
        if (value != null) {
          greatest = Math.max(greatest, value);
          sum += members.contains(node.getKey()) ? value : 0;
        }
      }
      return greatest < 0
          ? null
          : Math.max(greatest, replicas == 0 ? 0 : Math.round(sum / replicas));
    }
  }
}
