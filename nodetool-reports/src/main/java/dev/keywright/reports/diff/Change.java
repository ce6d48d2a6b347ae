package dev.keywright.reports.diff;

import dev.keywright.core.unit.Counts;
import dev.keywright.reports.diff.Figure.Span;
import dev.keywright.reports.document.Cell;
import dev.keywright.reports.document.Tone;
import dev.keywright.reports.json.JsonObject;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One figure, before and after. It has moved only if its whole span has, by more than a tenth. */
record Change(Figure figure, @Nullable Span before, @Nullable Span after, double limit) {
  private static final double NOISE = 1.1;

  boolean grew() {
    return before != null && after != null && after.low() > NOISE * before.high();
  }

  boolean shrank() {
    return before != null && after != null && NOISE * after.high() < before.low();
  }

  /** Whether it is now surely above this share of its limit. */
  boolean above(double share) {
    return after != null && after.low() > share * limit;
  }

  String sentence() {
    return figure.label + ": from " + cell(before).text() + " to " + cell(after).text() + ".";
  }

  List<Cell> row() {
    return List.of(Cell.text(figure.label), cell(before), cell(after), movement());
  }

  Cell cell(@Nullable Span span) {
    if (span == null) {
      return Cell.UNKNOWN;
    }
    Tone tone = span.low() > limit ? Tone.BAD : span.high() > limit ? Tone.WARNING : Tone.PLAIN;
    return Cell.figure(figure.format(span), span.low()).in(tone);
  }

  JsonObject json() {
    return new JsonObject()
        .put("figure", figure)
        .optional("before", before, Change::json)
        .optional("after", after, Change::json)
        .put("change", grew() ? "grew" : shrank() ? "shrank" : bounded() ? "steady" : null);
  }

  /** A missing or open figure could have moved by any amount. */
  private boolean bounded() {
    return before != null
        && after != null
        && Double.isFinite(before.high())
        && Double.isFinite(after.high());
  }

  private static JsonObject json(Span span) {
    return new JsonObject().put("atLeast", span.low()).put("atMost", span.high());
  }

  /** Of spans, the least movement that they allow. */
  private Cell movement() {
    if (before == null || after == null) {
      return Cell.UNKNOWN;
    }
    boolean exact = before.low() == before.high() && after.low() == after.high();
    boolean up = after.low() > before.high();
    if (!up && after.high() >= before.low()) {
      return Cell.figure(exact ? "none" : "none that is sure", 1).in(Tone.MUTED);
    } else if (up && before.high() == 0) {
      return Cell.figure("up from none", Double.MAX_VALUE);
    }
    double ratio = up ? after.low() / before.high() : after.high() / before.low();
    String amount =
        ratio >= 2
            ? Counts.format(ratio) + "×"
            : (up ? "+" : "−") + Counts.percent(Math.abs(ratio - 1));
    Cell cell = Cell.figure(amount + (exact ? "" : " or more"), ratio);
    return shrank() && Double.isFinite(limit)
        ? cell.in(Tone.GOOD)
        : grew() && above(0.5) ? cell.in(Tone.WARNING) : cell;
  }
}
