package dev.keywright.loader.live;

import dev.keywright.core.key.KeyCodec;
import dev.keywright.core.measurement.Certainty;
import dev.keywright.core.measurement.Coverage;
import dev.keywright.core.measurement.Source;
import dev.keywright.core.measurement.Traffic;
import dev.keywright.core.ring.Node;
import dev.keywright.core.ring.Ring;
import dev.keywright.core.ring.TokenRange;
import dev.keywright.core.schema.Table;
import dev.keywright.loader.executor.Sender;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/**
 * The statements that one table took, by partition and by token range. Thread-safe.
 *
 * <p>Ranges are counted exactly. Partitions are too until there are more than the capacity; then
 * the quieter half is forgotten. A partition met after that may have been forgotten before, so its
 * count may be short by up to the highest count forgotten so far: its stated error.
 */
final class TableTally {
  private final Table table;
  private final Ring ring;
  private final int capacity;
  private final long[] writes;
  private final long[] reads;
  private final Map<ByteBuffer, Partition> partitions = new HashMap<>();
  private final Histogram forgottenCounts = new Histogram(3);
  private final Histogram forgottenMeans = new Histogram(2);
  private long error;

  private static final class Partition {
    final int range;
    final long error;
    long writes;
    long reads;
    long timeouts;
    long nanos;
    long longest;

    Partition(int range, long error) {
      this.range = range;
      this.error = error;
    }

    long count() {
      return writes + reads;
    }
  }

  TableTally(Table table, Ring ring, int ranges, int capacity) {
    this.table = table;
    this.ring = ring;
    this.capacity = capacity;
    writes = new long[ranges];
    reads = new long[ranges];
  }

  synchronized void record(ByteBuffer key, Sender.Access access, long nanos, boolean timedOut) {
    Partition partition = partitions.get(key);
    if (partition == null) {
      if (partitions.size() >= capacity) {
        forgetQuieterHalf();
      }
      partition = new Partition(ring.indexOf(ring.partitioner().token(key)), error);
      // A copy, as the key may be a slice of a whole response.
      partitions.put(ByteBuffer.allocate(key.remaining()).put(key.duplicate()).flip(), partition);
    }
    if (access == Sender.Access.WRITE) {
      partition.writes++;
      writes[partition.range]++;
    } else {
      partition.reads++;
      reads[partition.range]++;
    }
    partition.timeouts += timedOut ? 1 : 0;
    partition.nanos += nanos;
    partition.longest = Math.max(partition.longest, nanos);
  }

  /** The median of the partitions' mean latencies; empty if the table took nothing. */
  synchronized Optional<Duration> medianLatency() {
    Histogram means = forgottenMeans.copy();
    partitions
        .values()
        .forEach(partition -> means.recordValue(partition.nanos / partition.count()));
    return Optional.ofNullable(median(means)).map(Duration::ofNanos);
  }

  synchronized Traffic traffic(Duration window, List<List<Node>> replicas, int top) {
    Histogram counts = forgottenCounts.copy();
    partitions.values().forEach(partition -> counts.recordValue(partition.count()));
    List<TokenRange> ranges = ring.ranges();
    List<Traffic.OfRange> byRange = new ArrayList<>();
    for (int i = 0; i < ranges.size(); i++) {
      List<String> addresses = replicas.get(i).stream().map(Node::address).toList();
      byRange.add(new Traffic.OfRange(ranges.get(i), addresses, writes[i], reads[i], null));
    }
    return new Traffic(
        Source.CLIENT,
        "The statements that the load sent and had an answer to, failures included."
            + (error == 0 ? "" : " Quiet partitions were forgotten, so the median may be too low."),
        error == 0 ? Certainty.EXACT : Certainty.ESTIMATE,
        Coverage.COMPLETE,
        window,
        LongStream.of(writes).sum(),
        LongStream.of(reads).sum(),
        median(counts),
        hottest(top),
        byRange,
        ring.nodes().stream().map(node -> onNode(node, replicas)).toList(),
        null);
  }

  /** A write reaches every replica. Which of several replicas serve a read, a client cannot see. */
  private Traffic.OfNode onNode(Node node, List<List<Node>> replicas) {
    int[] held =
        IntStream.range(0, writes.length)
            .filter(i -> replicas.get(i).stream().anyMatch(n -> n.address().equals(node.address())))
            .toArray();
    boolean readsKnown =
        IntStream.of(held).allMatch(i -> reads[i] == 0 || replicas.get(i).size() == 1);
    return new Traffic.OfNode(
        node.address(),
        IntStream.of(held).mapToLong(i -> writes[i]).sum(),
        readsKnown ? (Long) IntStream.of(held).mapToLong(i -> reads[i]).sum() : null);
  }

  private List<Traffic.Partition> hottest(int top) {
    KeyCodec codec = KeyCodec.of(table);
    return partitions.entrySet().stream()
        .sorted(
            Comparator.comparingLong((Map.Entry<ByteBuffer, Partition> e) -> -e.getValue().count())
                .thenComparing(Map.Entry::getKey))
        .limit(top)
        .map(entry -> describe(codec, entry.getKey(), entry.getValue()))
        .toList();
  }

  private Traffic.Partition describe(KeyCodec codec, ByteBuffer key, Partition partition) {
    return new Traffic.Partition(
        codec.decode(key),
        ring.partitioner().token(key),
        partition.writes,
        partition.reads,
        partition.error,
        new Traffic.Latency(
            Duration.ofNanos(partition.nanos / partition.count()),
            Duration.ofNanos(partition.longest),
            partition.timeouts));
  }

  private void forgetQuieterHalf() {
    long[] counts =
        partitions.values().stream().mapToLong(p -> p.count() + p.error).sorted().toArray();
    long cut = counts[counts.length / 2];
    partitions
        .values()
        .removeIf(partition -> {
          boolean quiet = partition.count() + partition.error <= cut;
          if (quiet) {
            forgottenCounts.recordValue(partition.count());
            forgottenMeans.recordValue(partition.nanos / partition.count());
          }
          return quiet;
        });
    error = Math.max(error, cut);
  }

  private static @Nullable Long median(Histogram values) {
    return values.getTotalCount() == 0 ? null : (Long) values.getValueAtPercentile(50);
  }
}
