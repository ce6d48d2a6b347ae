package dev.keywright.tally;

import java.nio.ByteBuffer;

/**
 * Everything that a walk over a table's partitions keeps: the largest, a histogram and totals by
 * range. Not thread-safe: give each worker its own and {@link #merge} them.
 *
 * <p>Add each partition once, whole. Pass 0 for a figure that the source cannot know; the caller
 * knows which that is and must report it as unknown.
 */
public final class SizeTally {
  private final LargestPartitions largest;
  private final SizeHistogram histogram = new SizeHistogram();
  private final RangeTotals totals;

  private SizeTally(RangeIndex ranges, LargestPartitions largest) {
    this.largest = largest;
    this.totals = new RangeTotals(ranges);
  }

  /** Ranks the {@code top} partitions, and fills the histogram, by bytes. */
  public static SizeTally byBytes(RangeIndex ranges, int top) {
    return new SizeTally(ranges, LargestPartitions.byBytes(top));
  }

  /** Counts a partition. The key is copied only if the partition is among the largest so far. */
  public void add(long token, ByteBuffer key, long bytes, long rows) {
    count(token, bytes, rows);
    largest.offer(token, key, bytes, rows);
  }

  /**
   * Counts a partition whose key is costly to get. The caller then offers it to {@link #largest} if
   * it {@linkplain LargestPartitions#qualifies qualifies}.
   */
  public void count(long token, long bytes, long rows) {
    histogram.record(bytes);
    totals.add(token, bytes, rows);
  }

  /** Adds what {@code other} has counted from other partitions of the same table. */
  public void merge(SizeTally other) {
    largest.merge(other.largest);
    histogram.merge(other.histogram);
    totals.merge(other.totals);
  }

  public LargestPartitions largest() {
    return largest;
  }

  public SizeHistogram histogram() {
    return histogram;
  }

  public RangeTotals totals() {
    return totals;
  }
}
