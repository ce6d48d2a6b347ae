package dev.keywright.reports.measurement;

import dev.keywright.core.measurement.Certainty;
import dev.keywright.core.measurement.Coverage;
import dev.keywright.core.measurement.Source;
import dev.keywright.core.unit.Counts;
import dev.keywright.reports.document.Block;
import dev.keywright.reports.document.Cell;
import dev.keywright.reports.document.Grid;
import dev.keywright.reports.document.Headline;
import dev.keywright.reports.document.Tone;
import java.util.List;

/** Says where figures came from, how sure they are, and what they leave out. */
final class Provenance {
  private static final int GAPS_IN_TEXT = 5;
  private static final int GAPS_IN_HTML = 200;

  private Provenance() {}

  static Block note(Source source, String basis) {
    String from =
        switch (source) {
          case SCAN -> "a CQL scan";
          case PLUGIN -> "the plugin";
          case JMX -> "JMX";
          case SYSTEM_VIEWS -> "system_views";
          case SSTABLES -> "SSTables";
          case NODETOOL -> "nodetool output";
          case LOG -> "logs";
          case CLIENT -> "the client's own counts";
        };
    if (basis.isEmpty()) {
      return new Block.Note("From " + from + ".");
    }
    return new Block.Note(
        (basis.contains(from) ? "" : "From " + from + ". ")
            + Character.toUpperCase(basis.charAt(0))
            + basis.substring(1)
            + (basis.endsWith(".") ? "" : "."));
  }

  /**
   * One or two words to set beside a figure.
   *
   * @param bound what to call it if it is a bound
   */
  static String certainty(Certainty certainty, Coverage coverage, String bound) {
    if (coverage.partial()) {
      return "measured part only";
    }
    return switch (certainty) {
      case EXACT -> "exact";
      case BOUND -> bound;
      case ESTIMATE -> "estimate";
    };
  }

  /** What went unmeasured; nothing if all was measured. */
  static List<Block> gaps(Coverage coverage) {
    if (!coverage.partial()) {
      return List.of();
    }
    List<List<Cell>> rows =
        coverage.gaps().stream()
            .limit(GAPS_IN_HTML)
            .map(gap ->
                List.of(
                    gap.range() == null ? Cell.UNKNOWN : Cell.code(gap.range().display()),
                    gap.node() == null ? Cell.UNKNOWN : Cell.code(gap.node()),
                    Cell.text(gap.reason())))
            .toList();
    String headline =
        "Partial"
            + (coverage.share() < 1
                ? ": " + Counts.percent(coverage.share()) + " of the ring was measured"
                : "")
            + ", with "
            + Counts.of(coverage.gaps().size(), "gap");
    return List.of(
        new Headline(Tone.WARNING, headline, ""),
        new Grid(List.of("Range", "Node", "Why"), rows, GAPS_IN_TEXT).withoutUnknownColumns());
  }
}
