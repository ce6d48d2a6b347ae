package dev.keywright.loader.traffic;

import dev.keywright.core.measurement.Source;
import dev.keywright.core.schema.TableName;
import dev.keywright.core.unit.Counts;
import dev.keywright.loader.traffic.NodeTraffic.Detail;
import dev.keywright.loader.traffic.ObservedNode.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Says how a table's traffic was counted, what that misses, and why no better source was used. */
final class TrafficBasis {
  private TrafficBasis() {}

  static String of(TableName table, List<Outcome> outcomes) {
    List<NodeTraffic> observed =
        outcomes.stream().map(node -> node.tables().get(table)).filter(Objects::nonNull).toList();
    List<NodeTraffic> plugin = from(Source.PLUGIN, observed);
    List<NodeTraffic> jmx = from(Source.JMX, observed);
    List<NodeTraffic> views = from(Source.SYSTEM_VIEWS, observed);
    List<String> sentences = new ArrayList<>();
    if (!plugin.isEmpty()) {
      sentences.add("Counted by the plugin on %s.".formatted(nodes(plugin)));
    }
    if (!jmx.isEmpty()) {
      sentences.add(
          "Sampled over JMX on %s, which misses reads that find nothing; %s."
              .formatted(nodes(jmx), dropped(jmx)));
    }
    if (!views.isEmpty()) {
      String example = views.getFirst().node();
      Outcome outcome =
          outcomes.stream().filter(node -> node.node().equals(example)).findAny().orElseThrow();
      sentences.add(
          "Only totals, from system_views, on %s. On %s: %s"
              .formatted(nodes(views), example, String.join(" ", outcome.obstacles())));
    }
    if (observed.size() < outcomes.size()) {
      sentences.add(
          "Requests may be missing, as %s gave no counts."
              .formatted(Counts.of(outcomes.size() - observed.size(), "node")));
    }
    return String.join(" ", sentences);
  }

  private static String dropped(List<NodeTraffic> nodes) {
    long dropped =
        nodes.stream()
            .map(NodeTraffic::detail)
            .filter(Objects::nonNull)
            .mapToLong(Detail::droppedSamples)
            .sum();
    return dropped == 0
        ? "no sample was dropped"
        : "Cassandra dropped %s, so counts are scaled up and their errors widened"
            .formatted(Counts.of(dropped, "sample"));
  }

  private static List<NodeTraffic> from(Source source, List<NodeTraffic> observed) {
    return observed.stream().filter(node -> node.source() == source).toList();
  }

  private static String nodes(List<NodeTraffic> nodes) {
    return Counts.of(nodes.size(), "node");
  }
}
