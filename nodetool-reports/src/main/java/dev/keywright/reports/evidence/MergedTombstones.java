package dev.keywright.reports.evidence;

import dev.keywright.core.measurement.Source;
import dev.keywright.core.measurement.Tombstones;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A table's tombstones: the worst that any node, log or listing shows. */
final class MergedTombstones {
  private MergedTombstones() {}

  static @Nullable Tombstones of(TableEvidence table, Collection<NodeStats> stats, KeyReader keys) {
    Long edge =
        stats.stream()
            .map(NodeStats::mostTombstones)
            .filter(Objects::nonNull)
            .max(Comparator.naturalOrder())
            .orElse(null);
    Double mean =
        stats.stream()
            .map(NodeStats::meanTombstones)
            .filter(Objects::nonNull)
            .max(Comparator.naturalOrder())
            .orElse(null);
    if (edge == null && mean == null && table.tombstoneSources.isEmpty()) {
      return null;
    }
    long counted = table.mostTombstonesRead;
    // A count inside the histogram's top bucket is the same read, told exactly.
    boolean exact = counted > 0 && (edge == null || counted >= Buckets.of(edge).atLeast());
    Source source =
        table.tombstoneSources.isEmpty() || (edge != null && !exact)
            ? Source.NODETOOL
            : Collections.max(table.tombstoneSources);
    return new Tombstones(
        source,
        exact && mean != null ? Double.valueOf(Math.min(mean, counted)) : mean,
        exact ? Long.valueOf(counted) : edge,
        table.tombstoneWarnings > 0 ? table.tombstoneWarnings : null,
        keys.read(table.deleted).stream()
            .map(entry ->
                new Tombstones.Partition(entry.getKey().literals(), entry.getValue().value()))
            .toList());
  }
}
