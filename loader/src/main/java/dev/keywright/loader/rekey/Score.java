package dev.keywright.loader.rekey;

import dev.keywright.core.measurement.Sizes;
import dev.keywright.core.ring.Node;
import dev.keywright.modeler.rekey.NewKey;
import dev.keywright.modeler.rekey.Outcome;
import dev.keywright.tally.SizeHistogram;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The whole partitions that one candidate key has made so far. Threads may share it. */
final class Score implements AutoCloseable {
  private static final int SUMMED_AT_ONCE = 200_000;

  private final NewKey key;
  private final Spill spill = new Spill(SUMMED_AT_ONCE);
  private final SizeHistogram byBytes = new SizeHistogram();
  private final SizeHistogram byRows = new SizeHistogram();
  private final long[] rangeBytes;
  private long partitions;
  private long largestRows;
  private long largestBytes;
  private long unplacedRows;

  Score(NewKey key, int ranges) {
    this.key = key;
    rangeBytes = new long[ranges];
  }

  NewKey key() {
    return key;
  }

  /** Counts a partition of which no more rows will come. */
  synchronized void addWhole(Piece piece) {
    long bytes = piece.bytes();
    partitions++;
    largestRows = Math.max(largestRows, piece.rows);
    largestBytes = Math.max(largestBytes, bytes);
    byBytes.record(bytes);
    byRows.record(piece.rows);
    rangeBytes[piece.range] += bytes;
  }

  /** Keeps part of a partition until {@link #outcome} joins it to the rest. */
  void addPart(Piece piece) {
    spill.add(piece);
  }

  synchronized void addUnplaced() {
    unplacedRows++;
  }

  /** The figures, once the pass has ended. {@code replicas} are by ring range, if known. */
  Outcome outcome(Optional<List<List<Node>>> replicas) {
    spill.drain(this::addWhole);
    return new Outcome(
        key,
        partitions,
        Arrays.stream(rangeBytes).sum(),
        largestRows,
        largestBytes,
        median(byRows),
        byBytes.buckets().stream()
            .map(bin -> new Sizes.Bin(bin.atLeast(), bin.atMost(), bin.count()))
            .toList(),
        partitions == 0 ? null : replicas.map(this::imbalance).orElse(null),
        unplacedRows);
  }

  @Override
  public void close() {
    spill.close();
  }

  /** The lower edge of the bin that holds the median; 0 for an empty histogram. */
  static long median(SizeHistogram histogram) {
    List<SizeHistogram.Bucket> bins = histogram.buckets();
    long remaining = (bins.stream().mapToLong(SizeHistogram.Bucket::count).sum() + 1) / 2;
    for (SizeHistogram.Bucket bin : bins) {
      remaining -= bin.count();
      if (remaining <= 0) {
        return bin.atLeast();
      }
    }
    return 0;
  }

  /** The worst of the datacenters, as they may differ in size and replication by design. */
  private @Nullable Double imbalance(List<List<Node>> replicas) {
    Map<String, Map<String, Long>> byDatacenter = new HashMap<>();
    for (int range = 0; range < rangeBytes.length; range++) {
      for (Node node : replicas.get(range)) {
        byDatacenter
            .computeIfAbsent(String.valueOf(node.datacenter()), _ -> new HashMap<>())
            .merge(node.address(), rangeBytes[range], Long::sum);
      }
    }
    return byDatacenter.values().stream()
        .map(nodes -> nodes.values().stream().mapToLong(Long::longValue).summaryStatistics())
        .map(bytes -> bytes.getMax() / bytes.getAverage())
        .max(Comparator.naturalOrder())
        .orElse(null);
  }
}
