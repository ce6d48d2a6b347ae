package dev.keywright.modeler.review;

import dev.keywright.core.finding.Finding;
import dev.keywright.core.finding.Severity;
import dev.keywright.core.schema.Table;
import dev.keywright.modeler.naming.Role;
import java.util.Optional;

/** A partition key with few values, such as a status: a few partitions hold the whole table. */
final class LowCardinalityKey implements Suspicion {
  @Override
  public Optional<Finding> check(Subject subject) {
    boolean fewValues =
        subject.keyedBy(Role.CATEGORY) && subject.keyedOnlyBy(Role.CATEGORY, Role.PERIOD);
    if (!fewValues || !subject.wide() || holdsOnlyCategories(subject.table())) {
      return Optional.empty();
    }
    return Optional.of(
        subject.finding(
            "low-cardinality-key",
            Severity.WARNING,
            ("The partition key %s probably has few values%s. A few partitions then take all of the"
                    + " rows and writes, and the commonest value takes most.")
                .formatted(subject.key(), subject.keyedBy(Role.PERIOD) ? " at a time" : ""),
            "Unless the table is small and stays so, add a column with many values, or a salt, to"
                + " the partition key."));
  }

  /** Such as the regions of each country: a small list, whatever its key. */
  private static boolean holdsOnlyCategories(Table table) {
    return table.clusteringColumns().stream()
        .map(Role::of)
        .allMatch(role -> role == Role.CATEGORY || role == Role.PERIOD);
  }
}
