package dev.keywright.reports.text;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/** Makes any text safe to show, and measures it in a terminal's columns. */
public final class TerminalText {
  private static final int ZERO_WIDTH_NON_JOINER = 0x200C;
  private static final int ZERO_WIDTH_JOINER = 0x200D;

  /** The first and last code points of the main blocks that take two columns. */
  private static final int[] WIDE = {
    0x1100, 0x115F, 0x2E80, 0xA4CF, 0xAC00, 0xD7A3, 0xF900, 0xFAFF, 0xFE30, 0xFE6F, 0xFF00, 0xFF60,
    0xFFE0, 0xFFE6, 0x1F300, 0x1FAFF, 0x20000, 0x3FFFD
  };

  private TerminalText() {}

  /**
   * The text on one line, with each character that could move the cursor, reorder text or hide
   * written as its escape, such as {@code \n}.
   */
  public static String safe(String text) {
    var safe = new StringBuilder(text.length());
    for (int at = 0; at < text.length(); ) {
      int point = text.codePointAt(at);
      at += Character.charCount(point);
      switch (point) {
        case '\n' -> safe.append("\\n");
        case '\r' -> safe.append("\\r");
        case '\t' -> safe.append("\\t");
        default -> appendVisibly(point, safe);
      }
    }
    return safe.toString();
  }

  /** As {@link #safe}, for text that is meant to have several lines and may be indented by tabs. */
  public static String safeLines(String text) {
    List<String> lines = new ArrayList<>();
    for (String line : text.split("\r?\n", -1)) {
      lines.add(safe(line.replace("\t", "    ")));
    }
    return String.join("\n", lines);
  }

  /** The columns that safe text takes. */
  public static int width(String text) {
    int width = 0;
    for (int at = 0; at < text.length(); ) {
      int point = text.codePointAt(at);
      at += Character.charCount(point);
      width += width(point);
    }
    return width;
  }

  /**
   * Breaks safe text into lines of at most {@code width} columns, at spaces where it can, and not
   * inside a short command between backticks. A name too long for a line breaks after a dot or an
   * underscore.
   */
  static List<String> wrap(String text, int width) {
    List<String> lines = new ArrayList<>();
    int start = 0;
    int space = -1;
    int used = 0;
    int codeEnd = -1;
    boolean unbroken = false;
    for (int at = 0; at < text.length(); ) {
      int point = text.codePointAt(at);
      if (point == '`' && at > codeEnd) {
        codeEnd = Math.max(at, text.indexOf('`', at + 1));
        unbroken = codeEnd - at < width / 2;
      } else if (point == ' ' && !(unbroken && at < codeEnd && space > start)) {
        space = at;
      }
      used += width(point);
      if (used > width && at > start) {
        int end = space > start ? space : joint(text, start, at);
        lines.add(text.substring(start, end));
        start = space > start ? end + 1 : end;
        at = start;
        used = 0;
      } else {
        at += Character.charCount(point);
      }
    }
    if (start < text.length() || lines.isEmpty()) {
      lines.add(text.substring(start));
    }
    return lines;
  }

  /** Where to break a word that fills a line: after its last dot or underscore, else at the end. */
  private static int joint(String text, int start, int end) {
    for (int at = end; at > start + 1; at--) {
      if (text.charAt(at - 1) == '.' || text.charAt(at - 1) == '_') {
        return at;
      }
    }
    return end;
  }

  /** The spaces that bring safe text up to a width. */
  static String padding(String text, int width) {
    return " ".repeat(Math.max(0, width - width(text)));
  }

  private static void appendVisibly(int point, StringBuilder safe) {
    if (!hidden(point)) {
      safe.appendCodePoint(point);
      return;
    }
    for (char unit : Character.toChars(point)) {
      safe.append("\\u").append(HexFormat.of().toHexDigits(unit));
    }
  }

  private static boolean hidden(int point) {
    return switch (Character.getType(point)) {
      case Character.CONTROL,
          Character.SURROGATE,
          Character.LINE_SEPARATOR,
          Character.PARAGRAPH_SEPARATOR ->
          true;
      // The joiners spell Persian words and emoji, and move nothing.
      case Character.FORMAT -> point != ZERO_WIDTH_NON_JOINER && point != ZERO_WIDTH_JOINER;
      default -> false;
    };
  }

  private static int width(int point) {
    int type = Character.getType(point);
    if (type == Character.NON_SPACING_MARK
        || type == Character.ENCLOSING_MARK
        || type == Character.FORMAT) {
      return 0;
    }
    for (int i = 0; i < WIDE.length && point >= WIDE[i]; i += 2) {
      if (point <= WIDE[i + 1]) {
        return 2;
      }
    }
    return 1;
  }
}
