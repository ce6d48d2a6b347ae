package dev.keywright.loader.sstable;

import java.util.List;
import java.util.stream.LongStream;

/** The partitions whose {@linkplain IndexEntry rank} lies between two values, both included. */
record Slice(long first, long last) {
  /**
   * Cuts all ranks into equal slices.
   *
   * @param count a power of two up to 256, so that a rank's first byte tells its slice
   */
  static List<Slice> equal(int count) {
    long width = (Long.MIN_VALUE >>> Integer.numberOfTrailingZeros(count)) << 1;
    return LongStream.range(0, count)
        .map(index -> Long.MIN_VALUE + index * width)
        .mapToObj(first -> new Slice(first, first + width - 1))
        .toList();
  }
}
