package dev.keywright.modeler.review;

import dev.keywright.core.cql.Identifiers;
import dev.keywright.core.finding.Finding;
import dev.keywright.core.finding.Severity;
import dev.keywright.core.schema.Schema.Index;
import java.util.List;
import java.util.Optional;

/** Indexes of the kinds that came before SAI. SAI and vendors' own are taken to be deliberate. */
final class LocalIndex implements Suspicion {
  @Override
  public Optional<Finding> check(Subject subject) {
    List<String> columns =
        subject.indexes().stream()
            .filter(index -> index.kind() == Index.Kind.LEGACY || index.kind() == Index.Kind.SASI)
            .flatMap(index -> index.columns().stream())
            .distinct()
            .toList();
    if (columns.isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        subject.finding(
            "scatter-gather",
            Severity.INFO,
            ("Each node indexes only its own rows, so a read by %s that does not also give %s may"
                    + " have to ask every node.")
                .formatted(
                    (columns.size() > 1 ? "any of " : "") + Identifiers.quoteAll(columns),
                    subject.key()),
            "If such a read is frequent, give it a table that is partitioned by that column."));
  }
}
