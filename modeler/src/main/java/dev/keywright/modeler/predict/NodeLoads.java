package dev.keywright.modeler.predict;

import dev.keywright.modeler.layout.Layout;
import dev.keywright.modeler.layout.Origin;
import dev.keywright.modeler.workload.Entity;
import dev.keywright.modeler.workload.Field;
import java.util.List;

/**
 * How a design's traffic and bytes fall on the nodes of one ring, the busiest node first. Each
 * table's largest key is at its peak, and every other at its sustained rate.
 *
 * @param hashed false for a ring in key order, whose ranges hold equal numbers of keys
 * @param writes each second, on replicas
 * @param reads each second, at consistency ONE
 * @param bytes uncompressed, at the end of the retention or of the planning horizon
 */
public record NodeLoads(
    boolean hashed, List<Double> writes, List<Double> reads, List<Double> bytes) {
  /** Whether, on an ordered ring, a table's new rows all lie next to each other. */
  public static boolean piledUp(Entity entity, Layout layout) {
    Origin first = layout.origin(layout.table().partitionKey().getFirst().name());
    return !(first instanceof Origin.Copied copied)
        || (entity.time() != null && copied.field().equals(Field.own(entity.time().column())));
  }

  /** The nodes of the ring. */
  public int nodes() {
    return writes.size();
  }
}
