package dev.keywright.reports.document;

import dev.keywright.core.finding.Finding;
import java.util.List;
import java.util.Locale;

/** Findings with their evidence and fixes, which it puts worst first. */
public record Findings(List<Finding> findings) implements Block {
  private static final int ROWS_IN_TEXT = 15;

  public Findings {
    findings = findings.stream().sorted(Finding.WORST_FIRST).toList();
  }

  /** The findings at one row each, without evidence or fix. */
  public Grid summary(String heading) {
    List<List<Cell>> rows = findings.stream().map(Findings::row).toList();
    return new Grid(List.of(heading, "Table", "What"), rows, ROWS_IN_TEXT);
  }

  private static List<Cell> row(Finding finding) {
    return List.of(
        Cell.text(finding.rule() + (finding.accepted() == null ? "" : " (accepted)"))
            .in(tone(finding)),
        finding.table() == null ? Cell.text("cluster") : Cell.code(finding.table().dotted()),
        Cell.text(finding.message()));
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
