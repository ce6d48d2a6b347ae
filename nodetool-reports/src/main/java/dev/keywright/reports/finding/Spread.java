package dev.keywright.reports.finding;

import dev.keywright.core.measurement.Bounds;
import dev.keywright.core.measurement.Percentile;
import dev.keywright.core.measurement.Sizes;
import dev.keywright.core.measurement.TableMeasurement;
import dev.keywright.core.unit.ByteSizes;
import dev.keywright.core.unit.Counts;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * Tells a table whose key is too coarse throughout from one with a few outliers, from the best
 * evidence there is: a histogram, else percentiles, else the mean.
 */
record Spread(String sentence) {
  private static final double THROUGHOUT = 0.05;
  private static final int FEW = 5;
  private static final double BUCKET_GROWTH = 1.2;
  private static final String COARSE = "The key is too coarse throughout: ";
  private static final String OUTLIERS = "A few keys are outliers: ";

  static Spread of(TableMeasurement table, Sizes sizes, long limit) {
    long listed =
        sizes.largest().stream()
            .filter(partition -> partition.bytes() != null && partition.bytes() > limit)
            .count();
    return new Spread(
        fromHistogram(sizes.histogram(), listed, limit)
            .or(() -> fromPercentiles(table.percentiles(), limit))
            .or(() -> fromMean(sizes, limit))
            .orElse(
                (listed > 1
                        ? "At least " + Counts.format(listed) + " partitions are over the limit. "
                        : "")
                    + "Whether most partitions are large is unknown; `nodetool tablehistograms` tells."));
  }

  private static Optional<String> fromHistogram(List<Sizes.Bin> bins, long listed, long limit) {
    long all = bins.stream().mapToLong(Sizes.Bin::partitions).sum();
    long over =
        Math.max(
            listed,
            bins.stream()
                .filter(bin -> bin.atLeast() > limit)
                .mapToLong(Sizes.Bin::partitions)
                .sum());
    if (all == 0 || over == 0) {
      return Optional.empty();
    }
    boolean throughout = 2 * over > all || (over >= FEW && over >= THROUGHOUT * all);
    return Optional.of(
        "%s%s of %s %s over the limit."
            .formatted(
                throughout ? COARSE : OUTLIERS,
                Counts.format(over),
                Counts.of(all, "partition"),
                over == 1 ? "is" : "are"));
  }

  private static Optional<String> fromPercentiles(List<Percentile> percentiles, long limit) {
    for (double percent : List.of(50.0, 75.0, 95.0)) {
      if (bytesAt(percentiles, percent) / BUCKET_GROWTH > limit) {
        return Optional.of(
            COARSE
                + "on one node at least %s of the partitions are over the limit."
                    .formatted(Counts.percent(1 - percent / 100)));
      }
    }
    for (double percent : List.of(99.0, 95.0)) {
      long bytes = bytesAt(percentiles, percent);
      if (bytes > 0 && bytes <= limit) {
        return Optional.of(
            OUTLIERS
                + "%s of the partitions hold %s or less."
                    .formatted(Counts.percent(percent / 100), ByteSizes.format(bytes)));
      }
    }
    return Optional.empty();
  }

  private static long bytesAt(List<Percentile> percentiles, double percent) {
    return percentiles.stream()
        .filter(line -> line.percent() == percent)
        .mapToLong(line -> Objects.requireNonNullElse(line.partitionBytes(), 0L))
        .max()
        .orElse(0);
  }

  /** At most mean ÷ limit of the partitions can be over the limit. */
  private static Optional<String> fromMean(Sizes sizes, long limit) {
    if (sizes.bytes() == null || sizes.partitions() == null || sizes.partitions() == 0) {
      return Optional.empty();
    }
    double mean = (double) sizes.bytes() / sizes.partitions();
    String sentence = "the mean partition holds about " + ByteSizes.format(mean) + ".";
    if (mean < THROUGHOUT * limit) {
      return Optional.of(OUTLIERS + sentence);
    }
    Bounds largest = sizes.largestPartition();
    boolean alike = largest != null && 2 * mean > largest.atLeast();
    return mean > limit && alike ? Optional.of(COARSE + sentence) : Optional.empty();
  }
}
