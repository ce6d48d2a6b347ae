package dev.keywright.tally;

import java.util.Arrays;

/**
 * Cuts the ring of Murmur3 tokens into numbered ranges. Immutable.
 *
 * <p>Range {@code i} is {@code (end(i - 1), end(i)]}. Range 0 wraps: it holds the tokens above the
 * last end and those up to the first. With ends {@code [-5, 7]}, tokens -5 and 8 are in range 0,
 * and -4 and 7 in range 1. A single end makes one range of the whole ring.
 */
public final class RangeIndex {
  private final long[] ends;

  /** Cuts the ring after each of {@code ends}, given in any order; repeats count once. */
  public RangeIndex(long... ends) {
    if (ends.length == 0) {
      throw new IllegalArgumentException("a ring needs at least one token");
    }
    this.ends = Arrays.stream(ends).sorted().distinct().toArray();
  }

  /** The number of ranges. */
  public int size() {
    return ends.length;
  }

  /** The token just before the range. */
  public long start(int range) {
    return ends[range == 0 ? ends.length - 1 : range - 1];
  }

  /** The last token of the range. */
  public long end(int range) {
    return ends[range];
  }

  /** The range that holds {@code token}. */
  public int rangeOf(long token) {
    int found = Arrays.binarySearch(ends, token);
    int next = found >= 0 ? found : -found - 1;
    return next == ends.length ? 0 : next;
  }

  /** Whether {@code range} holds {@code token}. */
  public boolean contains(int range, long token) {
    return range == 0
        ? token <= ends[0] || token > ends[ends.length - 1]
        : token <= ends[range] && token > ends[range - 1];
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof RangeIndex && Arrays.equals(ends, ((RangeIndex) other).ends);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(ends);
  }
}
