package dev.keywright.tally;

/**
 * Partitions, bytes and rows in each range of a {@link RangeIndex}. Not thread-safe: give each
 * worker its own and {@link #merge} them. Tokens may come in any order; in token order, adding
 * needs no search.
 */
public final class RangeTotals {
  private final RangeIndex ranges;
  private final long[] partitions;
  private final long[] bytes;
  private final long[] rows;
  private int current;

  public RangeTotals(RangeIndex ranges) {
    this.ranges = ranges;
    this.partitions = new long[ranges.size()];
    this.bytes = new long[ranges.size()];
    this.rows = new long[ranges.size()];
  }

  /** Counts one partition in the range that holds its token. */
  public void add(long token, long partitionBytes, long partitionRows) {
    if (!ranges.contains(current, token)) {
      current = ranges.rangeOf(token);
    }
    partitions[current]++;
    bytes[current] += partitionBytes;
    rows[current] += partitionRows;
  }

  /** Adds everything that {@code other} has counted over the same ranges. */
  public void merge(RangeTotals other) {
    if (!ranges.equals(other.ranges)) {
      throw new IllegalArgumentException("totals over different ranges");
    }
    for (int range = 0; range < partitions.length; range++) {
      partitions[range] += other.partitions[range];
      bytes[range] += other.bytes[range];
      rows[range] += other.rows[range];
    }
  }

  public RangeIndex ranges() {
    return ranges;
  }

  public long partitions(int range) {
    return partitions[range];
  }

  public long bytes(int range) {
    return bytes[range];
  }

  public long rows(int range) {
    return rows[range];
  }
}
