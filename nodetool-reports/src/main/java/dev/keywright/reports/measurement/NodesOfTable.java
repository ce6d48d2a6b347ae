package dev.keywright.reports.measurement;

import dev.keywright.core.measurement.Percentile;
import dev.keywright.core.measurement.Sizes;
import dev.keywright.core.measurement.Traffic;
import dev.keywright.core.unit.Counts;
import dev.keywright.reports.document.Block;
import dev.keywright.reports.document.Cell;
import dev.keywright.reports.document.Grid;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** How one table lies on its nodes. */
record NodesOfTable(TableView view) {
  private static final int NODES_IN_TEXT = 6;

  List<Block> blocks() {
    List<Block> blocks = new ArrayList<>();
    view.size().map(SizeView::loads).flatMap(loads -> loads.bars(loads)).ifPresent(blocks::add);
    view.traffic()
        .filter(heat -> !heat.traffic().idle())
        .map(TrafficView::loads)
        .flatMap(loads -> loads.bars(loads))
        .ifPresent(blocks::add);
    Grid figures = figures();
    if (figures.rows().size() > 1) {
      blocks.add(new Block.Detail("Each node's figures", List.of(figures)));
    }
    if (!view.table().percentiles().isEmpty()) {
      blocks.add(percentiles());
      blocks.add(new Block.Note("Each percentile is the upper edge of a histogram bucket."));
    }
    return blocks;
  }

  private Grid figures() {
    Map<String, Sizes.OfNode> sizes = new LinkedHashMap<>();
    Map<String, Traffic.OfNode> traffic = new LinkedHashMap<>();
    view.size()
        .ifPresent(size -> size.sizes().nodes().forEach(node -> sizes.put(node.node(), node)));
    view.traffic()
        .ifPresent(heat -> heat.traffic().nodes().forEach(node -> traffic.put(node.node(), node)));
    traffic
        .keySet()
        .forEach(
            node -> sizes.putIfAbsent(node, new Sizes.OfNode(node, null, null, null, null, null)));
    List<List<Cell>> rows = new ArrayList<>();
    for (Sizes.OfNode size : sizes.values()) {
      Traffic.OfNode heat =
          traffic.getOrDefault(size.node(), new Traffic.OfNode(size.node(), null, null));
      rows.add(
          List.of(
              Cell.code(size.node()),
              Cell.count(size.partitions()),
              Cell.count(size.rows()),
              Cell.bytes(size.bytes()),
              Cell.bytes(size.diskBytes()),
              SizeView.cell(size.largestPartition(), view.limits().partitionBytes()),
              requests(heat.writes()),
              requests(heat.reads())));
    }
    return new Grid(
            List.of(
                "Node",
                "Partitions",
                "Rows",
                "Size",
                "On disk",
                "Largest partition",
                "Writes",
                "Reads"),
            rows)
        .withoutUnknownColumns();
  }

  private Cell requests(@Nullable Long count) {
    return view.traffic().map(traffic -> traffic.cell(count)).orElse(Cell.UNKNOWN);
  }

  private Grid percentiles() {
    Map<String, List<Percentile>> byNode = new LinkedHashMap<>();
    view.table()
        .percentiles()
        .forEach(line -> byNode.computeIfAbsent(line.node(), _ -> new ArrayList<>()).add(line));
    List<List<Cell>> rows = new ArrayList<>();
    byNode.forEach((node, lines) ->
        rows.add(
            List.of(
                Cell.code(node),
                at(50, lines, line -> Cell.bytes(line.partitionBytes())),
                at(99, lines, line -> Cell.bytes(line.partitionBytes())),
                at(100, lines, line -> Cell.bytes(line.partitionBytes())),
                at(50, lines, line -> millis(line.readMicros())),
                at(99, lines, line -> millis(line.readMicros())),
                at(99, lines, line -> millis(line.writeMicros())),
                at(99, lines, line -> Cell.count(line.sstables())))));
    List<String> headings =
        List.of(
            "Node",
            "Size p50",
            "Size p99",
            "Size max",
            "Read p50",
            "Read p99",
            "Write p99",
            "SSTables p99");
    return new Grid(headings, rows, NODES_IN_TEXT).withoutUnknownColumns();
  }

  private static Cell at(double percent, List<Percentile> lines, Function<Percentile, Cell> cell) {
    return lines.stream()
        .filter(line -> line.percent() == percent)
        .findFirst()
        .map(cell)
        .orElse(Cell.UNKNOWN);
  }

  private static Cell millis(@Nullable Double micros) {
    return Cell.figure(micros, value -> Counts.format(value / 1000) + " ms");
  }
}
