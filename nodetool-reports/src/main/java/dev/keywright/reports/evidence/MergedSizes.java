package dev.keywright.reports.evidence;

import dev.keywright.core.measurement.Bounds;
import dev.keywright.core.measurement.Certainty;
import dev.keywright.core.measurement.Percentile;
import dev.keywright.core.measurement.Sizes;
import dev.keywright.core.measurement.Source;
import dev.keywright.core.unit.Counts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table's sizes, from histograms that name no key and from sightings of single partitions. */
final class MergedSizes {
  private MergedSizes() {}

  static @Nullable Sizes of(
      TableEvidence table, Census.Totals totals, List<Percentile> percentiles, KeyReader keys) {
    Map<String, NodeStats> stats = totals.byNode();
    boolean histograms = !stats.isEmpty() || !table.histograms.isEmpty();
    if (!histograms && table.sizeSources.isEmpty()) {
      return null;
    }
    long edge =
        Stream.concat(
                stats.values().stream().map(NodeStats::maxBytes),
                percentiles.stream()
                    .filter(line -> line.percent() == 100)
                    .map(Percentile::partitionBytes))
            .filter(Objects::nonNull)
            .max(Comparator.naturalOrder())
            .orElse(0L);
    Certainty certainty = totals.whole() ? Certainty.ESTIMATE : Certainty.BOUND;
    return new Sizes(
        histograms ? Source.NODETOOL : table.sizeSources.iterator().next(),
        basis(table, totals, histograms),
        certainty,
        certainty,
        totals.coverage(
            Math.max(
                stats.size(), (int) percentiles.stream().map(Percentile::node).distinct().count())),
        totals.of(NodeStats::partitions),
        null,
        totals.of(NodeStats::bytes),
        largest(edge, table.largestSeen),
        keys.read(table.large).stream()
            .map(entry ->
                new Sizes.Partition(
                    entry.getKey().literals(),
                    entry.getKey().token(),
                    entry.getValue().value(),
                    entry.getValue().rows(),
                    null))
            .toList(),
        List.of(),
        List.of(),
        stats.entrySet().stream().map(node -> ofNode(node.getKey(), node.getValue())).toList());
  }

  /** A partition seen above the histogram's edge lies in several SSTables, or on another node. */
  private static @Nullable Bounds largest(long edge, long seen) {
    if (seen > edge) {
      return new Bounds(seen, null);
    }
    if (edge == 0) {
      return null;
    }
    Bounds bucket = Buckets.of(edge);
    return new Bounds(Math.max(seen, bucket.atLeast()), bucket.atMost());
  }

  private static Sizes.OfNode ofNode(String node, NodeStats stats) {
    Long edge = stats.maxBytes();
    return new Sizes.OfNode(
        node,
        stats.partitions(),
        null,
        stats.bytes(),
        stats.diskBytes(),
        edge == null ? null : Buckets.of(edge));
  }

  private static String basis(TableEvidence table, Census.Totals totals, boolean histograms) {
    List<String> parts = new ArrayList<>();
    if (!totals.byNode().isEmpty()) {
      parts.add(
          totals.origin()
              + (totals.whole()
                  ? ", whose totals are rough"
                  : ", whose totals are rough lower bounds"));
    }
    if (histograms) {
      parts.add(
          "histograms size the part of a partition in each SSTable, to within 20%, and miss memtables");
    }
    if (table.sizeSources.contains(Source.SSTABLES)) {
      parts.add("sstablepartitions lists only what it was asked for, and overwritten data counts");
    }
    if (table.sizeWarnings > 0) {
      parts.add(
          Counts.of(table.sizeWarnings, "log warning")
              + " of a large partition, as it then was in one SSTable");
    }
    return String.join("; ", parts);
  }
}
