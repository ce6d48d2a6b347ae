package dev.keywright.loader.scan;

/**
 * How many rows one worker asks for. CQL limits a page by rows alone, so this starts small and
 * grows while the pages stay within about 2 MiB. After a failure it grows slowly.
 */
final class PageSize {
  static final int MOST_ROWS = 5000;

  private static final long TARGET_BYTES = 2 << 20;
  private static final int STEP = 8;

  private int rows = STEP;
  private boolean wary;

  int rows() {
    return rows;
  }

  /** Learns from a page that arrived. A short page proves nothing about a longer one. */
  void received(int pageRows, int pageBytes) {
    if (pageRows > 0) {
      long fitting = TARGET_BYTES * pageRows / Math.max(1, pageBytes);
      long grown = Math.max(rows, wary ? pageRows + pageRows / 4 + 1 : pageRows * STEP);
      rows = Math.clamp(Math.min(fitting, grown), 1, MOST_ROWS);
    }
  }

  /** Asks for fewer rows from now on; false if it was down to one already. */
  boolean shrink() {
    boolean possible = rows > 1;
    rows = Math.max(1, rows / STEP / 2);
    wary = true;
    return possible;
  }
}
