package dev.keywright.modeler.reader;

import dev.keywright.core.unit.ByteSizes;
import dev.keywright.core.unit.Counts;
import dev.keywright.core.unit.Durations;
import dev.keywright.modeler.size.MeanSize;
import dev.keywright.modeler.workload.Amount;
import java.time.Duration;
import java.util.Locale;

/** Parsers of a workload's figures. Each throws IllegalArgumentException naming the cause. */
final class Figures {
  private static final double LARGEST = 1e15;
  private static final double SMALLEST = 1e-12;
  private static final Duration LONGEST = Duration.ofDays(7300);
  private static final int LONGEST_TEXT = 100;

  private Figures() {}

  /** {@code 5k/day}, {@code 20 rows per hour} or {@code 1/10s}, as a number each second. */
  static double rate(String text) {
    String[] parts = plain(text).split("/| per ", -1);
    if (parts.length != 2) {
      throw new IllegalArgumentException("'" + text + "' is not a rate such as 50/s or 5k/day");
    }
    return sensible(text, rows(parts[0]) * 1000 / duration(parts[1]).toMillis());
  }

  /** A rate, or a count such as {@code 300 rows}. */
  static Amount amount(String text) {
    String plain = plain(text);
    if (plain.contains("/") || plain.contains(" per ")) {
      return new Amount.Rate(rate(text));
    } else if (plain.endsWith("row") || plain.endsWith("rows")) {
      return new Amount.Rows(sensible(text, rows(plain)));
    }
    throw new IllegalArgumentException(
        "'" + text + "' must be a rate, such as 5k/day, or a count, such as 300 rows");
  }

  /** A count of at least one, such as {@code 2M}. */
  static double count(String text) {
    double count = sensible(text, Counts.parse(text));
    if (count < 1) {
      throw new IllegalArgumentException("'" + text + "' must be at least 1");
    }
    return count;
  }

  /** A whole number from 1 to {@code most}. */
  static int whole(String text, int most) {
    double number = Counts.parse(text);
    if (number < 1 || number > most || number != Math.rint(number)) {
      throw new IllegalArgumentException(
          "'" + text + "' must be a whole number from 1 to " + Counts.format(most));
    }
    return (int) number;
  }

  /** A length of time from a millisecond to 20 years, which is Cassandra's longest TTL. */
  static Duration duration(String text) {
    Duration duration = Durations.parse(text);
    if (duration.isZero() || duration.compareTo(LONGEST) > 0) {
      throw new IllegalArgumentException("'" + text + "' must be above zero and at most 20 years");
    }
    return duration;
  }

  /** {@code 200 B}, {@code 5 items} or {@code 5 items of 20 B}. */
  static MeanSize size(String text) {
    String[] parts = plain(text).split("items?( of)?", -1);
    if (parts.length == 1) {
      return new MeanSize((double) ByteSizes.parse(text), null);
    }
    Double bytes = parts[1].isBlank() ? null : (Double) (double) ByteSizes.parse(parts[1]);
    return new MeanSize(bytes, sensible(text, Counts.parse(parts[0])));
  }

  private static double rows(String text) {
    return Counts.parse(text.strip().replaceFirst(" ?rows?$", ""));
  }

  private static String plain(String text) {
    if (text.length() > LONGEST_TEXT) {
      throw new IllegalArgumentException("the value is too long to be a figure");
    }
    return text.toLowerCase(Locale.ROOT).replaceAll("\\h+", " ");
  }

  private static double sensible(String text, double number) {
    if (number < SMALLEST || number > LARGEST) {
      throw new IllegalArgumentException("'" + text + "' must be above zero and at most 1e15");
    }
    return number;
  }
}
