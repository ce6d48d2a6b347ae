package dev.keywright.reports.input;

import java.util.ArrayList;
import java.util.List;
import java.util.StringTokenizer;

/** Splits a line of a table at its blanks, faster than a pattern does. */
final class Words {
  private Words() {}

  /** The first words of a line, up to the most that are wanted. */
  static List<String> of(String line, int most) {
    List<String> words = new ArrayList<>();
    var tokens = new StringTokenizer(line, " \t");
    while (tokens.hasMoreTokens() && words.size() < most) {
      words.add(tokens.nextToken());
    }
    return words;
  }
}
