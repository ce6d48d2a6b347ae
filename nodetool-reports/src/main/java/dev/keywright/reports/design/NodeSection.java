package dev.keywright.reports.design;

import dev.keywright.core.unit.ByteSizes;
import dev.keywright.core.unit.Counts;
import dev.keywright.core.unit.Durations;
import dev.keywright.modeler.design.ClusterForecast;
import dev.keywright.modeler.predict.NodeLoads;
import dev.keywright.modeler.split.SplitRule;
import dev.keywright.modeler.workload.ClusterShape;
import dev.keywright.reports.document.Block;
import dev.keywright.reports.document.Cell;
import dev.keywright.reports.document.Grid;
import dev.keywright.reports.document.Tone;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The predicted load on each node, and what more nodes or key order would change. */
final class NodeSection {
  private static final int MOST_NAMED = 8;
  private static final int MOST_BARS = 12;

  private NodeSection() {}

  static Block of(ClusterForecast forecast, ClusterShape cluster) {
    int own = cluster.partitioner().hashed() ? 0 : 2;
    NodeLoads ring = forecast.rings().get(own);
    List<Block> blocks = new ArrayList<>();
    blocks.add(
        new Grid(
                List.of("Busiest node (mean)", "Writes", "Reads", "Stored"),
                forecast.rings().stream().map(NodeSection::row).toList())
            .withoutUnknownColumns());
    if (ring.writes().getFirst() > 0) {
      blocks.add(bars(ring));
      blocks.add(
          new Block.Paragraph(
              "Twice the nodes would take the busiest from %s to %s writes. It would not change any partition's size or heat: each still lies on %s."
                  .formatted(
                      Counts.perSecond(ring.writes().getFirst()),
                      Counts.perSecond(forecast.rings().get(own + 1).writes().getFirst()),
                      Counts.of(cluster.replication(), "node"))));
    }
    blocks.add(
        new Block.Note(
            "Each table's largest key is at its peak. Writes count every replica, reads one; bytes are those after the retention, or %s. Which node is busiest depends on tokens.%s"
                .formatted(Durations.format(SplitRule.HORIZON), leftOut(forecast.uncounted()))));
    return new Block.Section("Load on the nodes", blocks);
  }

  private static Block bars(NodeLoads ring) {
    List<Block.Bar> bars = new ArrayList<>();
    for (int rank = 0; rank < Math.min(MOST_BARS, ring.nodes()); rank++) {
      double writes = ring.writes().get(rank);
      bars.add(new Block.Bar("#" + (rank + 1), writes, Counts.perSecond(writes), Tone.PLAIN));
    }
    return new Block.Bars("Writes by node, the busiest first", bars);
  }

  private static List<Cell> row(NodeLoads ring) {
    return List.of(
        Cell.text((ring.hashed() ? "hashed, " : "ordered, ") + Counts.of(ring.nodes(), "node")),
        cell(ring.writes(), Counts::perSecond),
        cell(ring.reads(), Counts::perSecond),
        cell(ring.bytes(), ByteSizes::format));
  }

  private static Cell cell(List<Double> loads, Function<Double, String> format) {
    double busiest = loads.getFirst();
    double mean = loads.stream().mapToDouble(Double::doubleValue).average().orElseThrow();
    return busiest == 0
        ? Cell.UNKNOWN
        : Cell.figure(format.apply(busiest) + " (" + format.apply(mean) + ")", busiest);
  }

  private static String leftOut(List<String> uncounted) {
    if (uncounted.isEmpty()) {
      return "";
    }
    int more = uncounted.size() - MOST_NAMED;
    return " The true load is higher, as no rate is stated for: %s%s."
        .formatted(
            String.join(", ", uncounted.subList(0, Math.min(MOST_NAMED, uncounted.size()))),
            more > 0 ? " and " + more + " more" : "");
  }
}
