package dev.keywright.reports.evidence;

import dev.keywright.core.key.PartitionKey;
import dev.keywright.core.measurement.Certainty;
import dev.keywright.core.measurement.Coverage;
import dev.keywright.core.measurement.Source;
import dev.keywright.core.measurement.Traffic;
import java.time.Duration;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A table's traffic: sampled keys if there are any, else the counts since the nodes started.
 *
 * <p>Every replica samples each write, so a key's count is the greatest that any node gave, never
 * the sum. For reads that is a lower bound, as replicas share them. Samples of different lengths
 * cannot be compared by count, so each is scaled down to the shortest.
 */
final class MergedTraffic {
  private MergedTraffic() {}

  static @Nullable Traffic of(
      TableEvidence table, Census.Totals totals, KeyReader keys, @Nullable Duration sampled) {
    List<Traffic.OfNode> nodes =
        totals.byNode().entrySet().stream()
            .filter(node -> node.getValue().writes() != null || node.getValue().reads() != null)
            .map(node ->
                new Traffic.OfNode(
                    node.getKey(), node.getValue().writes(), node.getValue().reads()))
            .toList();
    if (!table.samples.isEmpty()) {
      return sampled(table.samples, nodes, totals.coverage(table.samplers.size()), keys, sampled);
    }
    if (nodes.isEmpty()) {
      return null;
    }
    return new Traffic(
        Source.NODETOOL,
        totals.origin() + ": counts since each node started; the totals are lower bounds",
        Certainty.BOUND,
        totals.coverage(nodes.size()),
        null,
        totals.of(NodeStats::writes),
        totals.of(NodeStats::reads),
        null,
        List.of(),
        List.of(),
        nodes,
        null);
  }

  private static Traffic sampled(
      Set<Sample> samples,
      List<Traffic.OfNode> nodes,
      Coverage coverage,
      KeyReader keys,
      @Nullable Duration stated) {
    Function<Sample, Optional<Duration>> length =
        sample -> Optional.ofNullable(sample.duration() != null ? sample.duration() : stated);
    Set<Optional<Duration>> lengths = samples.stream().map(length).collect(Collectors.toSet());
    Duration window =
        lengths.contains(Optional.<Duration>empty())
            ? null
            : lengths.stream()
                .map(Optional::orElseThrow)
                .min(Comparator.naturalOrder())
                .orElseThrow();
    Map<PartitionKey, Traffic.Partition> partitions = new LinkedHashMap<>();
    for (Sample sample : samples) {
      double scale =
          window == null
              ? 1
              : (double) window.toMillis() / length.apply(sample).orElseThrow().toMillis();
      keys.read(sample.key())
          .ifPresent(key ->
              partitions.merge(
                  key.literals(), partition(key, sample, scale), MergedTraffic::busier));
    }
    return new Traffic(
        Source.NODETOOL,
        "toppartitions: each key's count on its busiest replica; the sampler drops requests under load and gives no total"
            + (window != null && lengths.size() > 1
                ? "; longer samples are scaled to the shortest"
                : "")
            + (window == null && !nodes.isEmpty()
                ? "; the nodes' counts run from their start"
                : ""),
        Certainty.BOUND,
        coverage,
        window,
        null,
        null,
        null,
        partitions.values().stream()
            .sorted(Comparator.comparingDouble(MergedTraffic::requests).reversed())
            .limit(TableEvidence.KEYS)
            .toList(),
        List.of(),
        window == null ? nodes : List.of(),
        null);
  }

  private static Traffic.Partition partition(KeyReader.Key key, Sample sample, double scale) {
    Long count = Math.round(sample.count() * scale);
    return new Traffic.Partition(
        key.literals(),
        key.token(),
        sample.writes() ? count : null,
        sample.writes() ? null : count,
        (long) Math.ceil(sample.error() * scale),
        null);
  }

  private static Traffic.Partition busier(Traffic.Partition one, Traffic.Partition other) {
    return new Traffic.Partition(
        one.key(),
        one.token(),
        Overlay.greater(one.writes(), other.writes()),
        Overlay.greater(one.reads(), other.reads()),
        Math.max(one.error(), other.error()),
        null);
  }

  private static double requests(Traffic.Partition partition) {
    return (double) Objects.requireNonNullElse(partition.writes(), 0L)
        + Objects.requireNonNullElse(partition.reads(), 0L);
  }
}
