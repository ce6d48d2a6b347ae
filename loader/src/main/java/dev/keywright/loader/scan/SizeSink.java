package dev.keywright.loader.scan;

import com.datastax.oss.driver.api.core.cql.Row;
import dev.keywright.modeler.size.SizeModel;
import dev.keywright.tally.LargestPartitions;
import dev.keywright.tally.SizeHistogram;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Adds up one worker's partitions, in memory that does not grow with them. */
final class SizeSink implements CountSink, SizeModel.Values {
  /** What one range of the ring holds. */
  static final class Totals {
    long partitions;
    long rows;
    long bytes;
    long mostBytes;

    void add(long morePartitions, long moreRows, long moreBytes, long largest) {
      partitions += morePartitions;
      rows += moreRows;
      bytes += moreBytes;
      mostBytes = Math.max(mostBytes, largest);
    }

    void add(Totals other) {
      add(other.partitions, other.rows, other.bytes, other.mostBytes);
    }
  }

  final LargestPartitions largest;
  final SizeHistogram histogram = new SizeHistogram();
  final Totals[] byRange;

  private final @Nullable RowSizer sizer;
  private @Nullable Row current;
  private long rows;
  private double rowBytes;

  /** Without a sizer it counts rows alone. */
  SizeSink(@Nullable RowSizer sizer, int ranges, int top) {
    this.sizer = sizer;
    largest = sizer == null ? LargestPartitions.byRows(top) : LargestPartitions.byBytes(top);
    byRange = new Totals[ranges];
    Arrays.setAll(byRange, _ -> new Totals());
  }

  @Override
  public void row(Row row) {
    current = row;
    rows(1);
  }

  @Override
  public void rows(long count) {
    rows += count;
    if (sizer != null) {
      rowBytes += count * sizer.model().row(this);
    }
  }

  @Override
  public void endPartition(ByteBuffer key, int range) {
    long bytes = 0;
    if (sizer != null) {
      bytes = Math.round(sizer.model().overhead(key.remaining(), this) + rowBytes);
      histogram.record(bytes);
    }
    byRange[range].add(1, rows, bytes, bytes);
    // Any fixed order of the keys breaks ties, and a hash code is cheaper than a token.
    largest.offer(key.hashCode(), key, bytes, rows);
    abandonPartition();
  }

  @Override
  public void abandonPartition() {
    current = null;
    rows = 0;
    rowBytes = 0;
  }

  @Override
  public @Nullable ByteBuffer get(int column) {
    return current == null || sizer == null ? null : current.getBytesUnsafe(sizer.position(column));
  }

  void merge(SizeSink other) {
    largest.merge(other.largest);
    histogram.merge(other.histogram);
    for (int range = 0; range < byRange.length; range++) {
      byRange[range].add(other.byRange[range]);
    }
  }
}
