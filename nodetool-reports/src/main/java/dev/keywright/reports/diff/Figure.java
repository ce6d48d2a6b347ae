package dev.keywright.reports.diff;

import dev.keywright.core.finding.Aspect;
import dev.keywright.core.finding.Finding;
import dev.keywright.core.measurement.Bounds;
import dev.keywright.core.measurement.Sizes;
import dev.keywright.core.measurement.Source;
import dev.keywright.core.measurement.TableMeasurement;
import dev.keywright.core.measurement.Tombstones;
import dev.keywright.core.measurement.Traffic;
import dev.keywright.core.unit.ByteSizes;
import dev.keywright.core.unit.Counts;
import dev.keywright.core.unit.Durations;
import dev.keywright.reports.evidence.Buckets;
import dev.keywright.reports.finding.Thresholds;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A figure by which two measurements of a table are compared. */
enum Figure {
  LARGEST_PARTITION("Largest partition"),
  HOTTEST_WRITES("Hottest key, writes"),
  HOTTEST_READS("Hottest key, reads"),
  TOMBSTONES("Most tombstones in a read"),
  MOST_ROWS("Most rows in a partition"),
  PARTITIONS("Partitions"),
  ROWS("Rows"),
  BYTES("Size");

  /** The least and the most that a figure can be. */
  record Span(double low, double high) {}

  final String label;

  Figure(String label) {
    this.label = label;
  }

  /** Whether the finding says that this figure is too high. */
  boolean isJudgedBy(Finding finding) {
    return switch (this) {
      case LARGEST_PARTITION -> finding.rule().equals("oversized-partition");
      case HOTTEST_WRITES ->
          finding.rule().equals("hot-partition") && finding.aspect() == Aspect.WRITES;
      case HOTTEST_READS ->
          finding.rule().equals("hot-partition") && finding.aspect() == Aspect.READS;
      case TOMBSTONES -> finding.rule().equals("tombstones");
      case MOST_ROWS, PARTITIONS, ROWS, BYTES -> false;
    };
  }

  Optional<Span> of(TableMeasurement table) {
    Optional<Sizes> sizes = Optional.ofNullable(table.sizes());
    Optional<Traffic> traffic = Optional.ofNullable(table.traffic());
    return switch (this) {
      case LARGEST_PARTITION -> sizes.map(Sizes::largestPartition).map(Figure::span);
      case HOTTEST_WRITES -> traffic.flatMap(known -> hottest(known, Traffic.Partition::writes));
      case HOTTEST_READS -> traffic.flatMap(known -> hottest(known, Traffic.Partition::reads));
      case TOMBSTONES -> Optional.ofNullable(table.tombstones()).flatMap(Figure::mostPerRead);
      case MOST_ROWS -> sizes.flatMap(known -> counted(known, mostRows(known).orElse(null)));
      case PARTITIONS -> sizes.flatMap(known -> counted(known, known.partitions()));
      case ROWS -> sizes.flatMap(known -> counted(known, known.rows()));
      case BYTES -> sizes.flatMap(known -> counted(known, known.bytes()));
    };
  }

  /** Infinite for a figure that has no limit. */
  double limit(Thresholds thresholds) {
    return switch (this) {
      case LARGEST_PARTITION -> thresholds.limits().partitionBytes();
      case HOTTEST_WRITES -> thresholds.limits().writesPerPartition();
      case HOTTEST_READS -> thresholds.limits().readsPerPartition();
      case TOMBSTONES -> thresholds.tombstones();
      case MOST_ROWS, PARTITIONS, ROWS, BYTES -> Double.POSITIVE_INFINITY;
    };
  }

  String format(double value) {
    return switch (this) {
      case LARGEST_PARTITION, BYTES -> ByteSizes.format(value);
      case HOTTEST_WRITES, HOTTEST_READS -> Counts.perSecond(value);
      case TOMBSTONES, MOST_ROWS, PARTITIONS, ROWS -> Counts.format(value);
    };
  }

  String format(Span span) {
    String low = format(span.low());
    if (Double.isInfinite(span.high())) {
      return "at least " + low;
    }
    return low.equals(format(span.high())) ? low : low + " to " + format(span.high());
  }

  private static Span span(Bounds bounds) {
    return new Span(
        bounds.atLeast(), bounds.atMost() == null ? Double.POSITIVE_INFINITY : bounds.atMost());
  }

  /** What was counted in part of a table is a lower bound. */
  private static Optional<Span> counted(Sizes sizes, @Nullable Long count) {
    boolean whole = !sizes.coverage().partial() && sizes.coverage().share() >= 1;
    return Optional.ofNullable(count).map(known -> span(new Bounds(known, whole ? known : null)));
  }

  /** A log has the count itself, and nodetool may have only its histogram bucket. */
  private static Optional<Span> mostPerRead(Tombstones tombstones) {
    return Optional.ofNullable(tombstones.mostPerRead())
        .map(most ->
            tombstones.source() == Source.NODETOOL ? Buckets.of(most) : Bounds.exactly(most))
        .map(Figure::span);
  }

  /** Known only where partitions were ranked by rows, which is where there are no bytes. */
  private static Optional<Long> mostRows(Sizes sizes) {
    return sizes.largest().stream()
        .findFirst()
        .filter(first -> first.bytes() == null)
        .map(Sizes.Partition::rows);
  }

  private static Optional<Span> hottest(
      Traffic traffic, Function<Traffic.Partition, @Nullable Long> count) {
    Duration window = traffic.window();
    if (window == null || window.isZero()) {
      return Optional.empty();
    }
    double seconds = Durations.seconds(window);
    Span most = null;
    for (Traffic.Partition partition : traffic.hottest()) {
      Long requests = count.apply(partition);
      if (requests != null) {
        double low = Math.max(0, requests - partition.error()) / seconds;
        double high = ((double) requests + partition.error()) / seconds;
        most =
            most == null
                ? new Span(low, high)
                : new Span(Math.max(low, most.low()), Math.max(high, most.high()));
      }
    }
    return Optional.ofNullable(most);
  }
}
