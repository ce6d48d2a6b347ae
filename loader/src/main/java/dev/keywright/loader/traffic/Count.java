package dev.keywright.loader.traffic;

import java.util.Collection;
import java.util.Comparator;

/** A number of requests, and the most by which it may differ from the truth. */
record Count(long value, long error) {
  static final Count NONE = new Count(0, 0);

  Count plus(Count other) {
    return new Count(value + other.value, error + other.error);
  }

  Count times(double factor) {
    return new Count(Math.round(value * factor), (long) Math.ceil(error * factor));
  }

  /** A count that can only be too low, by {@code error} at most and never past {@code total}. */
  static Count within(long value, long error, long total) {
    return new Count(value, Math.max(0, Math.min(error, total - value)));
  }

  /**
   * The best of several replicas' counts of the same writes. A replica that certainly saw fewer
   * than another has missed some; of the others, the most precise is taken.
   */
  static Count best(Collection<Count> counts) {
    long certain = counts.stream().mapToLong(c -> c.value - c.error).max().orElse(0);
    return counts.stream()
        .filter(c -> c.value + c.error >= certain)
        .min(Comparator.comparingLong(Count::error).thenComparingLong(c -> -c.value))
        .orElse(NONE);
  }
}
