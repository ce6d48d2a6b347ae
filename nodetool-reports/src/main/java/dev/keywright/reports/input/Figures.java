package dev.keywright.reports.input;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Numbers as Cassandra prints them, which is not as users type them: a KB is 1024 bytes, digits are
 * never grouped, and the decimal mark is that of the node's locale. Null is unknown.
 */
final class Figures {
  /** A size, or the question mark that stands for an unknown load. */
  static final String LOAD = "\\?|-?[\\d.,]+(?:\\s?[A-Za-z]{1,5})?";

  static final String OWNERSHIP = "\\?|[\\d.,]+\\s?%";

  private static final long MAX_CREDIBLE = 1L << 48;
  private static final Set<String> UNKNOWN =
      Set.of("", "?", "nan", ".nan", "-nan", "null", "n/a", "infinity");
  private static final Pattern NUMBER =
      Pattern.compile("(-?\\d{1,20}(?:[.,]\\d{1,20})?(?:[eE][-+]?\\d{1,2})?)\\s*([A-Za-z%]{0,5})");
  private static final Pattern UNIT = Pattern.compile("(?i)([kmgtp])i?b");

  private Figures() {}

  /** A whole number; the -1 of older nodes is unknown. */
  static @Nullable Long count(String text) {
    if (isUnknown(text)) {
      return null;
    }
    try {
      long count =
          Long.parseLong(text.endsWith(".0") ? text.substring(0, text.length() - 2) : text);
      return count < 0 ? null : count;
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException("expected a whole number, in digits only", e);
    }
  }

  /** A whole number about one partition, which must be there. */
  static long required(String text) {
    Long count = count(text);
    if (count == null) {
      throw new IllegalArgumentException("a number is missing");
    }
    if (count > MAX_CREDIBLE) {
      throw new IllegalArgumentException("a number is too large to be true");
    }
    return count;
  }

  static @Nullable Double decimal(String text) {
    if (isUnknown(text)) {
      return null;
    }
    double value = value(parts(text)).doubleValue();
    return value < 0 ? null : value;
  }

  /** {@code 66.7%} as a share of one. */
  static @Nullable Double share(String text) {
    Double percent = decimal(text);
    return percent == null
        ? null
        : Math.min(1, BigDecimal.valueOf(percent).movePointLeft(2).doubleValue());
  }

  /** {@code 1200}, {@code 1200 bytes}, {@code 111.09 KB} or {@code 5,870MiB}, rounded down. */
  static @Nullable Long bytes(String text) {
    if (text.isEmpty() || !Character.isLetter(text.charAt(text.length() - 1)) || isUnknown(text)) {
      return count(text);
    }
    Matcher parts = parts(text);
    Matcher unit = UNIT.matcher(parts.group(2));
    if (!unit.matches() && !parts.group(2).matches("(?i)b|bytes?")) {
      throw new IllegalArgumentException("expected a size in bytes, KiB, MiB, GiB or TiB");
    }
    int power = unit.matches() ? 1 + "kmgtp".indexOf(unit.group(1).toLowerCase(Locale.ROOT)) : 0;
    BigInteger bytes = value(parts).multiply(BigDecimal.valueOf(1L << (10 * power))).toBigInteger();
    if (bytes.bitLength() >= Long.SIZE) {
      throw new IllegalArgumentException("a size is too large to be true");
    }
    return bytes.signum() < 0 ? null : bytes.longValue();
  }

  /** Zero is how nodetool says that there were no SSTables to look at. */
  static @Nullable Long unlessZero(@Nullable Long figure) {
    return figure == null || figure == 0 ? null : figure;
  }

  private static boolean isUnknown(String text) {
    return UNKNOWN.contains(text.toLowerCase(Locale.ROOT));
  }

  private static Matcher parts(String text) {
    Matcher parts = NUMBER.matcher(text);
    if (!parts.matches()) {
      throw new IllegalArgumentException("expected a number, without thousands separators");
    }
    return parts;
  }

  private static BigDecimal value(Matcher parts) {
    return new BigDecimal(parts.group(1).replace(',', '.'));
  }
}
