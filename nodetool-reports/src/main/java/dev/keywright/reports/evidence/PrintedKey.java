package dev.keywright.reports.evidence;

import java.util.List;

/** A partition key as an input shows it, before the schema says what it means. */
public sealed interface PrintedKey {
  /** As logs and nodetool print it: unquoted, with colons between the columns. */
  record Text(String text) implements PrintedKey {}

  /** As text and as the hex of its bytes. */
  record Serialized(String text, String hex) implements PrintedKey {}

  /** The equalities that open a logged query's WHERE clause; they may run past the key. */
  record Restrictions(List<String> columns, List<String> values) implements PrintedKey {}
}
