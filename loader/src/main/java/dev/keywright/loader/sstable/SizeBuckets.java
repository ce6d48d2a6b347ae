package dev.keywright.loader.sstable;

import java.util.Arrays;

/**
 * Partitions counted by size in the buckets of an SSTable's statistics, whose edges rise by 20%.
 *
 * <p>Indexes carry no checksum. Counting an index's sizes again and comparing them with what
 * Cassandra counted as it wrote the data shows any lost entry, and any size that left its bucket.
 */
final class SizeBuckets {
  /** Bucket i holds the sizes above edge i, up to edge i + 1. */
  private final long[] edges;

  private final long[] counts;
  private int latest;

  private SizeBuckets(long[] edges, long[] counts) {
    this.edges = edges;
    this.counts = counts;
  }

  static SizeBuckets read(Component file, ComponentReader in) {
    int buckets = in.readInt();
    if (buckets < 2 || buckets > 1000) {
      throw file.damaged("its histogram has " + buckets + " buckets");
    }
    long[] edges = new long[buckets + 1];
    long[] counts = new long[buckets];
    for (int i = 0; i < buckets; i++) {
      edges[i] = in.readLong();
      counts[i] = in.readLong();
    }
    edges[0] = 0;
    edges[buckets] = Long.MAX_VALUE;
    return new SizeBuckets(edges, counts);
  }

  /** The same buckets with nothing in them. */
  SizeBuckets emptyCopy() {
    return new SizeBuckets(edges, new long[counts.length]);
  }

  /** Counts a size, which must be positive. */
  void add(long size) {
    if (size <= edges[latest] || size > edges[latest + 1]) {
      int found = Arrays.binarySearch(edges, size);
      latest = (found >= 0 ? found : -found - 1) - 1;
    }
    counts[latest]++;
  }

  void addAll(SizeBuckets other) {
    for (int i = 0; i < counts.length; i++) {
      counts[i] += other.counts[i];
    }
  }

  long total() {
    return Arrays.stream(counts).sum();
  }

  boolean sameCounts(SizeBuckets other) {
    return Arrays.equals(counts, other.counts);
  }
}
