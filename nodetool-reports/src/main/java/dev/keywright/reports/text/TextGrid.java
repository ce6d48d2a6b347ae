package dev.keywright.reports.text;

import dev.keywright.core.unit.Counts;
import dev.keywright.reports.document.Block;
import dev.keywright.reports.document.Cell;
import dev.keywright.reports.document.Grid;
import dev.keywright.reports.document.Tone;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Sets a grid in columns. Where it is too wide, the widest columns give way and their cells wrap:
 * at spaces in every column, before a name is broken in any.
 */
final class TextGrid {
  private static final String GAP = "  ";
  private static final int SHORT_CELL = 10;
  private static final int LONG_NAME = 24;
  private static final int NARROWEST = 2;

  private final Grid grid;
  private final Ink ink;
  private final List<List<Cell>> rows;
  private final int[] widths;
  private final boolean[] numeric;

  private TextGrid(Grid grid, int width, Ink ink) {
    this.grid = grid;
    this.ink = ink;
    rows = shown(grid);
    widths = new int[grid.headings().size()];
    numeric = new boolean[widths.length];
    for (int column = 0; column < widths.length; column++) {
      numeric[column] = grid.numeric(column);
      widths[column] = TerminalText.width(TerminalText.safe(grid.headings().get(column)));
      for (List<Cell> row : rows) {
        int wanted = TerminalText.width(text(row.get(column)));
        widths[column] = Math.max(widths[column], Math.min(width, wanted));
      }
    }
    int room = width - GAP.length() * (widths.length - 1);
    narrowTo(room, IntStream.range(0, widths.length).map(this::unbroken).toArray());
    narrowTo(room, IntStream.range(0, widths.length).map(_ -> NARROWEST).toArray());
  }

  static List<String> lines(Grid grid, int width, Ink ink) {
    return new TextGrid(grid, width, ink).lines();
  }

  /** The rows that text and Markdown show. */
  static List<List<Cell>> shown(Grid grid) {
    return grid.rows().subList(0, Math.min(grid.brief(), grid.rows().size()));
  }

  /** A line on the rows that are not shown; empty if all are. */
  static String omitted(Grid grid) {
    return omitted(grid.rows().size() - grid.brief());
  }

  /** A line on a section that holds only details; empty for any other. */
  static String omitted(Block.Section section) {
    return omitted(
        section.blocks().stream().allMatch(Block.Detail.class::isInstance)
            ? section.blocks().size()
            : 0);
  }

  private static String omitted(int more) {
    return more > 0 ? "… and " + Counts.format(more) + " more in the HTML and JSON formats" : "";
  }

  private List<String> lines() {
    List<String> lines = new ArrayList<>();
    add(grid.headings().stream().map(name -> Cell.text(name).in(Tone.MUTED)).toList(), lines);
    rows.forEach(row -> add(row, lines));
    if (!omitted(grid).isEmpty()) {
      lines.add(ink.in(Tone.MUTED, omitted(grid)));
    }
    return lines;
  }

  /** The width at which a column breaks no short cell and no word of ordinary length. */
  private int unbroken(int column) {
    return Stream.concat(
            Stream.of(grid.headings().get(column)), rows.stream().map(row -> text(row.get(column))))
        .flatMap(text ->
            text.length() <= SHORT_CELL ? Stream.of(text) : Arrays.stream(text.split(" ", -1)))
        .mapToInt(word -> Math.min(LONG_NAME, TerminalText.width(word)))
        .max()
        .orElseThrow();
  }

  private void narrowTo(int room, int[] least) {
    for (int excess = Arrays.stream(widths).sum() - room; excess > 0; excess--) {
      IntStream.range(0, widths.length)
          .filter(column -> widths[column] > least[column])
          .reduce((one, other) -> widths[other] > widths[one] ? other : one)
          .ifPresent(widest -> widths[widest]--);
    }
  }

  private void add(List<Cell> row, List<String> lines) {
    List<List<String>> wrapped = new ArrayList<>();
    int height = 0;
    for (int column = 0; column < widths.length; column++) {
      wrapped.add(TerminalText.wrap(text(row.get(column)), widths[column]));
      height = Math.max(height, wrapped.get(column).size());
    }
    for (int at = 0; at < height; at++) {
      var line = new StringBuilder();
      for (int column = 0; column < widths.length; column++) {
        String part = at < wrapped.get(column).size() ? wrapped.get(column).get(at) : "";
        String padding = TerminalText.padding(part, widths[column]);
        String inked = ink.in(row.get(column).tone(), part);
        line.append(numeric[column] ? padding + inked : inked + padding).append(GAP);
      }
      lines.add(line.toString().stripTrailing());
    }
  }

  private static String text(Cell cell) {
    return cell.tone().marked(TerminalText.safe(cell.text()));
  }
}
