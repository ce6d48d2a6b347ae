package dev.keywright.loader.rekey;

import dev.keywright.core.key.KeyCodec;
import dev.keywright.core.schema.Table;
import dev.keywright.modeler.rekey.Census;
import dev.keywright.modeler.size.SizeModel;
import dev.keywright.tally.SizeHistogram;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Comparator;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** Gathers what a table holds under its present key. One worker's own. */
final class CensusTaker {
  private static final int LARGEST_KEPT = 20;

  private record Kept(ByteBuffer key, long rows, long bytes, Census.@Nullable Period period) {}

  private final Table table;
  private final ColumnSizes sizes;
  private final SizeHistogram pageMillis = new SizeHistogram();
  private final Comparator<Kept> smallestFirst =
      Comparator.comparingLong(Kept::bytes).thenComparing(Kept::key);
  private final PriorityQueue<Kept> largest = new PriorityQueue<>(smallestFirst);
  private long staticOnly;
  private long earliest = Long.MAX_VALUE;
  private long latest = Long.MIN_VALUE;

  // The partition being read.
  private long rows;
  private double bytes;
  private long first = Long.MAX_VALUE;
  private long last = Long.MIN_VALUE;

  CensusTaker(Table table) {
    this.table = table;
    sizes = new ColumnSizes(table);
  }

  void row(SizeModel.Values row, double rowBytes, @Nullable Long millis) {
    sizes.add(row);
    rows++;
    bytes += rowBytes;
    if (millis != null) {
      first = Math.min(first, millis);
      last = Math.max(last, millis);
    }
  }

  void endPartition(ByteBuffer key, double overhead) {
    Census.Period period = first <= last ? new Census.Period(first, last) : null;
    if (period != null) {
      earliest = Math.min(earliest, first);
      latest = Math.max(latest, last);
      pageMillis.record((long) (period.length() * Math.min(1, (double) Census.PAGE / rows)));
    }
    long total = Math.round(bytes + overhead);
    if (rows == 0) {
      staticOnly++;
    } else if (largest.size() < LARGEST_KEPT || total > largest.element().bytes()) {
      ByteBuffer copy = ByteBuffer.allocate(key.remaining()).put(key.duplicate()).flip();
      keep(new Kept(copy, rows, total, period));
    }
    forgetPartition();
  }

  void forgetPartition() {
    rows = 0;
    bytes = 0;
    first = Long.MAX_VALUE;
    last = Long.MIN_VALUE;
  }

  void merge(CensusTaker other) {
    sizes.merge(other.sizes);
    pageMillis.merge(other.pageMillis);
    other.largest.forEach(this::keep);
    staticOnly += other.staticOnly;
    earliest = Math.min(earliest, other.earliest);
    latest = Math.max(latest, other.latest);
  }

  Census census() {
    KeyCodec codec = KeyCodec.of(table);
    boolean timed = earliest <= latest;
    return new Census(
        sizes.rows(),
        staticOnly,
        largest.stream()
            .sorted(smallestFirst.reversed())
            .map(k -> new Census.Partition(codec.decode(k.key()), k.rows(), k.bytes(), k.period()))
            .toList(),
        timed ? new Census.Period(earliest, latest) : null,
        timed ? Duration.ofMillis(Score.median(pageMillis)) : null,
        sizes.means(),
        sizes.optional());
  }

  private void keep(Kept partition) {
    largest.add(partition);
    if (largest.size() > LARGEST_KEPT) {
      largest.remove();
    }
  }
}
