package dev.keywright.modeler.review;

import dev.keywright.core.cql.CqlType;
import dev.keywright.core.finding.Finding;
import dev.keywright.core.finding.Severity;
import dev.keywright.core.schema.Table;
import dev.keywright.modeler.naming.Role;
import dev.keywright.modeler.naming.Words;
import java.util.Optional;
import java.util.Set;

/** A table that is named like a queue and ordered like one. */
final class QueuePattern implements Suspicion {
  private static final Set<String> QUEUES = Words.vocabulary("queue outbox pending backlog");

  @Override
  public Optional<Finding> check(Subject subject) {
    Table table = subject.table();
    boolean named =
        Words.of(table.name().name()).any(QUEUES)
            || table.partitionKey().stream().anyMatch(key -> Words.of(key.name()).any(QUEUES));
    boolean ordered =
        table.clusteringColumns().stream()
            .anyMatch(column -> Role.ticks(column) || column.type() == CqlType.Native.BIGINT);
    if (!named || !ordered) {
      return Optional.empty();
    }
    return Optional.of(
        subject.finding(
            "queue-pattern",
            Severity.INFO,
            "This looks like a queue. If rows are deleted one by one and reads start at the oldest,"
                + " each read steps over the tombstones of all that went before.",
            "Read from a stored cursor, and delete by range or by whole time bucket; or use a"
                + " message broker."));
  }
}
