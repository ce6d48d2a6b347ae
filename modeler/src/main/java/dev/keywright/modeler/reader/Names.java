package dev.keywright.modeler.reader;

import dev.keywright.core.cql.Identifiers;
import dev.keywright.core.failure.Spelling;
import java.util.Collection;
import java.util.Optional;
import java.util.regex.Pattern;

/** Resolves the names that a user typed. */
final class Names {
  private static final Pattern TABLE_NAME = Pattern.compile("\\w{1,48}");
  private static final int LONGEST = 200;

  private Names() {}

  /** A declared name: as typed, less the double quotes that CQL would need. */
  static String declared(String typed) {
    String name = typed.startsWith("\"") ? Identifiers.unquote(typed) : typed;
    if (name.isEmpty()
        || name.length() > LONGEST
        || name.chars().anyMatch(Character::isISOControl)) {
      throw new IllegalArgumentException(
          "a name must be one line of 1 to " + LONGEST + " characters");
    }
    return name;
  }

  /** The name of a keyspace or table, which CQL folds to lower case unless it is quoted. */
  static String ofTable(String typed) {
    String name = Identifiers.unquote(typed);
    if (!TABLE_NAME.matcher(name).matches()) {
      throw new IllegalArgumentException(
          "'" + typed + "' must be 1 to 48 letters, digits or underscores");
    }
    return name;
  }

  /** The known name that is spelt so, or failing that differs only in letter case. */
  static Optional<String> find(String typed, Collection<String> known) {
    String name = declared(typed);
    return known.contains(name)
        ? Optional.of(name)
        : known.stream().filter(name::equalsIgnoreCase).findFirst();
  }

  /** As {@link #find}; {@code missing} starts the error, as in "message has no column". */
  static String resolve(String typed, Collection<String> known, String missing) {
    return find(typed, known)
        .orElseThrow(() ->
            new IllegalArgumentException(
                missing + " '" + typed + "'." + Spelling.suggestion(declared(typed), known)));
  }
}
