package dev.keywright.loader.plugin;

import static java.util.Objects.requireNonNull;

import com.datastax.oss.driver.api.core.cql.Row;
import dev.keywright.core.key.KeyCodec;
import dev.keywright.core.measurement.Bounds;
import dev.keywright.core.measurement.Certainty;
import dev.keywright.core.measurement.Coverage;
import dev.keywright.core.measurement.Sizes;
import dev.keywright.core.measurement.Source;
import dev.keywright.core.ring.Node;
import dev.keywright.core.ring.Partitioner;
import dev.keywright.core.ring.Ring;
import dev.keywright.core.ring.Token;
import dev.keywright.core.ring.TokenRange;
import dev.keywright.core.schema.Table;
import dev.keywright.tally.SizeHistogram;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The finished sizing jobs of some nodes, which together cover the ring once. */
record JobResults(Ring ring, List<List<Node>> replicas, List<Row> rows) {
  Sizes sizes(Table table, int top) {
    boolean deletions = rows.stream().anyMatch(row -> row.getBoolean("may_hold_deletions"));
    boolean overwrites = rows.stream().anyMatch(row -> row.getLong("split_partitions") > 0);
    boolean replicated = replicas.stream().anyMatch(nodes -> nodes.size() > 1);
    List<Sizes.OfRange> ranges = ranges();
    List<Sizes.Partition> largest = largest(KeyCodec.of(table));
    return new Sizes(
        Source.PLUGIN,
        "Stored bytes, from SSTable indexes and memtables"
            + (replicated ? " on one replica of each range" : "")
            + (deletions || overwrites
                ? ": overwritten, deleted and expired data counts until it is compacted away."
                : ".")
            + " Indexes do not count rows.",
        certainty(replicated, deletions),
        certainty(replicated, deletions || overwrites),
        Coverage.COMPLETE,
        partitionsIn(ranges),
        null,
        bytesIn(ranges),
        Bounds.exactly(largest.isEmpty() ? 0 : requireNonNull(largest.getFirst().bytes())),
        largest.stream().limit(top).toList(),
        histogram(),
        ranges,
        ring.nodes().stream().map(node -> heldBy(node.address(), ranges)).toList());
  }

  /** Dead data makes a figure too high; a replica that has missed writes makes it too low. */
  private static Certainty certainty(boolean replicated, boolean deadData) {
    return replicated ? Certainty.ESTIMATE : deadData ? Certainty.BOUND : Certainty.EXACT;
  }

  private List<Sizes.Partition> largest(KeyCodec codec) {
    List<Sizes.Partition> largest = new ArrayList<>();
    gather("largest", ByteBuffer.class)
        .forEach((key, bytes) ->
            largest.add(
                new Sizes.Partition(
                    codec.decode(key), Partitioner.MURMUR3.token(key), bytes, null, null)));
    largest.sort(
        Comparator.comparingLong((Sizes.Partition each) -> -requireNonNull(each.bytes()))
            .thenComparing(each -> requireNonNull(each.token())));
    return largest;
  }

  private List<Sizes.Bin> histogram() {
    SizeHistogram histogram = new SizeHistogram();
    gather("histogram", Long.class).forEach(histogram::record);
    return histogram.buckets().stream()
        .map(bucket -> new Sizes.Bin(bucket.atLeast(), bucket.atMost(), bucket.count()))
        .toList();
  }

  private List<Sizes.OfRange> ranges() {
    Map<Long, Long> partitions = gather("range_partitions", Long.class);
    Map<Long, Long> bytes = gather("range_bytes", Long.class);
    List<Sizes.OfRange> ranges = new ArrayList<>();
    for (int i = 0; i < replicas.size(); i++) {
      TokenRange range = ring.ranges().get(i);
      long end = ((Token.Murmur3) range.end()).value();
      ranges.add(
          new Sizes.OfRange(
              range,
              replicas.get(i).stream().map(Node::address).toList(),
              partitions.getOrDefault(end, 0L),
              null,
              bytes.getOrDefault(end, 0L)));
    }
    return ranges;
  }

  private static Sizes.OfNode heldBy(String node, List<Sizes.OfRange> ranges) {
    List<Sizes.OfRange> held = ranges.stream().filter(r -> r.replicas().contains(node)).toList();
    return new Sizes.OfNode(node, partitionsIn(held), null, bytesIn(held), null, null);
  }

  private static long partitionsIn(List<Sizes.OfRange> ranges) {
    return ranges.stream().mapToLong(range -> requireNonNull(range.partitions())).sum();
  }

  private static long bytesIn(List<Sizes.OfRange> ranges) {
    return ranges.stream().mapToLong(range -> requireNonNull(range.bytes())).sum();
  }

  /** The sum of all nodes' maps in one column. */
  private <K> Map<K, Long> gather(String column, Class<K> keyType) {
    Map<K, Long> sum = new HashMap<>();
    for (Row row : rows) {
      requireNonNull(row.getMap(column, keyType, Long.class))
          .forEach((key, value) -> sum.merge(key, value, Long::sum));
    }
    return sum;
  }
}
