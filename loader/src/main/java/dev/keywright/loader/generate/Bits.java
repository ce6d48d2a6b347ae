package dev.keywright.loader.generate;

/** Random bits as a pure function, so that any row can be made again without the rows before it. */
final class Bits {
  private static final long GOLDEN = 0x9E37_79B9_7F4A_7C15L;

  private Bits() {}

  /** The n-th output of SplitMix64 from a seed. For one seed, no two n give the same bits. */
  static long of(long seed, long n) {
    long bits = seed + (n + 1) * GOLDEN;
    bits = (bits ^ bits >>> 30) * 0xBF58_476D_1CE4_E5B9L;
    bits = (bits ^ bits >>> 27) * 0x94D0_49BB_1331_11EBL;
    return bits ^ bits >>> 31;
  }

  /** A seed of its own for a name. */
  static long of(long seed, String name) {
    return of(seed, name.hashCode());
  }

  /** A number from 0 up to, but not including, 1. */
  static double fraction(long bits) {
    return (bits >>> 11) * 0x1p-53;
  }

  /** A number from 0 up to, but not including, a bound. */
  static long below(long bits, long bound) {
    return Math.floorMod(bits, bound);
  }
}
