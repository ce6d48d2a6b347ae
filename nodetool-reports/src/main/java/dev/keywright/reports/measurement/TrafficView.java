package dev.keywright.reports.measurement;

import dev.keywright.core.finding.Limits;
import dev.keywright.core.measurement.Heatmap;
import dev.keywright.core.measurement.Traffic;
import dev.keywright.core.schema.Table;
import dev.keywright.core.unit.Counts;
import dev.keywright.core.unit.Durations;
import dev.keywright.reports.document.Block;
import dev.keywright.reports.document.Cell;
import dev.keywright.reports.document.Grid;
import dev.keywright.reports.document.Tone;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The parts that show one table's requests: as rates, or as counts where no window is known. */
record TrafficView(Traffic traffic, @Nullable Table schema, Limits limits) {
  Block facts() {
    List<Block.Fact> facts = new ArrayList<>();
    addHottest("Hottest key, writes", hottestWrites(), limits.writesPerPartition(), facts);
    addHottest("Hottest key, reads", hottestReads(), limits.readsPerPartition(), facts);
    facts.add(total("All writes", traffic.writes()));
    facts.add(total("All reads", traffic.reads()));
    return new Block.Facts(facts);
  }

  Cell hottestWrites() {
    return highest(this::writes);
  }

  Cell hottestReads() {
    return highest(this::reads);
  }

  Loads loads() {
    var loads =
        new Loads(
            new Loads.Unit(timed() ? "Requests each second" : "Requests", this::format),
            new Loads.Unit(
                timed() ? "Replica operations each second" : "Replica operations", this::format));
    for (Traffic.OfRange range : traffic.ranges()) {
      loads.addRange(range.range(), range.replicas(), value(sum(range.writes(), range.reads())));
    }
    for (Traffic.OfNode node : traffic.nodes()) {
      loads.addNode(node.node(), value(sum(node.writes(), node.reads())));
    }
    for (Traffic.Partition partition : traffic.hottest()) {
      if (writes(partition).tone() == Tone.BAD || reads(partition).tone() == Tone.BAD) {
        loads.flag(partition.token());
      }
    }
    return loads;
  }

  Optional<Block> heatmap() {
    Heatmap heatmap = traffic.heatmap();
    return heatmap == null || heatmap.ranges().isEmpty() || heatmap.frames().isEmpty()
        ? Optional.empty()
        : Optional.of(Heatmaps.of(heatmap));
  }

  /** The hottest partitions, of which text shows {@code brief}. */
  Optional<Block> hottest(int most, int brief, boolean tokens) {
    boolean exact = traffic.hottest().stream().allMatch(partition -> partition.error() == 0);
    List<List<Cell>> rows =
        traffic.hottest().stream()
            .limit(most)
            .map(partition -> row(partition, exact, tokens))
            .toList();
    List<String> headings =
        List.of("Hottest partitions", "Writes", "Reads", "Error", "Share", "Latency", "Token");
    return rows.isEmpty()
        ? Optional.empty()
        : Optional.of(new Grid(headings, rows, brief).withoutUnknownColumns());
  }

  Block source() {
    return Provenance.note(traffic.source(), traffic.basis());
  }

  /** A count of requests, as a rate where there is a window. */
  Cell cell(@Nullable Long count) {
    return Cell.figure(value(count), this::format);
  }

  private Cell highest(Function<Traffic.Partition, Cell> figure) {
    return traffic.hottest().stream()
        .map(figure)
        .max(Comparator.comparingDouble(cell -> Objects.requireNonNullElse(cell.order(), -1.0)))
        .orElse(Cell.UNKNOWN);
  }

  private Cell writes(Traffic.Partition partition) {
    return judged(partition.writes(), partition.error(), limits.writesPerPartition());
  }

  private Cell reads(Traffic.Partition partition) {
    return judged(partition.reads(), partition.error(), limits.readsPerPartition());
  }

  private List<Cell> row(Traffic.Partition partition, boolean exact, boolean tokens) {
    Traffic.Latency latency = partition.latency();
    return List.of(
        KeyCells.of(partition.key(), schema),
        writes(partition),
        reads(partition),
        Cell.figure(exact ? null : value(partition.error()), error -> "±" + format(error)),
        Cell.figure(share(partition), Counts::percent),
        latency == null
            ? Cell.UNKNOWN
            : Cell.figure(Durations.format(latency.mean()), Durations.seconds(latency.mean())),
        KeyCells.token(tokens ? partition.token() : null));
  }

  /** Of the table's requests; unknown unless the key and the table were counted alike. */
  private @Nullable Double share(Traffic.Partition partition) {
    Long own = sum(partition.writes(), partition.reads());
    Long all = sum(traffic.writes(), traffic.reads());
    boolean alike =
        (partition.writes() == null || traffic.writes() != null)
            && (partition.reads() == null || traffic.reads() != null);
    return own == null || all == null || all == 0 || !alike
        ? null
        : Math.min(1, (double) own / all);
  }

  private Cell judged(@Nullable Long count, long error, double limit) {
    if (count == null || !timed()) {
      return cell(count);
    }
    double allowed = limit * seconds();
    return cell(count)
        .in(count - error > allowed ? Tone.BAD : count > allowed ? Tone.WARNING : Tone.PLAIN);
  }

  private void addHottest(String label, Cell cell, double limit, List<Block.Fact> facts) {
    if (cell.order() != null && cell.order() > 0) {
      facts.add(
          new Block.Fact(
              label,
              cell.text(),
              timed() ? "limit " + Counts.perSecond(limit) : "no rate is known",
              cell.tone()));
    }
  }

  private Block.Fact total(String label, @Nullable Long count) {
    Duration window = traffic.window();
    String note =
        Provenance.certainty(traffic.certainty(), traffic.coverage(), "at least")
            + (window != null && timed()
                ? ", over " + Durations.format(window)
                : ", over an unknown time");
    return new Block.Fact(label, cell(count).text(), count == null ? "" : note, cell(count).tone());
  }

  private boolean timed() {
    return seconds() > 0;
  }

  private double seconds() {
    return traffic.window() == null ? 0 : Durations.seconds(traffic.window());
  }

  private @Nullable Double value(@Nullable Long count) {
    return count == null ? null : count / (timed() ? seconds() : 1);
  }

  private String format(double value) {
    return timed() ? Counts.perSecond(value) : Counts.format(value);
  }

  private static @Nullable Long sum(@Nullable Long writes, @Nullable Long reads) {
    if (writes == null) {
      return reads;
    }
    return reads == null ? writes : writes + reads;
  }
}
