package dev.keywright.modeler.review;

import dev.keywright.core.finding.Finding;
import dev.keywright.core.finding.Severity;
import java.util.Optional;

/** A materialized view, which Cassandra marks as experimental. */
final class MaterializedView implements Suspicion {
  @Override
  public Optional<Finding> check(Subject subject) {
    return Optional.ofNullable(subject.base())
        .map(base ->
            subject.finding(
                "materialized-view",
                Severity.INFO,
                ("This is a materialized view of %s. Cassandra marks views as experimental and"
                        + " has shipped with them turned off since 4.0.")
                    .formatted(base.dotted()),
                "If it must never differ from its table, make it a table that the application"
                    + " writes as well."));
  }
}
