package dev.keywright.core.unit;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A number as a user typed it, and the lower-case word after it. */
record Quantity(BigDecimal number, String unit) {
  private static final Pattern FORM =
      Pattern.compile("(\\d[\\d_,.]{0,40}(?:[eE]\\+?\\d{1,2})?)\\h*(\\p{Alpha}*)");
  private static final Pattern AMBIGUOUS = Pattern.compile("[1-9]\\d{0,2},\\d{3}");
  private static final Pattern GROUPED =
      Pattern.compile("\\d{1,3}((,\\d{3}){2,}|(,\\d{3})+\\.\\d+)");

  /** Splits the text. {@code expected} says what it should have been, for the error. */
  static Quantity parse(String text, String expected) {
    Matcher parts = FORM.matcher(text.strip());
    if (!parts.matches()) {
      throw unreadable(text, expected);
    }
    String digits = parts.group(1).replace("_", "");
    if (AMBIGUOUS.matcher(digits).matches()) {
      throw new IllegalArgumentException(
          "'%s' is ambiguous: write %s or %s"
              .formatted(text, digits.replace(",", ""), digits.replace(',', '.')));
    }
    String plain =
        GROUPED.matcher(digits).matches() ? digits.replace(",", "") : digits.replace(',', '.');
    try {
      return new Quantity(new BigDecimal(plain), parts.group(2).toLowerCase(Locale.ROOT));
    } catch (NumberFormatException _) {
      throw unreadable(text, expected);
    }
  }

  static IllegalArgumentException unreadable(String text, String expected) {
    return new IllegalArgumentException("'" + text + "' is not " + expected);
  }

  /** The number times a factor, to the nearest whole. */
  long times(long factor) {
    BigInteger product =
        number
            .multiply(BigDecimal.valueOf(factor))
            .setScale(0, RoundingMode.HALF_UP)
            .toBigInteger();
    if (product.bitLength() >= Long.SIZE) {
      throw new IllegalArgumentException(
          "'" + number.toPlainString() + " " + unit + "' is too large");
    }
    return product.longValue();
  }
}
