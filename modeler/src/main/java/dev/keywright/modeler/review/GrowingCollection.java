package dev.keywright.modeler.review;

import dev.keywright.core.finding.Finding;
import dev.keywright.core.finding.Severity;
import dev.keywright.modeler.naming.Words;
import java.util.Optional;
import java.util.Set;

/** A collection whose name says that it never stops growing. */
final class GrowingCollection implements Suspicion {
  private static final Set<String> GROWING =
      Words.vocabulary(
          "follower subscriber like vote comment event history message reading post order visit");

  @Override
  public Optional<Finding> check(Subject subject) {
    return subject.table().columns().stream()
        .filter(column -> subject.base() == null && column.type().multiCell())
        .filter(column -> column.type().isCollection())
        .filter(column -> GROWING.contains(Words.of(column.name()).before("id").head()))
        .findFirst()
        .map(column ->
            subject.finding(
                "unbounded-collection",
                Severity.WARNING,
                ("The collection %s looks like one that keeps growing. A collection is not"
                        + " paged: a read of the row loads all of it.")
                    .formatted(column.cql()),
                "Unless it stays small, store its elements as rows of their own table."));
  }
}
