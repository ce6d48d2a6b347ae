package dev.keywright.modeler.design;

import dev.keywright.core.finding.Finding;
import dev.keywright.core.finding.Severity;
import dev.keywright.modeler.workload.Condition;
import dev.keywright.modeler.workload.Entity;
import dev.keywright.modeler.workload.Field;
import dev.keywright.modeler.workload.Join;
import dev.keywright.modeler.workload.Query;
import dev.keywright.modeler.workload.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The queries for which no plan would be correct, each with the reason and a way out. */
final class Refusals {
  private Refusals() {}

  /** The finding for a refused query. */
  static Finding of(Query query, String cause, String fix) {
    return Finding.of(
        "unservable-query",
        Severity.ERROR,
        null,
        "`%s` (line %d) has no plan: %s.".formatted(query.name(), query.line(), cause),
        fix);
  }

  /** Why a query cannot be served, if it cannot. */
  static Optional<Finding> check(Usage usage, Query query) {
    Entity entity = usage.workload().entity(query.sql().entity());
    if (query.sql() instanceof Sql.Select select) {
      return select.order().stream()
          .map(Sql.Sort::field)
          .filter(field -> usage.optional(entity, field))
          .findFirst()
          .map(field ->
              of(
                  query,
                  "it sorts by `%s`, which is optional, and a key cannot hold null"
                      .formatted(field.label()),
                  "Store a stand-in value for the missing ones, and take the column out of `optional`."));
    }
    return (query.sql() instanceof Sql.Update update
            ? update(usage, entity, query, update)
            : Optional.<Finding>empty())
        .or(() -> cascade(usage, query));
  }

  private static Optional<Finding> update(
      Usage usage, Entity entity, Query query, Sql.Update update) {
    for (String column : Usage.columnsSet(update)) {
      if (entity.id().contains(column)) {
        return Optional.of(
            of(
                query,
                "it sets `%s`, which is part of the id, so the result is another row"
                    .formatted(column),
                "DELETE the row and insert a new one, or give the entity an id that never changes."));
      }
      boolean isTime = entity.time() != null && entity.time().column().equals(column);
      if (isTime && entity.retention() != null) {
        return Optional.of(
            of(
                query,
                "it sets `%s`, from which the row's expiry is counted".formatted(column),
                "DELETE the row and insert it again, so that every cell gets the new TTL."));
      }
    }
    return Stream.concat(
            Stream.of(entity), usage.reachedBy(update).stream().map(Usage.Reference::child))
        .filter(next -> next.retention() != null && next.time() == null)
        .findFirst()
        .map(expiring ->
            of(
                query,
                "rows of %s expire but have no `time`, so the updated cells would outlive the row"
                    .formatted(expiring.name()),
                "Name the column that holds the row's creation as `time`; the update then carries the TTL that is left."));
  }

  /**
   * Two joins to one parent move or count a row twice, and the second misses what the first did.
   */
  private static Optional<Finding> cascade(Usage usage, Query change) {
    String parent = change.sql().entity();
    Map<String, List<Usage.Reference>> byChild = new TreeMap<>();
    for (Usage.Reference next : usage.reachedBy(new Sql.Delete(parent, List.of()))) {
      byChild.computeIfAbsent(next.child().name(), _ -> new ArrayList<>()).add(next);
    }
    return usage.reachedBy(change.sql()).stream()
        .map(Usage.Reference::child)
        .filter(child -> byChild.getOrDefault(child.name(), List.of()).size() > 1)
        .flatMap(child -> usage.queries(child).stream())
        .filter(query -> query.sql() instanceof Sql.Select select && keyedBy(select, parent))
        .findFirst()
        .map(reader ->
            of(
                change,
                "%s joins %s in two ways, and `%s` counts, filters or sorts by it, so the copies cannot be kept in step"
                    .formatted(reader.sql().entity(), parent, reader.name()),
                "Read one of the two with a second query instead of a JOIN."));
  }

  private static boolean keyedBy(Sql.Select select, String parent) {
    Stream<Join> keyed =
        select.aggregates().isEmpty()
            ? Stream.concat(
                    select.where().stream().map(Condition::field),
                    select.order().stream().map(Sql.Sort::field))
                .map(Field::join)
                .filter(Objects::nonNull)
            : select.joins().stream();
    return keyed.anyMatch(join -> join.entity().equals(parent));
  }
}
