package dev.keywright.reports.finding;

import dev.keywright.core.finding.Finding;
import java.util.Optional;

/** What nodes are unbalanced in. One rule reports all three, and its message says which. */
public enum Unbalanced {
  DATA,
  WRITES,
  READS;

  /** Empty for a finding of another rule. */
  public static Optional<Unbalanced> in(Finding finding) {
    if (!finding.rule().equals(UnbalancedData.RULE)) {
      return Optional.empty();
    }
    if (finding.message().contains(" " + Operation.WRITE.plural())) {
      return Optional.of(WRITES);
    }
    return Optional.of(finding.message().contains(" " + Operation.READ.plural()) ? READS : DATA);
  }
}
