package dev.keywright.reports.document;

import dev.keywright.core.finding.Finding;
import java.util.List;
import java.util.Locale;

/** Findings with their evidence and fixes, which it puts worst first. */
public record Findings(List<Finding> findings) implements Block {
  public Findings {
    findings = findings.stream().sorted(Finding.WORST_FIRST).toList();
  }

  /** The word that heads a finding: its severity, or that it is accepted. */
  public static String label(Finding finding) {
    return finding.accepted() != null
        ? "accepted"
        : finding.severity().name().toLowerCase(Locale.ROOT);
  }

  /** The tone of that word. */
  public static Tone tone(Finding finding) {
    return finding.accepted() != null ? Tone.MUTED : Tone.of(finding.severity());
  }
}
