package dev.keywright.modeler.review;

import dev.keywright.core.finding.Finding;
import dev.keywright.core.finding.Severity;
import dev.keywright.core.schema.Column;
import dev.keywright.modeler.naming.Role;
import java.util.List;
import java.util.Optional;

/** A point in time in the partition key, beside what it describes: a partition for each moment. */
final class OverSplit implements Suspicion {
  @Override
  public Optional<Finding> check(Subject subject) {
    List<Column> key = subject.table().partitionKey();
    if (key.size() == 1 || subject.wide()) {
      return Optional.empty();
    }
    return key.stream()
        .filter(column -> Role.of(column) == Role.INSTANT)
        .findFirst()
        .map(time ->
            subject.finding(
                "over-split",
                Severity.WARNING,
                ("%s is in the partition key, so each moment is a partition of one row. It can"
                        + " be read only by its exact time: a range needs a full scan.")
                    .formatted(time.cql()),
                ("If it is read by range, make %s a clustering column and put a time bucket in"
                        + " its place.")
                    .formatted(time.cql())));
  }
}
