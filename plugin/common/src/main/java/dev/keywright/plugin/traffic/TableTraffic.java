package dev.keywright.plugin.traffic;

import dev.keywright.tally.RangeIndex;
import dev.keywright.tally.RingSlices;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.cassandra.schema.TableMetadata;

/** One table's exact counts in one window, by token range and by frame of time. Thread-safe. */
public final class TableTraffic {
  private static final int COUNTERS = Counter.values().length;

  private final TableMetadata table;
  private final RangeIndex ranges;

  /** A range's counters lie side by side, so that a request touches one cache line. */
  private final AtomicLongArray byRange;

  private final AtomicLongArray writesByFrame;
  private final AtomicLongArray readsByFrame;

  /** With no frames, time is not recorded. */
  TableTraffic(TableMetadata table, RangeIndex ranges, int frames) {
    this.table = table;
    this.ranges = ranges;
    this.writesByFrame = new AtomicLongArray(frames * RingSlices.COUNT);
    this.readsByFrame = new AtomicLongArray(frames * RingSlices.COUNT);
    this.byRange = new AtomicLongArray(ranges.size() * COUNTERS);
  }

  static int rangeBytes(RangeIndex ranges) {
    return ranges.size() * COUNTERS * Long.BYTES;
  }

  static int frameBytes(int frames) {
    return 2 * frames * RingSlices.COUNT * Long.BYTES;
  }

  void add(KeyCount event, int frame) {
    int range = ranges.rangeOf(event.token());
    add(byRange, cell(Counter.WRITES, range), event.writes());
    add(byRange, cell(Counter.WRITTEN_BYTES, range), event.writtenBytes());
    add(byRange, cell(Counter.READS, range), event.reads());
    add(byRange, cell(Counter.REPLICA_READS, range), event.replicaReads());
    if (hasFrames()) {
      int cell = frame * RingSlices.COUNT + RingSlices.sliceOf(event.token());
      add(writesByFrame, cell, event.writes());
      add(readsByFrame, cell, event.reads());
    }
  }

  @SuppressWarnings("EnumOrdinal") // The cells never leave this object.
  private static int cell(Counter counter, int range) {
    return range * COUNTERS + counter.ordinal();
  }

  private static void add(AtomicLongArray counters, int index, long amount) {
    if (amount != 0) {
      counters.getAndAdd(index, amount);
    }
  }

  public TableMetadata table() {
    return table;
  }

  /** The ring's ranges; or the whole ring as one, if the window had no memory left for them. */
  public RangeIndex ranges() {
    return ranges;
  }

  public long count(Counter counter, int range) {
    return byRange.get(cell(counter, range));
  }

  public boolean tookRequests(int range) {
    return Arrays.stream(Counter.values()).anyMatch(counter -> count(counter, range) > 0);
  }

  public long total(Counter counter) {
    return IntStream.range(0, ranges.size()).mapToLong(range -> count(counter, range)).sum();
  }

  public boolean hasFrames() {
    return writesByFrame.length() > 0;
  }

  /** The writes of one frame in each of the {@link RingSlices}. */
  public List<Long> writesIn(int frame) {
    return slices(writesByFrame, frame);
  }

  /** The coordinated reads of one frame in each of the {@link RingSlices}. */
  public List<Long> readsIn(int frame) {
    return slices(readsByFrame, frame);
  }

  private static List<Long> slices(AtomicLongArray counters, int frame) {
    return IntStream.range(0, RingSlices.COUNT)
        .mapToObj(slice -> counters.get(frame * RingSlices.COUNT + slice))
        .collect(Collectors.toList());
  }
}
