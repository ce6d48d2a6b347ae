package dev.keywright.loader.generate;

import java.util.function.LongPredicate;

/**
 * Finds where a condition starts to hold, in steps that grow with the logarithm of the distance.
 */
final class Search {
  private Search() {}

  /**
   * The first number from {@code low} that meets the condition; {@code high} if none below does.
   */
  static long first(long low, long high, LongPredicate condition) {
    long from = low;
    long to = low;
    for (long step = 1; to < high && !condition.test(to); step *= 2) {
      from = to + 1;
      to = Math.min(high, to + step);
    }
    while (from < to) {
      long middle = (from + to) >>> 1;
      if (condition.test(middle)) {
        to = middle;
      } else {
        from = middle + 1;
      }
    }
    return Math.min(from, high);
  }
}
