package dev.keywright.reports.measurement;

import dev.keywright.core.measurement.Cluster;
import dev.keywright.core.ring.Node;
import dev.keywright.core.ring.Ring;
import dev.keywright.core.ring.TokenRange;
import dev.keywright.core.unit.ByteSizes;
import dev.keywright.core.unit.Counts;
import dev.keywright.reports.document.Block;
import dev.keywright.reports.document.Cell;
import dev.keywright.reports.document.Grid;
import dev.keywright.reports.document.Tone;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The nodes of a cluster, whatever tables they hold. */
record ClusterView(Cluster cluster) {
  private static final int NODES_IN_TEXT = 12;

  /** The charts show each node's whole load, and are for when no table has a ring of its own. */
  List<Block> blocks(boolean charts) {
    List<List<Cell>> rows =
        cluster.nodes().stream()
            .sorted(
                Comparator.comparing((Node node) -> !Objects.equals(node.up(), false))
                    .thenComparingLong(node -> -Objects.requireNonNullElse(node.loadBytes(), 0L)))
            .map(ClusterView::row)
            .toList();
    Grid grid =
        new Grid(
                List.of("Node", "State", "Datacenter", "Rack", "Version", "Tokens", "Owns", "Load"),
                rows,
                NODES_IN_TEXT)
            .withoutUnknownColumns();
    if (grid.headings().size() < 2) {
      return List.of(
          new Block.Hint(
              "For the nodes and the ring, add the output of:", "nodetool ring KEYSPACE"));
    }
    List<Block> blocks = new ArrayList<>();
    if (charts) {
      Loads loads = loads();
      loads.ring(loads).ifPresent(blocks::add);
      loads.bars(loads).ifPresent(blocks::add);
    }
    blocks.add(grid);
    return List.copyOf(blocks);
  }

  /**
   * Only each node's whole load is known, so a range takes that of the node whose token ends it.
   */
  private Loads loads() {
    var loads =
        new Loads(
            new Loads.Unit("Owner's load", ByteSizes::format),
            new Loads.Unit("Load", ByteSizes::format));
    cluster.nodes().forEach(node -> loads.addNode(node.address(), node.loadBytes()));
    List<TokenRange> ranges = cluster.ring().map(Ring::ranges).orElse(List.of());
    List<Node> owners = cluster.ring().map(Ring::owners).orElse(List.of());
    for (int i = 0; i < ranges.size(); i++) {
      loads.addRange(ranges.get(i), List.of(owners.get(i).address()), owners.get(i).loadBytes());
    }
    return loads;
  }

  private static List<Cell> row(Node node) {
    Boolean up = node.up();
    return List.of(
        Cell.code(node.address()),
        up == null ? Cell.UNKNOWN : up ? Cell.text("up") : Cell.text("down").in(Tone.BAD),
        text(node.datacenter()),
        text(node.rack()),
        text(node.version()),
        Cell.count(node.tokens().isEmpty() ? null : node.tokens().size()),
        Cell.figure(node.ownership(), Counts::percent),
        Cell.bytes(node.loadBytes()));
  }

  private static Cell text(@Nullable String text) {
    return text == null ? Cell.UNKNOWN : Cell.text(text);
  }
}
