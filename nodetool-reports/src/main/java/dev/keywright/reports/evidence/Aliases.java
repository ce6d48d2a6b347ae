package dev.keywright.reports.evidence;

import dev.keywright.core.key.PartitionKey;
import dev.keywright.core.measurement.TableMeasurement;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Keeps the hidden keys of several files apart. Each redacted file counts its aliases from one, so
 * a later file's numbers are moved past those of the files before it.
 */
final class Aliases {
  private static final Pattern ALIAS = Pattern.compile("<hidden-(\\d{1,9})>");

  private long offset;
  private long highest;

  /** The aliases that follow are another file's. */
  void nextFile() {
    offset = highest;
  }

  /** Whether any alias got a new number. */
  boolean moved() {
    return offset > 0 && highest > offset;
  }

  TableMeasurement apart(TableMeasurement table) {
    return table.withKeys(this::key);
  }

  private PartitionKey key(PartitionKey key) {
    return new PartitionKey(key.literals().stream().map(this::literal).toList());
  }

  private String literal(String literal) {
    Matcher alias = ALIAS.matcher(literal);
    if (!alias.matches()) {
      return literal;
    }
    long number = offset + Long.parseLong(alias.group(1));
    highest = Math.max(highest, number);
    return "<hidden-" + number + ">";
  }
}
