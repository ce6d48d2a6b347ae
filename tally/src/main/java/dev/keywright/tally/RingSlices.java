package dev.keywright.tally;

/** The ring of Murmur3 tokens cut into equal slices, numbered from the lowest token up. */
public final class RingSlices {
  private static final int BITS = 6;

  /** The number of slices. */
  public static final int COUNT = 1 << BITS;

  private RingSlices() {}

  /** The slice that holds {@code token}. */
  public static int sliceOf(long token) {
    return (int) ((token ^ Long.MIN_VALUE) >>> (Long.SIZE - BITS));
  }

  /** The last token of a slice. */
  public static long end(int slice) {
    return Long.MIN_VALUE + ((slice + 1L) << (Long.SIZE - BITS)) - 1;
  }
}
