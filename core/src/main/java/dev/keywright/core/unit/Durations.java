package dev.keywright.core.unit;

import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** Lengths of time. A month is 30 days and a year 365. */
public final class Durations {
  private static final String EXPECTED = "a duration such as 30s, 10 minutes or 90d";

  private enum Unit {
    YEAR(31_536_000_000L, "y|yrs?"),
    MONTH(2_592_000_000L, "mo"),
    WEEK(604_800_000L, "w|wks?"),
    DAY(86_400_000L, "d"),
    HOUR(3_600_000L, "h|hrs?"),
    MINUTE(60_000L, "m|mins?"),
    SECOND(1_000L, "s|secs?"),
    MILLISECOND(1L, "ms");

    final long millis;
    final String spellings;

    Unit(long millis, String abbreviations) {
      this.millis = millis;
      spellings = abbreviations + "|" + noun() + "s?";
    }

    String noun() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private Durations() {}

  /**
   * Reads {@code 30s}, {@code 90d}, {@code 1,5 hours}, or a bare unit such as {@code day}.
   *
   * @throws IllegalArgumentException naming the cause
   */
  public static Duration parse(String text) {
    Quantity quantity =
        Quantity.parse(text.strip().matches("\\p{Alpha}+") ? "1" + text : text, EXPECTED);
    if (quantity.number().signum() == 0) {
      return Duration.ZERO;
    }
    for (Unit unit : Unit.values()) {
      if (quantity.unit().matches(unit.spellings)) {
        return Duration.ofMillis(quantity.times(unit.millis));
      }
    }
    throw Quantity.unreadable(text, EXPECTED);
  }

  /** The duration in seconds, with their fraction. */
  public static double seconds(Duration duration) {
    return duration.toSeconds() + duration.toNanosPart() / 1e9;
  }

  /** Three significant digits: {@code 90 days}, {@code 2.5 hours}, {@code 1.2 ms}. */
  public static String format(Duration duration) {
    double millis = duration.getSeconds() * 1e3 + duration.getNano() / 1e6;
    for (Unit unit : List.of(Unit.YEAR, Unit.DAY, Unit.HOUR, Unit.MINUTE, Unit.SECOND)) {
      if (millis == unit.millis || millis >= (unit == Unit.SECOND ? 1 : 2) * unit.millis) {
        return Counts.of(millis / unit.millis, unit.noun());
      }
    }
    return Counts.format(millis) + " ms";
  }
}
