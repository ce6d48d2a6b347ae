package dev.keywright.reports.rekey;

import dev.keywright.core.measurement.Certainty;
import dev.keywright.core.unit.Counts;
import dev.keywright.core.unit.Durations;
import dev.keywright.modeler.rekey.Advice;
import dev.keywright.modeler.rekey.Brief;
import dev.keywright.modeler.rekey.Census;
import dev.keywright.modeler.rekey.NewKey;
import dev.keywright.modeler.rekey.Outcome;
import dev.keywright.reports.document.Block;
import dev.keywright.reports.document.Cell;
import dev.keywright.reports.document.Grid;
import dev.keywright.reports.document.Tone;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The candidate keys side by side. */
final class CandidateGrid {
  private static final List<String> HEADINGS =
      List.of("Key", "Most rows", "Largest", "Grown", "Median", "Partitions", "Skew", "Read", "");

  private CandidateGrid() {}

  static List<Block> of(Advice advice) {
    List<List<Cell>> rows =
        advice.candidates().stream().map(candidate -> row(advice, candidate)).toList();
    Duration span = advice.brief().span();
    return List.of(
        new Grid(HEADINGS, rows).withoutUnknownColumns(),
        new Block.Note(
            ("Rows are %s; bytes are estimated from each row's values, uncompressed, on one replica."
                    + " Grown: the largest partition if the busy keys go on for up to ten years."
                    + "%s Read: the partitions that the median key touches for %s, an estimate.")
                .formatted(
                    advice.trial().certainty() == Certainty.EXACT ? "exact" : "as read",
                    spreads(advice) ? " Skew: the fullest node over the mean." : "",
                    span == null
                        ? "its latest " + Census.PAGE + " rows"
                        : Durations.format(span))));
  }

  /** How a key differs from the present one: {@code + month}, or all of it if it drops a column. */
  static String label(NewKey key) {
    if (key.isCurrent()) {
      return "as now";
    }
    List<String> parts = new ArrayList<>();
    key.columns().stream()
        .filter(column -> !key.onlySplits() || !key.source().partitionKey().contains(column))
        .forEach(column -> parts.add(column.cql()));
    if (key.bucket() != null) {
      parts.add(key.bucket().label());
    }
    if (key.salts() > 1) {
      parts.add(key.salts() + " salts");
    }
    return (key.onlySplits() ? "+ " : "") + String.join(", ", parts);
  }

  private static List<Cell> row(Advice advice, Advice.Assessed candidate) {
    Outcome outcome = candidate.outcome();
    long limit = advice.brief().limits().partitionBytes();
    return List.of(
        Cell.code(label(candidate.key())),
        Cell.count(outcome.largestRows()),
        Cell.bytes(outcome.largestBytes())
            .in(outcome.largestBytes() > limit ? Tone.BAD : Tone.PLAIN),
        Cell.bytes(candidate.grownBytes())
            .in(candidate.grownBytes() > limit ? Tone.WARNING : Tone.PLAIN),
        Cell.bytes(outcome.bytesAt(0.5)),
        Cell.count(outcome.partitions()),
        Cell.figure(
            spreads(advice) ? outcome.imbalance() : null,
            ratio -> String.format(Locale.ROOT, "%.2f", ratio)),
        Cell.figure(
            candidate.partitionsPerRead(),
            n -> Counts.format(n < 10 ? Math.rint(n * 10) / 10 : Math.rint(n))),
        remark(advice, candidate));
  }

  /** Where every node holds everything, no key can change the balance. */
  private static boolean spreads(Advice advice) {
    Brief.Setting setting = advice.brief().setting();
    return setting.nodes() > setting.replicas();
  }

  private static Cell remark(Advice advice, Advice.Assessed candidate) {
    if (candidate.outcome().unplacedRows() > 0) {
      return Cell.text("loses " + Counts.of(candidate.outcome().unplacedRows(), "row"))
          .in(Tone.BAD);
    } else if (candidate.equals(advice.recommended())) {
      return Cell.text(candidate.key().isCurrent() ? "keep" : "recommended").in(Tone.GOOD);
    } else if (advice.brief().proposed().filter(candidate.key()::equals).isPresent()) {
      return Cell.text("proposed");
    }
    return Cell.text("");
  }
}
