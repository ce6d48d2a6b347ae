package dev.keywright.reports.finding;

import dev.keywright.core.finding.Limits;
import dev.keywright.core.finding.Severity;
import dev.keywright.core.measurement.Traffic;
import dev.keywright.core.unit.Durations;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Decides which keys of a table are hot for one operation.
 *
 * <p>A key is judged on its count less its error, and needs both a rate and a share. Over the
 * limit, it is hot if it takes 1% of the requests and three times what the typical key may have
 * taken. From a tenth of the limit, it is worth a warning if it takes a fifth of the requests and
 * is not one of several salted parts. A key with most of the requests needs no typical key to
 * compare with. Without a window, counts are read as if from nodetool's default of ten seconds, and
 * give a warning at most.
 */
record Heat(Traffic traffic, Operation operation, Limits limits) {
  static final double WARM_PART_OF_LIMIT = 0.1;
  private static final double ASSUMED_SECONDS = 10;
  private static final double HOT_SHARE = 0.01;
  private static final double WARM_SHARE = 0.2;
  private static final double DOMINANT_SHARE = 0.6;
  private static final int LEAD = 3;
  private static final int DEVIATIONS = 5;

  /** A hot key, with the least share of the requests that it took. */
  record Key(Traffic.Partition partition, Severity severity, long count, double share) {}

  boolean timed() {
    return traffic.window() != null && !traffic.window().isZero();
  }

  double seconds() {
    Duration window = traffic.window();
    return window == null || window.isZero() ? ASSUMED_SECONDS : Durations.seconds(window);
  }

  @Nullable Long total() {
    return operation.of(traffic.writes(), traffic.reads());
  }

  /** The requests of all the keys that the measurement names. */
  long listed() {
    return traffic.hottest().stream().mapToLong(operation::of).sum();
  }

  /** The hot keys, the busiest first. */
  List<Key> keys() {
    double total = Math.max(listed(), Objects.requireNonNullElse(total(), 0L));
    long typical = typical();
    List<Key> keys = new ArrayList<>();
    for (Traffic.Partition partition : traffic.hottest()) {
      long sure = operation.of(partition) - partition.error();
      double share = sure / total;
      if (sure <= 0 || (share < DOMINANT_SHARE && sure < (double) LEAD * typical)) {
        continue;
      }
      if (timed() && overLimit(partition) && share >= HOT_SHARE) {
        keys.add(new Key(partition, Severity.ERROR, operation.of(partition), share));
      } else if (sure / seconds() >= WARM_PART_OF_LIMIT * operation.limit(limits)
          && share >= WARM_SHARE
          && !salted(partition)) {
        keys.add(new Key(partition, Severity.WARNING, operation.of(partition), share));
      }
    }
    keys.sort(Comparator.comparingLong(Key::count).reversed());
    return keys;
  }

  boolean overLimit(Traffic.Partition partition) {
    return (operation.of(partition) - partition.error()) / seconds() > operation.limit(limits);
  }

  /**
   * How far hashing alone may lift a range or node above the requests expected of it. No unlisted
   * key is busier than the least listed one, which bounds the standard deviation.
   */
  double chance(double expected) {
    return DEVIATIONS * (Math.sqrt(expected * leastListed()) + leastListed());
  }

  private long leastListed() {
    return traffic.hottest().stream()
        .mapToLong(operation::of)
        .filter(count -> count > 0)
        .min()
        .orElse(0);
  }

  /** The most that the typical key took: the median, or else the least of the listed keys. */
  private long typical() {
    long least = leastListed();
    return Math.min(least, Objects.requireNonNullElse(traffic.medianPartition(), least));
  }

  /** Whether a key about as busy differs from this one only in one small number. */
  private boolean salted(Traffic.Partition partition) {
    List<String> key = partition.key().literals();
    return key.size() > 1
        && traffic.hottest().stream()
            .filter(other -> 2 * operation.of(other) >= operation.of(partition))
            .anyMatch(other -> differInSalt(key, other.key().literals()));
  }

  private static boolean differInSalt(List<String> one, List<String> other) {
    int[] differing =
        IntStream.range(0, Math.min(one.size(), other.size()))
            .filter(i -> !one.get(i).equals(other.get(i)))
            .toArray();
    return differing.length == 1 && one.get(differing[0]).matches("\\d{1,4}");
  }
}
