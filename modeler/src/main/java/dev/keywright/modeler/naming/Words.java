package dev.keywright.modeler.naming;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** The words of a name, lower-case and singular: {@code sensorReadings_v2} is sensor, reading. */
public record Words(List<String> list) {
  private static final Pattern BREAK = Pattern.compile("[^\\p{L}]+|(?<=\\p{Ll})(?=\\p{Lu})");

  /** Words that end like {@code userid} without being a thing and its id. */
  private static final Set<String> WHOLE =
      vocabulary("uuid timeuuid guid ulid paid valid invalid grid void android hybrid liquid raid");

  /** The words of a table's or column's name. */
  public static Words of(String name) {
    return new Words(
        Arrays.stream(BREAK.split(name.replaceFirst("_v\\d+$", "")))
            .map(word -> word.toLowerCase(Locale.ROOT))
            .filter(word -> !word.isEmpty())
            .flatMap(word -> withoutGluedId(word).stream())
            .map(Words::singular)
            .toList());
  }

  /** A set of singular words, written with spaces between. */
  public static Set<String> vocabulary(String spaced) {
    return Set.of(spaced.split(" "));
  }

  /** The word that says what the name is: the last. Empty if the name has no letters. */
  public String head() {
    return list.isEmpty() ? "" : list.getLast();
  }

  /** Whether any word is among these. */
  public boolean any(Set<String> vocabulary) {
    return list.stream().anyMatch(vocabulary::contains);
  }

  /** The words before this one, such as {@code order} in {@code orders_by_user}; all if absent. */
  public Words before(String word) {
    return list.contains(word) ? new Words(list.subList(0, list.indexOf(word))) : this;
  }

  private static List<String> withoutGluedId(String word) {
    return word.length() > 4 && word.endsWith("id") && !WHOLE.contains(word)
        ? List.of(word.substring(0, word.length() - 2), "id")
        : List.of(word);
  }

  private static String singular(String word) {
    if (word.length() < 3 || !word.endsWith("s") || word.endsWith("ss") || word.endsWith("us")) {
      return word;
    }
    return word.endsWith("ies")
        ? word.substring(0, word.length() - 3) + "y"
        : word.substring(0, word.length() - 1);
  }
}
