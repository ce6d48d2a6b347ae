package dev.keywright.loader.generate;

import dev.keywright.core.failure.InputException;
import dev.keywright.modeler.design.Design;
import dev.keywright.modeler.run.Scale;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Fills in the history and the keys that the user left open, so that a laptop is soon done. */
public final class DefaultScale {
  /** Small rows to write, beyond those of the largest keys that no scale makes smaller. */
  private static final long BUDGET = 2_000_000;

  private static final List<Long> KEYS = List.of(10_000L, 3000L, 1000L, 300L, 100L, 30L);
  private static final List<Duration> HISTORIES =
      List.of(
          Duration.ofDays(90),
          Duration.ofDays(30),
          Duration.ofDays(7),
          Duration.ofDays(1),
          Duration.ofHours(6),
          Duration.ofHours(1),
          Duration.ofMinutes(10),
          Duration.ofMinutes(1),
          Duration.ofSeconds(10));

  private DefaultScale() {}

  /** The longest history that fits with a few keys, then the most keys that fit with it. */
  public static Scale of(
      Design design, @Nullable Duration history, @Nullable Long keys, long seed, Instant end) {
    var census = new Census(design);
    List<Duration> histories = history == null ? HISTORIES : List.of(history);
    List<Long> counts = keys == null ? KEYS : List.of(keys);
    long fewest = counts.getLast();
    double limit = BUDGET + census.work(new Scale(Duration.ZERO, fewest, seed, end));
    for (Duration length : histories) {
      if (fits(census, new Scale(length, fewest, seed, end), limit)) {
        return counts.stream()
            .map(count -> new Scale(length, count, seed, end))
            .filter(scale -> fits(census, scale, limit))
            .findFirst()
            .orElseThrow();
      }
    }
    return new Scale(histories.getLast(), fewest, seed, end);
  }

  private static boolean fits(Census census, Scale scale, double limit) {
    try {
      return census.work(scale) <= limit;
    } catch (InputException tooManyToCount) {
      return false;
    }
  }
}
