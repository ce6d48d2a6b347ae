package dev.keywright.reports.document;

import dev.keywright.core.unit.ByteSizes;
import dev.keywright.core.unit.Counts;
import java.util.function.DoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * One value in a {@link Grid}.
 *
 * @param order the number by which it sorts; null to sort by its text
 * @param code whether it is a name, key or other code
 * @param where a WHERE clause that HTML offers to copy
 */
public record Cell(
    String text, @Nullable Double order, Tone tone, boolean code, @Nullable String where) {
  public static final Cell UNKNOWN = text("unknown").in(Tone.MUTED);

  /** Words. */
  public static Cell text(String text) {
    return new Cell(text, null, Tone.PLAIN, false, null);
  }

  /** A name, key or other code. */
  public static Cell code(String text) {
    return new Cell(text, null, Tone.PLAIN, true, null);
  }

  /** A figure, already worded, and its value. */
  public static Cell figure(String text, double order) {
    return new Cell(text, order, Tone.PLAIN, false, null);
  }

  /** A figure and the way to word it; {@link #UNKNOWN} for null. */
  public static Cell figure(@Nullable Number value, DoubleFunction<String> format) {
    return value == null ? UNKNOWN : figure(format.apply(value.doubleValue()), value.doubleValue());
  }

  /** A count; {@link #UNKNOWN} for null. */
  public static Cell count(@Nullable Number count) {
    return figure(count, Counts::format);
  }

  /** A size; {@link #UNKNOWN} for null. */
  public static Cell bytes(@Nullable Number bytes) {
    return figure(bytes, ByteSizes::format);
  }

  /** A rate each second; {@link #UNKNOWN} for null. */
  public static Cell perSecond(@Nullable Number rate) {
    return figure(rate, Counts::perSecond);
  }

  /** This cell in another tone. */
  public Cell in(Tone other) {
    return new Cell(text, order, other, code, where);
  }

  /** This cell with a clause to copy. */
  public Cell selectedBy(@Nullable String clause) {
    return new Cell(text, order, tone, code, clause);
  }
}
