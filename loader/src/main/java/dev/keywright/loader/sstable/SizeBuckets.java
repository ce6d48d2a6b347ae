package dev.keywright.loader.sstable;

import java.util.Arrays;

/**
 * Partitions counted by size in the buckets of an SSTable's statistics, whose edges rise by 20%.
 *
 * <p>Indexes carry no checksum. Counting an index's sizes again and comparing them with what
 * Cassandra counted as it wrote the data shows any lost entry, and any size that left its bucket.
 */
final class SizeBuckets {
  private static final int SMALL = 1024;

  /** Bucket i holds the sizes above edge i, up to edge i + 1. */
  private final long[] edges;

  /** The bucket of each small size, which spares a search where partitions are most numerous. */
  private final short[] bucketOfSmall;

  private final long[] counts;

  private SizeBuckets(long[] edges, short[] bucketOfSmall, long[] counts) {
    this.edges = edges;
    this.bucketOfSmall = bucketOfSmall;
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
    short[] bucketOfSmall = new short[SMALL];
    for (int size = 1, bucket = 0; size < SMALL; size++) {
      bucket += size > edges[bucket + 1] ? 1 : 0;
      bucketOfSmall[size] = (short) bucket;
    }
    return new SizeBuckets(edges, bucketOfSmall, counts);
  }

  /** The same buckets with nothing in them. */
  SizeBuckets emptyCopy() {
    return new SizeBuckets(edges, bucketOfSmall, new long[counts.length]);
  }

  /** Counts a size, which must be positive. */
  void add(long size) {
    if (size < SMALL) {
      counts[bucketOfSmall[(int) size]]++;
    } else {
      int found = Arrays.binarySearch(edges, size);
      counts[(found >= 0 ? found : -found - 1) - 1]++;
    }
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
