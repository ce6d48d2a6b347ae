package dev.keywright.plugin.traffic;

import dev.keywright.tally.RangeIndex;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.cassandra.schema.TableId;
import org.apache.cassandra.schema.TableMetadata;
import org.jspecify.annotations.Nullable;

/**
 * The requests of one stretch of time. Each window counts for itself, so none disturbs another.
 *
 * <p>Counters by range and by frame are allotted to tables, as they turn up, from two fixed
 * budgets. A table that comes too late for them still gets exact totals and its hot partitions.
 */
public final class Window {
  private static final int FRAMES = 64;
  private static final int BUDGET_BYTES = 4 << 20;
  private static final RangeIndex WHOLE_RING = new RangeIndex(Long.MIN_VALUE);

  private final RangeIndex ring;
  private final Duration frame;
  private final long frameNanos;
  private final int listed;
  private final Instant startedAt = Instant.now();
  private final long startNanos = System.nanoTime();
  private final Supplier<Map<TableId, Long>> readCounts;
  private final Map<TableId, Long> localReadsBefore;

  private final KeySketch keys = new KeySketch();
  private final Map<TableId, TableTraffic> tables = new ConcurrentHashMap<>();
  private final AtomicLong rangeBudget = new AtomicLong(BUDGET_BYTES);
  private final AtomicLong frameBudget = new AtomicLong(BUDGET_BYTES);
  private final AtomicLong faults = new AtomicLong();

  private volatile @Nullable End end;

  /**
   * Starts a window.
   *
   * @param frame the step in which time is recorded; zero for not at all
   * @param listed how many of each table's most written, and most read, partitions to list
   */
  Window(RangeIndex ring, Supplier<Map<TableId, Long>> readCounts, Duration frame, int listed) {
    this.ring = ring;
    this.readCounts = readCounts;
    this.localReadsBefore = readCounts.get();
    this.frame = frame;
    this.frameNanos = frame.toNanos();
    this.listed = listed;
  }

  /** The shortest frame, in whole seconds, with which a window of this length fits. */
  static Duration frameFor(Duration planned) {
    return Duration.ofSeconds(1 + planned.toSeconds() / (FRAMES - 2));
  }

  void add(TableMetadata table, KeyCount event) {
    trafficOf(table).add(event, frameNanos == 0 ? 0 : frameAt(System.nanoTime() - startNanos));
    keys.add(event);
  }

  void countFault() {
    faults.incrementAndGet();
  }

  void stop() {
    end = new End(length(), localReads());
  }

  /** The time since the window ended; zero while it runs. */
  Duration stoppedFor() {
    Duration age = Duration.ofNanos(System.nanoTime() - startNanos);
    return running() ? Duration.ZERO : age.minus(length());
  }

  private TableTraffic trafficOf(TableMetadata table) {
    TableTraffic known = tables.get(table.id);
    return known != null ? known : tables.computeIfAbsent(table.id, id -> allot(table));
  }

  private TableTraffic allot(TableMetadata table) {
    boolean byRange = rangeBudget.addAndGet(-TableTraffic.rangeBytes(ring)) >= 0;
    boolean byFrame =
        frameNanos > 0 && frameBudget.addAndGet(-TableTraffic.frameBytes(FRAMES)) >= 0;
    return new TableTraffic(table, byRange ? ring : WHOLE_RING, byFrame ? FRAMES : 0);
  }

  /** The last frame takes whatever time is left over. */
  private int frameAt(long nanos) {
    return (int) Math.min(FRAMES - 1, nanos / frameNanos);
  }

  public Instant startedAt() {
    return startedAt;
  }

  public boolean running() {
    return end == null;
  }

  public Duration length() {
    End ended = end;
    return ended != null ? ended.length : Duration.ofNanos(System.nanoTime() - startNanos);
  }

  /** How often counting failed. If it did, every count may be too low. */
  public long faults() {
    return faults.get();
  }

  public Duration frame() {
    return frame;
  }

  /** The number of frames that have begun. */
  public int frames() {
    return frameNanos == 0 ? 0 : frameAt(length().toNanos()) + 1;
  }

  /** The tables that took a request. */
  public Collection<TableTraffic> tables() {
    localReads().keySet().forEach(id -> LocalState.userTable(id).ifPresent(this::trafficOf));
    return tables.values();
  }

  /** Cassandra's own count of reads as a replica, which includes those that found nothing. */
  public Map<TableId, Long> localReads() {
    End ended = end;
    if (ended != null) {
      return ended.localReads;
    }
    Map<TableId, Long> reads = new HashMap<>(readCounts.get());
    reads.replaceAll((id, now) -> now - localReadsBefore.getOrDefault(id, 0L));
    reads.values().removeIf(count -> count == 0);
    return reads;
  }

  /** The hot partitions of any table, all as of this call. */
  public Function<TableId, HotKeys> hotKeys() {
    KeySketch.Snapshot snapshot = keys.snapshot();
    Map<TableId, List<KeyCount>> byTable =
        snapshot.counts.stream().collect(Collectors.groupingBy(KeyCount::table));
    return table -> new HotKeys(byTable.getOrDefault(table, List.of()), snapshot.floor, listed);
  }

  private static final class End {
    final Duration length;
    final Map<TableId, Long> localReads;

    End(Duration length, Map<TableId, Long> localReads) {
      this.length = length;
      this.localReads = localReads;
    }
  }
}
