package dev.keywright.modeler.review;

import dev.keywright.core.finding.Finding;
import dev.keywright.core.finding.Severity;
import dev.keywright.core.schema.Column;
import dev.keywright.modeler.naming.Role;
import dev.keywright.modeler.naming.Words;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A clustering column whose name says that it changes, which no key column can. */
final class ChangingKey implements Suspicion {
  private static final Set<String> CHANGING = Words.vocabulary("updated modified last");
  private static final Set<String> RECORDS = Words.vocabulary("history log audit version revision");

  @Override
  public Optional<Finding> check(Subject subject) {
    List<Column> clustering = subject.table().clusteringColumns();
    if (subject.base() != null || subject.rows().any(RECORDS) || clustering.size() < 2) {
      return Optional.empty();
    }
    return clustering.subList(0, clustering.size() - 1).stream()
        .filter(column -> Role.ticks(column) && Words.of(column.name()).any(CHANGING))
        .findFirst()
        .map(column ->
            subject.finding(
                "changing-key",
                Severity.WARNING,
                ("The clustering column %s looks like one that changes. Each change is then a"
                        + " read, a delete and an insert: it leaves a tombstone, and two at once"
                        + " leave two rows.")
                    .formatted(column.cql()),
                ("If a partition is small enough to read whole, take %s out of the key and sort"
                        + " in the client.")
                    .formatted(column.cql())));
  }
}
