package dev.keywright.core.failure;

import java.util.Collection;
import java.util.Locale;
import java.util.Optional;

/** Finds the name that a user probably meant. */
public final class Spelling {
  private Spelling() {}

  /** A sentence to append to an error, with its leading space; empty if no name is close. */
  public static String suggestion(String typed, Collection<String> known) {
    return closest(typed, known).map(name -> " Did you mean '" + name + "'?").orElse("");
  }

  /** The nearest name, if it differs in letter case alone or by about one edit in three letters. */
  public static Optional<String> closest(String typed, Collection<String> known) {
    String wanted = typed.toLowerCase(Locale.ROOT);
    int fewest = Math.clamp(wanted.length() / 3, 1, 3) + 1;
    String best = null;
    for (String name : known) {
      if (Math.abs(name.length() - wanted.length()) < fewest) {
        int edits = edits(wanted, name.toLowerCase(Locale.ROOT));
        if (edits < fewest) {
          fewest = edits;
          best = name;
        }
      }
    }
    return Optional.ofNullable(best);
  }

  /** The insertions, deletions, substitutions and swaps of neighbours that turn one into other. */
  private static int edits(String one, String other) {
    int[][] rows = new int[3][other.length() + 1];
    for (int i = 0; i <= one.length(); i++) {
      int[] row = rows[i % 3];
      int[] above = rows[(i + 2) % 3];
      for (int j = 0; j <= other.length(); j++) {
        if (i == 0 || j == 0) {
          row[j] = i + j;
          continue;
        }
        int substitution = one.charAt(i - 1) == other.charAt(j - 1) ? 0 : 1;
        row[j] = Math.min(above[j - 1] + substitution, Math.min(above[j], row[j - 1]) + 1);
        if (i > 1
            && j > 1
            && one.charAt(i - 1) == other.charAt(j - 2)
            && one.charAt(i - 2) == other.charAt(j - 1)) {
          row[j] = Math.min(row[j], rows[(i + 1) % 3][j - 2] + 1);
        }
      }
    }
    return rows[one.length() % 3][other.length()];
  }
}
