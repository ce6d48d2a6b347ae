package dev.keywright.reports.finding;

import dev.keywright.core.measurement.Sizes;
import dev.keywright.core.measurement.TableMeasurement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What a table's listed largest partitions add to the gap between two nodes.
 *
 * <p>Those on the light node count against those on the heavy one, so large partitions that are
 * spread evenly explain nothing.
 *
 * @param onHeavy those that the heavy node holds and the light one does not, the largest first
 * @param excess the bytes of the gap that the listed partitions make
 */
record LargeShare(List<Held> onHeavy, double excess) {
  /** A partition whose size is known. */
  record Held(Sizes.Partition partition, long bytes) {}

  /** Empty unless partitions are listed, each with its size and replicas. */
  static Optional<LargeShare> of(
      TableMeasurement table, Sizes sizes, Imbalance gap, Topology topology) {
    List<Held> onHeavy = new ArrayList<>();
    double heavyBytes = 0;
    double lightBytes = 0;
    for (Sizes.Partition partition : sizes.largest()) {
      Long bytes = partition.bytes();
      List<String> replicas =
          topology.place(table, partition.token()).map(Topology.Place::replicas).orElse(List.of());
      if (bytes == null || replicas.isEmpty()) {
        return Optional.empty();
      }
      boolean heavy = replicas.contains(gap.heavy());
      boolean light = replicas.contains(gap.light());
      heavyBytes += heavy ? bytes : 0;
      lightBytes += light ? bytes : 0;
      if (heavy && !light) {
        onHeavy.add(new Held(partition, bytes));
      }
    }
    return sizes.largest().isEmpty()
        ? Optional.empty()
        : Optional.of(new LargeShare(onHeavy, heavyBytes - gap.atLightLevel(lightBytes)));
  }

  /** The bytes that only the heavy node holds. */
  long bytes() {
    return onHeavy.stream().mapToLong(Held::bytes).sum();
  }
}
