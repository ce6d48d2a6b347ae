package dev.keywright.modeler.review;

import dev.keywright.core.cql.CqlType;
import dev.keywright.core.schema.Column;
import dev.keywright.modeler.naming.Role;
import dev.keywright.modeler.naming.Words;
import dev.keywright.modeler.workload.Entity;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tells which entity of a workload an existing table holds, by the names that they share. */
final class Owners {
  /**
   * Most entities have an {@code id}; weighing them all for each table would take quadratic time.
   */
  private static final int MOST_WEIGHED = 64;

  private record Known(String name, Words words, Set<String> columns) {}

  private final Map<String, List<Known>> byColumn = new HashMap<>();
  private final Map<Words, List<Known>> byName = new HashMap<>();

  Owners(List<Entity> entities) {
    for (Entity entity : entities) {
      Set<String> columns =
          entity.columns().stream().map(c -> Existing.folded(c.name())).collect(Collectors.toSet());
      var known = new Known(entity.name(), Words.of(entity.name()), columns);
      byName.computeIfAbsent(known.words(), _ -> new ArrayList<>()).add(known);
      columns.forEach(name -> byColumn.computeIfAbsent(name, _ -> new ArrayList<>()).add(known));
    }
  }

  /** The entity that is most like the table, of those that have over half of its own columns. */
  Optional<String> of(Subject subject) {
    List<String> columns =
        subject.table().columns().stream()
            .filter(
                column -> byColumn.containsKey(Existing.folded(column.name())) || !added(column))
            .map(column -> Existing.folded(column.name()))
            .toList();
    Words rows = subject.rows();
    return Stream.concat(Stream.of(byName.get(rows)), columns.stream().map(byColumn::get))
        .filter(Objects::nonNull)
        .sorted(Comparator.comparingInt(List::size))
        .flatMap(entities -> entities.stream().limit(MOST_WEIGHED))
        .limit(MOST_WEIGHED)
        .filter(entity -> shared(columns, entity) * 2 > columns.size())
        .max(Comparator.comparingDouble(entity -> likeness(rows, columns, entity)))
        .map(Known::name);
  }

  /** The share of their columns that both have, plus one if the table is named for the entity. */
  private static double likeness(Words rows, List<String> columns, Known entity) {
    double shared = shared(columns, entity);
    return shared / (columns.size() + entity.columns().size() - shared)
        + (rows.list().containsAll(entity.words().list()) ? 1 : 0);
  }

  private static long shared(List<String> columns, Known entity) {
    return columns.stream().filter(entity.columns()::contains).count();
  }

  /** A bucket, salt or counter, which a table adds to what its entity has. */
  private static boolean added(Column column) {
    Role role = Role.of(column);
    return role == Role.PERIOD || role == Role.SPLIT || column.type() == CqlType.Native.COUNTER;
  }
}
