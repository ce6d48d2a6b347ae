package dev.keywright.reports.document;

import dev.keywright.core.finding.Finding;
import dev.keywright.core.finding.Severity;
import dev.keywright.core.unit.Counts;
import java.util.ArrayList;
import java.util.List;

/**
 * What a report concludes, for its top.
 *
 * @param detail prose; may be empty
 */
public record Headline(Tone tone, String text, String detail) implements Block {
  /** Counts the errors and warnings that are not accepted; says {@code clean} if there are none. */
  public static Headline of(List<Finding> findings, String clean, String detail) {
    long errors = open(findings, Severity.ERROR);
    long warnings = open(findings, Severity.WARNING);
    List<String> counts = new ArrayList<>();
    if (errors > 0) {
      counts.add(Counts.of(errors, "error"));
    }
    if (warnings > 0) {
      counts.add(Counts.of(warnings, "warning"));
    }
    return counts.isEmpty()
        ? new Headline(Tone.GOOD, clean, detail)
        : new Headline(errors > 0 ? Tone.BAD : Tone.WARNING, String.join(" and ", counts), detail);
  }

  private static long open(List<Finding> findings, Severity severity) {
    return findings.stream()
        .filter(finding -> finding.accepted() == null && finding.severity() == severity)
        .count();
  }
}
