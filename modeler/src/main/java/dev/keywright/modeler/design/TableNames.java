package dev.keywright.modeler.design;

import dev.keywright.modeler.workload.Field;
import dev.keywright.modeler.workload.Workload;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Gives each table a name of its own that says what it is keyed by. */
final class TableNames {
  private static final int LONGEST = 48;

  private final Set<String> taken = new HashSet<>();
  private final Map<String, Integer> repeats = new HashMap<>();

  /** Names that keep clear of those that the workload pins. */
  TableNames(Workload workload) {
    workload.queries().stream()
        .map(query -> query.pins().table())
        .filter(Objects::nonNull)
        .forEach(taken::add);
  }

  /** A column's name less a final {@code _id}. */
  static String stem(String column) {
    return column.endsWith("_id") && column.length() > 3
        ? column.substring(0, column.length() - 3)
        : column;
  }

  String of(Draft draft) {
    if (draft.pins().table() != null) {
      return draft.pins().table();
    }
    String name = draft.entity.name() + (draft.counters ? "_totals" : "") + by(draft);
    boolean clash = taken.contains(plain(name)) && !draft.clustering.isEmpty();
    return unique(clash ? name + "_" + stem(draft.clustering.getFirst().field().column()) : name);
  }

  String ofDirectory(Draft draft) {
    return unique(draft.entity.name() + "_salts" + by(draft));
  }

  private static String by(Draft draft) {
    if (draft.partition.equals(Field.own(draft.entity.id()))) {
      return "_by_id";
    } else if (!draft.partition.isEmpty()) {
      return draft.partition.stream()
          .map(field -> stem(field.column()))
          .collect(Collectors.joining("_", "_by_", ""));
    }
    return draft.clustering.isEmpty()
        ? ""
        : "_by_" + stem(draft.clustering.getFirst().field().column());
  }

  private String unique(String wanted) {
    String base = plain(wanted);
    String name = base;
    while (!taken.add(name)) {
      String suffix = "_" + (1 + repeats.merge(base, 1, Integer::sum));
      name = base.substring(0, Math.min(base.length(), LONGEST - suffix.length())) + suffix;
    }
    return name;
  }

  private static String plain(String name) {
    var plain = new StringBuilder();
    for (char next : name.toLowerCase(Locale.ROOT).toCharArray()) {
      plain.append(next < 128 && Character.isLetterOrDigit(next) ? next : '_');
    }
    return plain.substring(0, Math.min(plain.length(), LONGEST));
  }
}
