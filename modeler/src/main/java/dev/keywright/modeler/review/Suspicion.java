package dev.keywright.modeler.review;

import dev.keywright.core.finding.Finding;
import java.util.List;
import java.util.Optional;

/**
 * A rule that judges a table by its schema alone. It knows no volumes and no queries, so it never
 * reports an error, and its message says on what condition the fault is real.
 */
interface Suspicion {
  /** Guesses at what the volumes and queries of a workload would settle. */
  static List<Suspicion> ofKeys() {
    return List.of(
        new TimeOnlyKey(),
        new LowCardinalityKey(),
        new UnboundedPartition(),
        new OverSplit(),
        new LikelyOverwrite(),
        new ChangingKey(),
        new QueuePattern(),
        new LocalIndex());
  }

  /** Those that hold with or without a workload. */
  static List<Suspicion> ofStructure() {
    return List.of(new GrowingCollection(), new MaterializedView(), new UndefinedType());
  }

  Optional<Finding> check(Subject subject);
}
