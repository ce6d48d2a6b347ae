package dev.keywright.plugin.traffic;

import dev.keywright.tally.RangeIndex;
import dev.keywright.tally.RingSlices;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.cassandra.schema.TableMetadata;

/** One table's exact counts in one window, by token range and by frame of time. Thread-safe. */
public final class TableTraffic {
  private final TableMetadata table;
  private final RangeIndex ranges;
  private final Map<Counter, AtomicLongArray> byRange = new EnumMap<>(Counter.class);
  private final AtomicLongArray writesByFrame;
  private final AtomicLongArray readsByFrame;

  /** With no frames, time is not recorded. */
  TableTraffic(TableMetadata table, RangeIndex ranges, int frames) {
    this.table = table;
    this.ranges = ranges;
    this.writesByFrame = new AtomicLongArray(frames * RingSlices.COUNT);
    this.readsByFrame = new AtomicLongArray(frames * RingSlices.COUNT);
    for (Counter counter : Counter.values()) {
      byRange.put(counter, new AtomicLongArray(ranges.size()));
    }
  }

  static int rangeBytes(RangeIndex ranges) {
    return ranges.size() * Counter.values().length * Long.BYTES;
  }

  static int frameBytes(int frames) {
    return 2 * frames * RingSlices.COUNT * Long.BYTES;
  }

  void add(KeyCount event, int frame) {
    int range = ranges.rangeOf(event.token());
    add(byRange(Counter.WRITES), range, event.writes());
    add(byRange(Counter.WRITTEN_BYTES), range, event.writtenBytes());
    add(byRange(Counter.READS), range, event.reads());
    add(byRange(Counter.REPLICA_READS), range, event.replicaReads());
    if (hasFrames()) {
      int cell = frame * RingSlices.COUNT + RingSlices.sliceOf(event.token());
      add(writesByFrame, cell, event.writes());
      add(readsByFrame, cell, event.reads());
    }
  }

  private AtomicLongArray byRange(Counter counter) {
    return Objects.requireNonNull(byRange.get(counter));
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
    return byRange(counter).get(range);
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
