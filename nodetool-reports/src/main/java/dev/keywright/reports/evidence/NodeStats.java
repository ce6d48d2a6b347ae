package dev.keywright.reports.evidence;

import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * One node's tablestats for one table. Null is unknown.
 *
 * @param maxBytes the upper edge of a histogram bucket
 * @param mostTombstones in one read; also an upper edge
 */
public record NodeStats(
    @Nullable Long diskBytes,
    @Nullable Long partitions,
    @Nullable Long maxBytes,
    @Nullable Long meanBytes,
    @Nullable Long writes,
    @Nullable Long reads,
    @Nullable Double meanTombstones,
    @Nullable Long mostTombstones) {

  /** Of two outputs from one node, the one that had counted more requests. */
  static NodeStats later(NodeStats one, NodeStats other) {
    Comparator<@Nullable Long> order = Comparator.nullsFirst(Comparator.<Long>naturalOrder());
    int byWrites = order.compare(one.writes, other.writes);
    int byReads = byWrites != 0 ? byWrites : order.compare(one.reads, other.reads);
    return (byReads != 0 ? byReads : order.compare(one.maxBytes, other.maxBytes)) < 0 ? other : one;
  }

  @Nullable Long bytes() {
    return partitions == null || meanBytes == null
        ? null
        : Math.round((double) partitions * meanBytes);
  }
}
