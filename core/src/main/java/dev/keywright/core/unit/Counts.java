package dev.keywright.core.unit;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** Plain numbers: counts, rates and shares. */
public final class Counts {
  private static final String EXPECTED = "a number such as 300, 5k or 2M";

  private Counts() {}

  /**
   * Reads {@code 300}, {@code 1,5k}, {@code 2M} or {@code 1B}, in any letter case.
   *
   * @throws IllegalArgumentException naming the cause
   */
  public static double parse(String text) {
    Quantity quantity = Quantity.parse(text, EXPECTED);
    int exponent =
        switch (quantity.unit()) {
          case "" -> 0;
          case "k", "thousand" -> 3;
          case "m", "million" -> 6;
          case "b", "g", "billion" -> 9;
          default -> throw Quantity.unreadable(text, EXPECTED);
        };
    return quantity.number().movePointRight(exponent).doubleValue();
  }

  /** {@code 1,234,567}; three significant digits below 100, as in {@code 0.0579}. */
  public static String format(double count) {
    if (!Double.isFinite(count)) {
      return Double.toString(count);
    }
    BigDecimal value = BigDecimal.valueOf(count);
    if (Math.abs(count) < 100) {
      return value.round(new MathContext(3)).stripTrailingZeros().toPlainString();
    }
    var digits = new StringBuilder(value.setScale(0, RoundingMode.HALF_UP).toPlainString());
    for (int at = digits.length() - 3; at > (count < 0 ? 1 : 0); at -= 3) {
      digits.insert(at, ',');
    }
    return digits.toString();
  }

  /** A count and its noun, with an s unless it is one: {@code 1 row}, {@code 1,200 rows}. */
  public static String of(double count, String noun) {
    String figure = format(count);
    return figure + " " + noun + (figure.equals("1") ? "" : "s");
  }

  /** A rate: {@code 1,500/s}. */
  public static String perSecond(double rate) {
    return format(rate) + "/s";
  }

  /** A share of one as a percentage: {@code 12.5%}. Only all is 100%. */
  public static String percent(double share) {
    return format(share < 1 ? Math.min(99.9, share * 100) : share * 100) + "%";
  }
}
