package dev.keywright.tally;

import java.util.ArrayList;
import java.util.List;

/**
 * How many partitions have each size, in 15 KiB whatever their number. Not thread-safe: give each
 * worker its own and {@link #merge} them.
 *
 * <p>Sizes under 64 have a bucket each. Above that, every power of two is cut into 32 equal
 * buckets, so a bucket's bounds differ by at most 1/32 (3.1%). The edges are the same in every
 * instance, so histograms add up without loss, also when rebuilt from their {@link #buckets}.
 */
public final class SizeHistogram {
  private static final int PRECISION_BITS = 5;

  private final long[] counts = new long[indexOf(Long.MAX_VALUE) + 1];

  /** Counts one partition of {@code size}, which must not be negative. */
  public void record(long size) {
    record(size, 1);
  }

  /** Counts {@code partitions} partitions of {@code size}, which must not be negative. */
  public void record(long size, long partitions) {
    if (size < 0) {
      throw new IllegalArgumentException("negative size: " + size);
    }
    counts[indexOf(size)] += partitions;
  }

  /** Adds everything that {@code other} has counted. */
  public void merge(SizeHistogram other) {
    for (int i = 0; i < counts.length; i++) {
      counts[i] += other.counts[i];
    }
  }

  /** The buckets that hold something, smallest first. */
  public List<Bucket> buckets() {
    List<Bucket> buckets = new ArrayList<>();
    for (int i = 0; i < counts.length; i++) {
      if (counts[i] > 0) {
        int shift = Math.max(0, (i >> PRECISION_BITS) - 1);
        long atLeast = (long) (i - (shift << PRECISION_BITS)) << shift;
        buckets.add(new Bucket(atLeast, atLeast + ((1L << shift) - 1), counts[i]));
      }
    }
    return buckets;
  }

  private static int indexOf(long size) {
    int shift = Math.max(0, Long.SIZE - 1 - PRECISION_BITS - Long.numberOfLeadingZeros(size));
    return (shift << PRECISION_BITS) + (int) (size >>> shift);
  }

  /** The number of sizes between two bounds, both inclusive. */
  public static final class Bucket {
    private final long atLeast;
    private final long atMost;
    private final long count;

    private Bucket(long atLeast, long atMost, long count) {
      this.atLeast = atLeast;
      this.atMost = atMost;
      this.count = count;
    }

    public long atLeast() {
      return atLeast;
    }

    public long atMost() {
      return atMost;
    }

    public long count() {
      return count;
    }
  }
}
