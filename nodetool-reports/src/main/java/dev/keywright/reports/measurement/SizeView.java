package dev.keywright.reports.measurement;

import dev.keywright.core.measurement.Bounds;
import dev.keywright.core.measurement.Certainty;
import dev.keywright.core.measurement.Percentile;
import dev.keywright.core.measurement.Sizes;
import dev.keywright.core.schema.Table;
import dev.keywright.core.unit.ByteSizes;
import dev.keywright.core.unit.Counts;
import dev.keywright.core.unit.Durations;
import dev.keywright.reports.document.Block;
import dev.keywright.reports.document.Cell;
import dev.keywright.reports.document.Grid;
import dev.keywright.reports.document.Tone;
import dev.keywright.reports.finding.Phrases;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The parts that show how big one table's partitions are. */
record SizeView(Sizes sizes, @Nullable Table schema, long limit) {
  private static final Loads.Unit BYTES = new Loads.Unit("Bytes", ByteSizes::format);
  private static final Loads.Unit DISK = new Loads.Unit("Bytes on disk", ByteSizes::format);
  private static final Loads.Unit ROWS = new Loads.Unit("Rows", rows -> Counts.of(rows, "row"));

  /** Bad if surely over the limit, a warning if perhaps. */
  static Tone tone(Bounds bytes, long limit) {
    if (bytes.atLeast() > limit) {
      return Tone.BAD;
    }
    return bytes.atMost() != null && bytes.atMost() > limit ? Tone.WARNING : Tone.PLAIN;
  }

  static Cell cell(@Nullable Bounds bytes, long limit) {
    return bytes == null
        ? Cell.UNKNOWN
        : Cell.figure(Phrases.size(bytes), bytes.atLeast()).in(tone(bytes, limit));
  }

  /** Sizes against the limit, each drawn to the least that it can be. */
  static Block bars(String title, Map<String, Bounds> sizes, long limit) {
    List<Block.Bar> bars = new ArrayList<>();
    sizes.forEach((label, bytes) ->
        bars.add(new Block.Bar(label, bytes.atLeast(), Phrases.size(bytes), tone(bytes, limit))));
    return new Block.Bars(title, bars, 0, line(limit));
  }

  Block facts() {
    Cell largest = cell(sizes.largestPartition(), limit);
    List<Block.Fact> facts = new ArrayList<>();
    facts.add(
        new Block.Fact(
            "Largest partition",
            largest.text(),
            "limit " + ByteSizes.format(limit),
            largest.tone()));
    facts.add(fact("Size", sizes.bytes(), ByteSizes::format, sizes.byteCertainty()));
    facts.add(fact("Partitions", sizes.partitions(), Counts::format, sizes.countCertainty()));
    facts.add(fact("Rows", sizes.rows(), Counts::format, sizes.countCertainty()));
    return new Block.Facts(facts);
  }

  /** The histogram, on axes that would also hold the other's. */
  Optional<Block> histogram(SizeView other) {
    return sizes.histogram().isEmpty()
        ? Optional.empty()
        : Optional.of(Histograms.of(sizes.histogram(), other.sizes.histogram(), limit));
  }

  /** What stands in for a histogram where only a node's percentiles are known. */
  Optional<Block> percentiles(List<Percentile> lines) {
    Map<Double, Long> highest = new TreeMap<>();
    for (Percentile line : lines) {
      if (line.partitionBytes() != null && line.percent() > 0) {
        highest.merge(line.percent(), line.partitionBytes(), Math::max);
      }
    }
    List<Block.Bar> bars = new ArrayList<>();
    highest.forEach((percent, edge) ->
        bars.add(
            new Block.Bar(
                percent == 100 ? "max" : "p" + Counts.format(percent),
                edge,
                "up to " + ByteSizes.format(edge),
                tone(new Bounds(0, edge), limit))));
    return bars.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Block.Bars(
                "Partition sizes by percentile, the highest of any node", bars, 0, line(limit)));
  }

  /** Bytes where they are known, else rows; for nodes, bytes on disk come before rows. */
  Loads loads() {
    boolean rangeBytes = known(sizes.ranges(), Sizes.OfRange::bytes);
    boolean nodeBytes = known(sizes.nodes(), Sizes.OfNode::bytes);
    boolean disk = !nodeBytes && known(sizes.nodes(), Sizes.OfNode::diskBytes);
    var loads = new Loads(rangeBytes ? BYTES : ROWS, nodeBytes ? BYTES : disk ? DISK : ROWS);
    for (Sizes.OfRange range : sizes.ranges()) {
      loads.addRange(range.range(), range.replicas(), rangeBytes ? range.bytes() : range.rows());
    }
    for (Sizes.OfNode node : sizes.nodes()) {
      loads.addNode(node.node(), nodeBytes ? node.bytes() : disk ? node.diskBytes() : node.rows());
    }
    for (Sizes.Partition partition : sizes.largest()) {
      if (partition.bytes() != null && partition.bytes() > limit) {
        loads.flag(partition.token());
      }
    }
    return loads;
  }

  /** The largest partitions, of which text shows {@code brief}. */
  Optional<Block> largest(int most, int brief, boolean tokens) {
    List<List<Cell>> rows =
        sizes.largest().stream().limit(most).map(partition -> row(partition, tokens)).toList();
    return rows.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Grid(List.of("Largest partitions", "Size", "Rows", "Spans", "Token"), rows, brief)
                .withoutUnknownColumns());
  }

  Block source() {
    return Provenance.note(sizes.source(), sizes.basis());
  }

  private List<Cell> row(Sizes.Partition partition, boolean tokens) {
    Duration span = partition.span();
    return List.of(
        KeyCells.of(partition.key(), schema),
        cell(partition.bytes() == null ? null : Bounds.exactly(partition.bytes()), limit),
        Cell.count(partition.rows()),
        span == null ? Cell.UNKNOWN : Cell.figure(Durations.format(span), span.toSeconds()),
        KeyCells.token(tokens ? partition.token() : null));
  }

  private Block.Fact fact(
      String label, @Nullable Long value, DoubleFunction<String> format, Certainty certainty) {
    Cell cell = Cell.figure(value, format);

    return new Block.Fact(
        label,
        cell.text(),
        value == null ? "" : Provenance.certainty(certainty, sizes.coverage(), bound()),
        cell.tone());
  }

  /** A histogram needs every partition, so its source errs only by counting dead data too. */
  private String bound() {
    return sizes.histogram().isEmpty() ? "rough lower bound" : "at most";
  }

  private static Block.Bar line(long limit) {
    return new Block.Bar("limit", limit, ByteSizes.format(limit), Tone.PLAIN);
  }

  private static <T> boolean known(List<T> items, Function<T, @Nullable Long> figure) {
    return items.stream().anyMatch(item -> figure.apply(item) != null);
  }
}
