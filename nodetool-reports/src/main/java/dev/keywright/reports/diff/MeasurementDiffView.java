package dev.keywright.reports.diff;

import dev.keywright.core.finding.Finding;
import dev.keywright.core.measurement.TableMeasurement;
import dev.keywright.core.unit.Counts;
import dev.keywright.reports.diff.TablePair.Presence;
import dev.keywright.reports.document.Block;
import dev.keywright.reports.document.Cell;
import dev.keywright.reports.document.Document;
import dev.keywright.reports.document.Findings;
import dev.keywright.reports.document.Grid;
import dev.keywright.reports.document.Headline;
import dev.keywright.reports.document.Tone;
import dev.keywright.reports.measurement.Comparison;
import dev.keywright.reports.measurement.Comparison.Side;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Lays out a diff: the verdict, what happened to each finding, then the tables that moved most. */
record MeasurementDiffView(MeasurementDiff diff) {
  private static final int TABLES_OPEN = 3;
  private static final int TABLES_WITH_CHARTS = 30;
  private static final int ROWS_IN_TEXT = 15;

  Document document(String subtitle) {
    List<Block> blocks = new ArrayList<>(List.of(headline()));
    if (!diff.findings().isEmpty()) {
      blocks.add(new Block.Section("Regressions", new Findings(diff.findings())));
    }
    if (!diff.fixed().isEmpty()) {
      blocks.add(
          new Block.Section(
              "Fixed", new Findings(diff.fixed()).summary("Earlier finding", _ -> Tone.GOOD)));
    }
    addList("Still there", diff.remaining(), blocks);
    addList("Not measured again", diff.unverified(), blocks);
    List<TablePair> pairs =
        diff.pairs().stream()
            .collect(
                Collectors.groupingBy(
                    MeasurementDiffView::interest, TreeMap::new, Collectors.toList()))
            .values()
            .stream()
            .flatMap(List::stream)
            .toList();
    if (pairs.size() > 1) {
      blocks.add(new Block.Section("Tables", overview(pairs)));
    }
    List<Block> folded = new ArrayList<>();
    for (int at = 0; at < pairs.size(); at++) {
      TablePair pair = pairs.get(at);
      if (at == 0 || (at < TABLES_OPEN && interest(pair) < 2)) {
        blocks.add(new Block.Section(pair.name().dotted(), table(pair, true)));
      } else {
        boolean charts = at < TABLES_WITH_CHARTS;
        folded.add(new Block.Detail(pair.name().dotted(), () -> table(pair, charts)));
      }
    }
    if (!folded.isEmpty()) {
      blocks.add(new Block.Section("Other tables", folded));
    }
    return new Document("Before and after", subtitle, blocks);
  }

  private Headline headline() {
    List<String> detail = new ArrayList<>();
    addCount(diff.fixed(), "fixed", detail);
    addCount(diff.remaining(), "still there", detail);
    addCount(diff.unverified(), "not measured again", detail);
    if (diff.partial()) {
      detail.add("A measurement is partial, so some of the change may lie in what it left out.");
    }
    Headline counted = Headline.of(diff.findings(), "No regression", String.join(" ", detail));
    if (counted.tone() != Tone.GOOD) {
      return new Headline(counted.tone(), "Worse than before: " + counted.text(), counted.detail());
    }
    boolean unsure = diff.partial() || !diff.unverified().isEmpty();
    return unsure
        ? new Headline(Tone.WARNING, "No regression in what was measured", counted.detail())
        : counted;
  }

  private static void addCount(List<Finding> findings, String fate, List<String> detail) {
    if (!findings.isEmpty()) {
      detail.add(Counts.of(findings.size(), "finding") + " " + fate + ".");
    }
  }

  private static void addList(String title, List<Finding> findings, List<Block> blocks) {
    if (!findings.isEmpty()) {
      blocks.add(new Block.Section(title, new Findings(findings).summary("Finding")));
    }
  }

  /** Tables that got worse come first, then those that changed, then the rest. */
  private static int interest(TablePair pair) {
    if (!pair.regressions().isEmpty()) {
      return 0;
    }
    boolean moved = pair.changes().stream().anyMatch(change -> change.grew() || change.shrank());
    return moved || !pair.fixed().isEmpty() ? 1 : 2;
  }

  private static Block overview(List<TablePair> pairs) {
    List<List<Cell>> rows = new ArrayList<>();
    for (TablePair pair : pairs) {
      List<Cell> largest = pair.change(Figure.LARGEST_PARTITION).row();
      rows.add(
          List.of(
              Cell.code(pair.name().dotted()),
              fate(pair),
              largest.get(1),
              largest.get(2),
              largest.get(3)));
    }
    return new Grid(
            List.of("Table", "Result", "Largest before", "Largest after", "Change"),
            rows,
            ROWS_IN_TEXT)
        .withoutUnknownColumns();
  }

  private static Cell fate(TablePair pair) {
    List<Finding> regressions = new Findings(pair.regressions()).findings();
    Tone tone = regressions.isEmpty() ? Tone.MUTED : Findings.tone(regressions.getFirst());
    if (pair.presence() != Presence.BOTH) {
      return Cell.text(pair.presence() == Presence.ADDED ? "only after" : "only before").in(tone);
    } else if (!regressions.isEmpty()) {
      return Cell.text("worse").in(tone);
    }
    return pair.fixed().isEmpty()
        ? Cell.text("no worse").in(tone)
        : Cell.text("better").in(Tone.GOOD);
  }

  private static List<Block> table(TablePair pair, boolean charts) {
    List<Block> blocks = new ArrayList<>();
    List<List<Cell>> rows = pair.changes().stream().map(Change::row).toList();
    blocks.add(
        rows.isEmpty()
            ? new Block.Note("Neither measurement has figures to compare.")
            : new Grid(List.of("Figure", "Before", "After", "Change"), rows));
    TableMeasurement before = pair.before().table();
    TableMeasurement after = pair.after().table();
    boolean renamed = !before.name().equals(after.name());
    var comparison =
        new Comparison(
            side(pair.before(), renamed), side(pair.after(), renamed), pair.thresholds().limits());
    if (charts && (before.sizes() != null || after.sizes() != null)) {
      blocks.add(new Block.Section("Size", comparison.size()));
    }
    if (charts && (before.traffic() != null || after.traffic() != null)) {
      blocks.add(new Block.Section("Traffic", comparison.heat()));
    }
    return blocks;
  }

  /** The findings are left out, having been sorted by their fate above. */
  private static Side side(Side side, boolean named) {
    return new Side(
        side.label() + (named ? ": " + side.table().name().dotted() : ""), side.table(), List.of());
  }
}
