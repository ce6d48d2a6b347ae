package dev.keywright.modeler.predict;

import dev.keywright.modeler.layout.Layout;
import dev.keywright.modeler.layout.Origin;
import dev.keywright.modeler.workload.Entity;
import dev.keywright.modeler.workload.Field;

/** Predicts how a design's traffic and bytes fall on the nodes. */
public final class NodeLoads {
  private NodeLoads() {}

  /** Whether, on an ordered ring, a table's new rows all lie next to each other. */
  public static boolean piledUp(Entity entity, Layout layout) {
    Origin first = layout.origin(layout.table().partitionKey().get(0).name());
    return !(first instanceof Origin.Copied copied)
        || (entity.time() != null && copied.field().equals(Field.own(entity.time().column())));
  }
}
