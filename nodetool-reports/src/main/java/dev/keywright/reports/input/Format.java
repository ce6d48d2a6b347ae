package dev.keywright.reports.input;

import org.jspecify.annotations.Nullable;

/** One kind of text. A new format is one class and one line in {@link TextReader}. */
@FunctionalInterface
interface Format {
  /**
   * A reader for the output that starts at this line, or null. Every format is asked about every
   * line of a log, so it must say no quickly.
   *
   * @param line never blank, and without its indentation
   */
  @Nullable Section open(String line, Page page);

  /** Reads one output, a line at a time, from the line that opened it. */
  interface Section {
    /**
     * Reads a line if it belongs to this output.
     *
     * @throws IllegalArgumentException if it does but is malformed; the message holds no key
     */
    boolean take(String line);

    /** Whether this line should go to another format if one knows it, though it could be taken. */
    default boolean mayGiveUp(String line) {
      return false;
    }

    /** Called once, when another output starts or the file ends. */
    default void close() {}

    /** Whether, now that it is closed, the output proved to be in this format. */
    default boolean wasOfUse() {
      return true;
    }
  }
}
