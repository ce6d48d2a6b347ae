package dev.keywright.reports.document;

import java.util.List;
import java.util.stream.IntStream;

/**
 * Rows under headings, which HTML lets the reader sort.
 *
 * @param brief how many rows text and Markdown show; HTML shows all
 */
public record Grid(List<String> headings, List<List<Cell>> rows, int brief) implements Block {
  public Grid {
    for (List<Cell> row : rows) {
      if (row.size() != headings.size()) {
        throw new IllegalArgumentException(row.size() + " cells under " + headings);
      }
    }
  }

  /** A grid that every format shows whole. */
  public Grid(List<String> headings, List<List<Cell>> rows) {
    this(headings, rows, rows.size());
  }

  /** Whether a column holds figures, which are set to the right. */
  public boolean numeric(int column) {
    return rows.stream().anyMatch(row -> row.get(column).order() != null);
  }

  /** This grid without the columns in which every cell is {@link Cell#UNKNOWN}. */
  public Grid withoutUnknownColumns() {
    List<Integer> known =
        IntStream.range(0, headings.size())
            .filter(column -> rows.stream().anyMatch(row -> !row.get(column).equals(Cell.UNKNOWN)))
            .boxed()
            .toList();
    return new Grid(
        known.stream().map(headings::get).toList(),
        rows.stream().map(row -> known.stream().map(row::get).toList()).toList(),
        brief);
  }
}
