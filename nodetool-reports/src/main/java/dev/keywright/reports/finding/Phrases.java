package dev.keywright.reports.finding;

import dev.keywright.core.measurement.Bounds;
import dev.keywright.core.unit.ByteSizes;
import dev.keywright.core.unit.Counts;
import java.util.List;

/** Wording that the rules and the views share. */
public final class Phrases {
  private Phrases() {}

  /** {@code a, b and c}, or {@code a, b and 7 more} past the most to show. */
  public static String list(List<String> names, int most) {
    if (names.size() < 2) {
      return String.join("", names);
    }
    int shown = Math.min(most, names.size() - 1);
    int rest = names.size() - shown;
    return String.join(", ", names.subList(0, shown))
        + " and "
        + (rest == 1 ? names.get(shown) : Counts.format(rest) + " more");
  }

  /** {@code 86 MiB to 103 MiB}, {@code at least 180 MiB} or {@code 356 MiB}. */
  public static String size(Bounds bounds) {
    String low = ByteSizes.format(bounds.atLeast());
    if (bounds.atMost() == null) {
      return "at least " + low;
    }
    String high = ByteSizes.format(bounds.atMost());
    return low.equals(high) ? low : low + " to " + high;
  }
}
