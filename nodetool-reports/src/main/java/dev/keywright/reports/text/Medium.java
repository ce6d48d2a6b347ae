package dev.keywright.reports.text;

/**
 * What receives the output.
 *
 * @param columns how wide text is drawn: from 80, which the widest grids need, to 100
 */
public record Medium(boolean terminal, boolean colour, int columns) {
  private static final int NARROWEST = 80;
  private static final int WIDEST = 100;

  /** A file or a pipe. */
  public static final Medium FILE = new Medium(false, false, WIDEST);

  /** A terminal of this many columns; 0 where that is unknown. */
  public static Medium terminal(int columns, boolean colour) {
    return new Medium(true, colour, columns <= 0 ? WIDEST : Math.clamp(columns, NARROWEST, WIDEST));
  }
}
