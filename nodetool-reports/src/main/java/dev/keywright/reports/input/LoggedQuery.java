package dev.keywright.reports.input;

import dev.keywright.reports.evidence.PrintedKey;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds the partition in a query that Cassandra logged. From 4.0 that is {@code a = 'x' AND b = 7};
 * 3.x writes {@code a, b = x, 7} and quotes nothing. Cassandra cuts a query off at 512 characters,
 * so a value counts only if something follows it.
 */
final class LoggedQuery {
  private static final String WHERE = " WHERE ";
  private static final int MAX_LENGTH = 1000;
  private static final Pattern EQUALITY =
      Pattern.compile(
          "\\(?((?:\"?\\w++\"?(?:, )?){1,20}+)\\)? = ('[^']*+'(?:'[^']*+')*+|[^'].*?)(?: AND |(?= LIMIT | PER PARTITION | ORDER BY | ALLOW FILTERING|' \\(last scanned))");

  private LoggedQuery() {}

  /**
   * The equalities that open the WHERE clause after a table's name; null for a range of partitions.
   */
  static @Nullable PrintedKey restrictions(String afterTable) {
    if (!afterTable.startsWith(WHERE)) {
      return null;
    }
    List<String> columns = new ArrayList<>();
    List<String> values = new ArrayList<>();
    Matcher equality =
        EQUALITY
            .matcher(afterTable)
            .region(WHERE.length(), Math.min(MAX_LENGTH, afterTable.length()));
    while (equality.lookingAt()) {
      List<String> names = List.of(equality.group(1).replace("\"", "").split(", ", -1));
      List<String> given =
          names.size() == 1
              ? List.of(equality.group(2))
              : List.of(equality.group(2).replaceAll("^\\(|\\)$", "").split(", ", -1));
      if (names.size() != given.size()) {
        break;
      }
      columns.addAll(names);
      values.addAll(given);
      equality.region(equality.end(), equality.regionEnd());
    }
    return columns.isEmpty() ? null : new PrintedKey.Restrictions(columns, values);
  }
}
