package dev.keywright.loader.traffic;

import static java.util.Objects.requireNonNull;

import dev.keywright.core.key.PartitionKey;
import dev.keywright.core.measurement.Certainty;
import dev.keywright.core.measurement.Coverage;
import dev.keywright.core.measurement.Source;
import dev.keywright.core.measurement.Traffic;
import dev.keywright.core.ring.Node;
import dev.keywright.core.ring.Replication;
import dev.keywright.core.ring.Ring;
import dev.keywright.core.ring.Token;
import dev.keywright.core.schema.TableName;
import dev.keywright.loader.traffic.NodeTraffic.Detail;
import dev.keywright.loader.traffic.NodeTraffic.OfKey;
import dev.keywright.loader.traffic.NodeTraffic.OfRange;
import dev.keywright.loader.traffic.NodeTraffic.Timing;
import dev.keywright.loader.traffic.NodeTraffic.Totals;
import dev.keywright.loader.traffic.ObservedNode.Outcome;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Turns what the nodes saw of one table into client requests.
 *
 * <p>Every replica applies every write, so writes are the best single replica's count, never a sum.
 * A read has one coordinator, so where every node has the plugin, reads are the sum over the
 * coordinators. Otherwise only the replicas' reads are known by key. Those are summed, extended to
 * replicas that give no keys, and divided by the number of replicas that the table's reads reached
 * on average, which the nodes' totals tell.
 */
final class TrafficMerge {
  private final Ring ring;
  private final TableName table;
  private final List<Outcome> outcomes;
  private final List<List<String>> replicas;
  private final List<NodeTraffic> observed;
  private final List<NodeTraffic> detailed;
  private final boolean allPlugin;
  private final double clientReadsPerReplicaRead;

  TrafficMerge(Ring ring, Replication replication, TableName table, List<Outcome> outcomes) {
    this.ring = ring;
    this.table = table;
    this.outcomes = outcomes;
    this.replicas =
        ring
            .replicas(replication)
            .orElseGet(() -> Collections.nCopies(ring.ranges().size(), ring.nodes()))
            .stream()
            .map(nodes -> nodes.stream().map(Node::address).toList())
            .toList();
    this.observed =
        outcomes.stream().map(node -> node.tables().get(table)).filter(Objects::nonNull).toList();
    this.detailed = observed.stream().filter(node -> node.detail() != null).toList();
    this.allPlugin = observed.stream().allMatch(node -> node.source() == Source.PLUGIN);
    long replicaReads = sum(Totals::replicaReads);
    this.clientReadsPerReplicaRead =
        replicaReads == 0 ? 1 : Math.min(1, (double) sum(Totals::clientReads) / replicaReads);
  }

  Traffic merge(int top) {
    List<Traffic.OfRange> ranges =
        IntStream.range(0, replicas.size()).mapToObj(this::range).toList();
    boolean everyRange = ranges.stream().allMatch(range -> range.writes() != null);
    boolean anyRange = ranges.stream().anyMatch(range -> range.writes() != null);
    Long writes =
        everyRange
            ? Long.valueOf(ranges.stream().mapToLong(range -> requireNonNull(range.writes())).sum())
            : writesFromTotals();
    Coverage coverage = coverage();
    List<Traffic.Partition> partitions = partitions();
    return new Traffic(
        observed.stream().map(NodeTraffic::source).min(Comparator.naturalOrder()).orElseThrow(),
        TrafficBasis.of(table, outcomes),
        !allPlugin || !everyRange
            ? Certainty.ESTIMATE
            : coverage.partial() ? Certainty.BOUND : Certainty.EXACT,
        coverage,
        Duration.ofMillis(
            observed.stream().mapToLong(node -> node.length().toMillis()).sum() / observed.size()),
        writes,
        sum(Totals::clientReads),
        coverage.partial() || partitions.isEmpty() || !everyKeyListed()
            ? null
            : requests(partitions.get(partitions.size() / 2)),
        partitions.stream().limit(top).toList(),
        anyRange ? ranges : List.of(),
        outcomes.stream().map(this::node).toList(),
        allPlugin && !coverage.partial() && writes != null
            ? Heatmaps.merge(observed, writes)
            : null);
  }

  /** The observed nodes' writes, over the number of copies of the ring that they hold. */
  private @Nullable Long writesFromTotals() {
    double copies = 0;
    for (int range = 0; range < replicas.size(); range++) {
      copies += share(range) * holding(range, observed).size();
    }
    return copies == 0 ? null : Math.round(sum(Totals::writes) / copies);
  }

  private Traffic.OfRange range(int index) {
    List<NodeTraffic> counted =
        holding(index, detailed).stream().filter(node -> detail(node).ranges() != null).toList();
    if (counted.isEmpty()) {
      return new Traffic.OfRange(ring.ranges().get(index), replicas.get(index), null, null, null);
    }
    List<NodeTraffic> exact =
        counted.stream().filter(node -> node.source() == Source.PLUGIN).toList();
    OfRange fullest =
        (exact.isEmpty() ? counted : exact)
            .stream()
                .map(node -> rangeOn(node, index))
                .max(Comparator.comparingLong(OfRange::writes))
                .orElseThrow();
    long coordinated =
        detailed.stream().mapToLong(node -> rangeOn(node, index).clientReads()).sum();
    long served = counted.stream().mapToLong(node -> rangeOn(node, index).replicaReads()).sum();
    Count reads =
        reads(
            new Count(coordinated, 0),
            new Count(served, 0),
            counted.size(),
            holding(index, observed).size());
    return new Traffic.OfRange(
        ring.ranges().get(index),
        replicas.get(index),
        fullest.writes(),
        reads.value(),
        exact.isEmpty() ? null : fullest.writtenBytes());
  }

  /** Every listed partition, the busiest first. */
  private List<Traffic.Partition> partitions() {
    Map<PartitionKey, OfKey> listed = new HashMap<>();
    detailed.forEach(node -> listed.putAll(detail(node).keys()));
    return listed.entrySet().stream()
        .map(key -> partition(key.getKey(), key.getValue().token()))
        .filter(partition -> requests(partition) > 0 || partition.latency() != null)
        .sorted(
            Comparator.comparingLong((Traffic.Partition partition) -> -requests(partition))
                .thenComparing(partition -> partition.key().display()))
        .toList();
  }

  private Traffic.Partition partition(PartitionKey key, @Nullable Token token) {
    List<NodeTraffic> holders = token == null ? detailed : holding(ring.indexOf(token), detailed);
    int holdersUp = token == null ? holders.size() : holding(ring.indexOf(token), observed).size();
    List<Count> written = new ArrayList<>();
    Count served = Count.NONE;
    for (NodeTraffic node : holders) {
      OfKey counts = detail(node).of(key);
      written.add(counts.writes());
      served = served.plus(counts.replicaReads());
    }
    Count coordinated = Count.NONE;
    Timing timing = Timing.NONE;
    for (NodeTraffic node : detailed) {
      OfKey counts = detail(node).of(key);
      coordinated = coordinated.plus(counts.clientReads());
      timing = timing.plus(counts.timing());
    }
    Count writes = Count.best(written);
    Count reads = reads(coordinated, served, holders.size(), holdersUp);
    return new Traffic.Partition(
        key,
        token,
        holders.isEmpty() ? null : writes.value(),
        reads.value(),
        Math.max(writes.error(), reads.error()),
        latency(timing));
  }

  /** Client reads, from the coordinators' counts and those of {@code counted} of the replicas. */
  private Count reads(Count coordinated, Count served, int counted, int replicasUp) {
    if (allPlugin || counted == 0) {
      return coordinated;
    }
    Count seen = served.times(clientReadsPerReplicaRead);
    Count all = seen.times((double) replicasUp / counted);
    long guessed = all.value() - seen.value();
    return new Count(Math.max(all.value(), coordinated.value()), all.error() + guessed);
  }

  private static Traffic.@Nullable Latency latency(Timing timing) {
    if (timing.requests() == 0 && timing.timeouts() == 0) {
      return null;
    }
    double meanMillis = timing.totalMillis() / Math.max(1, timing.requests());
    return new Traffic.Latency(
        Duration.ofNanos(Math.round(meanMillis * 1e6)),
        Duration.ofMillis(timing.maxMillis()),
        timing.timeouts());
  }

  private boolean everyKeyListed() {
    return detailed.stream()
        .map(node -> detail(node).unlisted())
        .allMatch(rest -> rest.writes().error() == 0 && rest.replicaReads().error() == 0);
  }

  /** A node is a gap if it gave nothing, or only totals where others gave keys. */
  private Coverage coverage() {
    List<NodeTraffic> covered = detailed.isEmpty() ? observed : detailed;
    List<Coverage.Gap> gaps =
        outcomes.stream()
            .filter(node -> covered.stream().noneMatch(other -> other.node().equals(node.node())))
            .map(node -> new Coverage.Gap(null, node.node(), String.join(" ", node.obstacles())))
            .toList();
    double unseen =
        IntStream.range(0, replicas.size())
            .filter(range -> holding(range, covered).isEmpty())
            .mapToDouble(this::share)
            .sum();
    return gaps.isEmpty() ? Coverage.COMPLETE : new Coverage(Math.max(0, 1 - unseen), gaps);
  }

  private Traffic.OfNode node(Outcome outcome) {
    NodeTraffic traffic = outcome.tables().get(table);
    return traffic == null
        ? new Traffic.OfNode(outcome.node(), null, null)
        : new Traffic.OfNode(
            outcome.node(), traffic.totals().writes(), traffic.totals().replicaReads());
  }

  private List<NodeTraffic> holding(int range, List<NodeTraffic> nodes) {
    return nodes.stream().filter(node -> replicas.get(range).contains(node.node())).toList();
  }

  private double share(int range) {
    return ring.partitioner().share(ring.ranges().get(range));
  }

  private long sum(ToLongFunction<Totals> total) {
    return observed.stream().map(NodeTraffic::totals).mapToLong(total).sum();
  }

  private static OfRange rangeOn(NodeTraffic node, int index) {
    Map<Integer, OfRange> ranges = detail(node).ranges();
    return ranges == null ? OfRange.IDLE : ranges.getOrDefault(index, OfRange.IDLE);
  }

  private static Detail detail(NodeTraffic node) {
    return requireNonNull(node.detail());
  }

  private static long requests(Traffic.Partition partition) {
    return Objects.requireNonNullElse(partition.writes(), 0L)
        + Objects.requireNonNullElse(partition.reads(), 0L);
  }
}
