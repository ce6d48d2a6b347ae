package dev.keywright.modeler.design;

import dev.keywright.modeler.workload.Entity;
import dev.keywright.modeler.workload.Field;
import dev.keywright.modeler.workload.Join;
import dev.keywright.modeler.workload.Query;
import dev.keywright.modeler.workload.Sql;
import dev.keywright.modeler.workload.Workload;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** What a workload's queries do to each entity: which rows are joined, changed and deleted. */
final class Usage {
  private final Workload workload;
  private final Map<String, List<Query>> queries;
  private final Set<String> deleted = new HashSet<>();
  private final Map<String, Set<String>> updated = new HashMap<>();
  private final Map<String, Map<Reference, Set<String>>> copied = new HashMap<>();

  /** A join from the rows of {@code child}. */
  record Reference(Entity child, Join join) {}

  /** The usage by these of the workload's queries. */
  Usage(Workload workload, List<Query> served) {
    this.workload = workload;
    queries = served.stream().collect(Collectors.groupingBy(query -> query.sql().entity()));
    for (Query query : served) {
      String entity = query.sql().entity();
      switch (query.sql()) {
        case Sql.Select select -> noteJoins(workload.entity(entity), select);
        case Sql.Update update ->
            updated.computeIfAbsent(entity, _ -> new HashSet<>()).addAll(columnsSet(update));
        case Sql.Delete _ -> deleted.add(entity);
      }
    }
  }

  Workload workload() {
    return workload;
  }

  List<Query> queries(Entity entity) {
    return queries.getOrDefault(entity.name(), List.of());
  }

  boolean deleted(Entity entity) {
    return deleted.contains(entity.name());
  }

  /** Whether an UPDATE sets the field, or the columns by which it is joined. */
  boolean changes(Entity entity, Field field) {
    Set<String> own = updated.getOrDefault(entity.name(), Set.of());
    Join join = field.join();
    return join == null
        ? own.contains(field.column())
        : updated.getOrDefault(join.entity(), Set.of()).contains(field.column())
            || !Collections.disjoint(own, join.on());
  }

  boolean optional(Entity entity, Field field) {
    return workload.owner(entity, field).optional().contains(field.column());
  }

  /** Whether a join finds a row for every row, so that it takes none out of a table. */
  boolean alwaysFinds(Entity entity, Join join) {
    return !deleted.contains(join.entity()) && Collections.disjoint(entity.optional(), join.on());
  }

  boolean joined(Entity entity) {
    return copied.containsKey(entity.name());
  }

  /** The joins whose copies an UPDATE or DELETE of their parent has to reach. */
  List<Reference> reachedBy(Sql change) {
    return copied.getOrDefault(change.entity(), Map.of()).entrySet().stream()
        .filter(next ->
            !(change instanceof Sql.Update update)
                || !Collections.disjoint(next.getValue(), columnsSet(update)))
        .map(Map.Entry::getKey)
        .toList();
  }

  static List<String> columnsSet(Sql.Update update) {
    return update.set().stream().map(Sql.Assignment::column).toList();
  }

  private void noteJoins(Entity child, Sql.Select select) {
    for (Join join : select.joins()) {
      Set<String> columns =
          copied
              .computeIfAbsent(join.entity(), _ -> new LinkedHashMap<>())
              .computeIfAbsent(new Reference(child, join), _ -> new HashSet<>());
      select.named().stream()
          .filter(field -> join.equals(field.join()))
          .forEach(field -> columns.add(field.column()));
    }
  }
}
