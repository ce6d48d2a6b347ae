package dev.keywright.reports.document;

import dev.keywright.core.finding.Finding;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** Findings with their evidence and fixes, which it puts worst first. */
public record Findings(List<Finding> findings) implements Block {
  private static final int ROWS_IN_TEXT = 15;

  public Findings {
    findings = findings.stream().sorted(Finding.WORST_FIRST).toList();
  }

  /** The findings at one row each, without evidence or fix. */
  public Grid summary(String heading) {
    return summary(heading, Findings::tone);
  }

  /** As {@link #summary(String)}, in other tones. */
  public Grid summary(String heading, Function<Finding, Tone> tone) {
    List<List<Cell>> rows =
        findings.stream().map(finding -> row(finding, tone.apply(finding))).toList();
    return new Grid(List.of(heading, "Table", "What"), rows, ROWS_IN_TEXT);
  }

  private static List<Cell> row(Finding finding, Tone tone) {
    return List.of(
        Cell.text(finding.rule() + (finding.accepted() == null ? "" : " (accepted)")).in(tone),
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
