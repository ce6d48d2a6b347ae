package dev.keywright.loader.traffic;

import dev.keywright.core.failure.ClusterException;
import dev.keywright.core.schema.Table;
import dev.keywright.core.schema.TableName;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** One way to observe one node. Where it cannot, it throws a {@link ClusterException} with why. */
interface Probe extends AutoCloseable {
  /** Does what is slow, once, so that all nodes can then start counting together. */
  default void prepare() throws InterruptedException {}

  Observation start(List<Table> tables, Duration planned) throws InterruptedException;

  @Override
  default void close() {}

  /** Counting that is under way. It must be ended by one of the two methods. */
  interface Observation {
    /** Ends it, also if this fails, and returns what every table took. */
    Map<TableName, NodeTraffic> finish() throws InterruptedException;

    /** Ends it with no result. */
    default void abandon() throws InterruptedException {}
  }
}
