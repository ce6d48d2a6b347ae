package dev.keywright.modeler.review;

import dev.keywright.core.finding.Finding;
import dev.keywright.core.finding.Severity;
import dev.keywright.core.unit.Counts;
import dev.keywright.modeler.naming.Role;
import java.util.Optional;

/** A partition key made of time alone: one moving partition takes every write. */
final class TimeOnlyKey implements Suspicion {
  @Override
  public Optional<Finding> check(Subject subject) {
    boolean shared = subject.wide() || subject.table().hasCounters();
    if (!shared || !subject.keyedOnlyBy(Role.PERIOD, Role.INSTANT)) {
      return Optional.empty();
    }
    return Optional.of(
        subject.finding(
            "time-only-key",
            Severity.WARNING,
            ("The partition key %s looks like time alone. If rows are written as they happen, one"
                    + " partition takes every write, however many nodes there are.")
                .formatted(subject.key()),
            ("If the whole table can pass %s writes, add a column that the reads know, or a salt,"
                    + " to the partition key. A finer time bucket does not cool it.")
                .formatted(Counts.perSecond(subject.limits().writesPerPartition()))));
  }
}
