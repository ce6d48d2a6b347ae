package dev.keywright.core.unit;

import java.util.List;

/** Sizes in bytes. */
public final class ByteSizes {
  private static final String EXPECTED = "a size such as 200 B or 100 MiB";
  private static final List<String> UNITS = List.of("B", "KiB", "MiB", "GiB", "TiB", "PiB");

  private ByteSizes() {}

  /**
   * Reads {@code 200 B}, {@code 100MiB} or {@code 1,5 kB}. A kB is 1000 bytes and a KiB 1024.
   *
   * @throws IllegalArgumentException naming the cause
   */
  public static long parse(String text) {
    Quantity quantity = Quantity.parse(text, EXPECTED);
    return quantity.times(
        switch (quantity.unit()) {
          case "", "b", "byte", "bytes" -> 1L;
          case "kb" -> 1_000L;
          case "mb" -> 1_000_000L;
          case "gb" -> 1_000_000_000L;
          case "tb" -> 1_000_000_000_000L;
          case "kib" -> 1L << 10;
          case "mib" -> 1L << 20;
          case "gib" -> 1L << 30;
          case "tib" -> 1L << 40;
          default -> throw Quantity.unreadable(text, EXPECTED);
        });
  }

  /** Three significant digits in binary units: {@code 38.2 MiB}. */
  public static String format(double bytes) {
    int unit = 0;
    double scaled = bytes;
    while (Math.abs(scaled) >= 1023.5 && unit < UNITS.size() - 1) {
      scaled /= 1024;
      unit++;
    }
    return Counts.format(scaled) + " " + UNITS.get(unit);
  }
}
