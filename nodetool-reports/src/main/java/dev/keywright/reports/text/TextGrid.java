package dev.keywright.reports.text;

import dev.keywright.core.unit.Counts;
import dev.keywright.reports.document.Block;
import dev.keywright.reports.document.Cell;
import dev.keywright.reports.document.Grid;
import dev.keywright.reports.document.Tone;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Sets a grid in columns. Where it is too wide, the widest columns give way and their cells wrap.
 */
final class TextGrid {
  private static final String GAP = "  ";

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
    narrowTo(width - GAP.length() * (widths.length - 1));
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

  private void narrowTo(int room) {
    for (int excess = Arrays.stream(widths).sum() - room; excess > 0; excess--) {
      int widest = 0;
      for (int column = 1; column < widths.length; column++) {
        widest = widths[column] > widths[widest] ? column : widest;
      }
      widths[widest] = Math.max(2, widths[widest] - 1);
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
