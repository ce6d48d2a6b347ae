package dev.keywright.reports.text;

import java.util.ArrayList;
import java.util.List;

/** Breaks long lines of CQL where that cannot change their meaning. */
final class CqlLines {
  private static final String INDENT = "    ";

  private CqlLines() {}

  /** The line, broken at spaces outside quotes. A line with a comment or $$ string stays whole. */
  static List<String> fold(String line, int width) {
    if (line.contains("--") || line.contains("//") || line.contains("$$")) {
      return List.of(line);
    }
    List<String> lines = new ArrayList<>();
    String margin = line.substring(0, line.length() - line.stripLeading().length());
    String indent = margin;
    int start = margin.length();
    int space = -1;
    char quote = 0;
    for (int at = start; at < line.length(); at++) {
      char next = line.charAt(at);
      if (next == quote) {
        quote = 0;
      } else if (quote == 0 && (next == '\'' || next == '"')) {
        quote = next;
      } else if (quote == 0 && next == ' ') {
        space = at;
      }
      if (indent.length() + at - start >= width && space > start) {
        lines.add(indent + line.substring(start, space));
        indent = margin + INDENT;
        start = space + 1;
      }
    }
    lines.add(indent + line.substring(start));
    return List.copyOf(lines);
  }
}
