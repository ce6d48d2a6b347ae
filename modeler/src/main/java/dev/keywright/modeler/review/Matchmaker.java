package dev.keywright.modeler.review;

import dev.keywright.core.cql.CqlType;
import dev.keywright.core.failure.Spelling;
import dev.keywright.core.finding.Finding;
import dev.keywright.core.finding.Severity;
import dev.keywright.core.schema.Column;
import dev.keywright.modeler.naming.Role;
import dev.keywright.modeler.naming.Words;
import dev.keywright.modeler.plan.Access;
import dev.keywright.modeler.workload.Entity;
import dev.keywright.modeler.workload.Query;
import dev.keywright.modeler.workload.Sql;
import dev.keywright.modeler.workload.Workload;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Finds the existing table that each query of a workload would use. */
final class Matchmaker {
  private static final int ERROR_WEIGHT = 10;

  private final Workload workload;
  private final Map<String, Subject> byName = new HashMap<>();
  private final Map<String, List<Subject>> byEntity = new HashMap<>();

  /** If any table lies in the workload's keyspace, those of other keyspaces are left aside. */
  Matchmaker(Workload workload, List<Subject> subjects) {
    this.workload = workload;
    Map<String, List<Entity>> byColumn = new HashMap<>();
    for (Entity entity : workload.entities()) {
      for (Column column : entity.columns()) {
        byColumn
            .computeIfAbsent(Existing.folded(column.name()), k -> new ArrayList<>())
            .add(entity);
      }
    }
    boolean hasKeyspace = subjects.stream().anyMatch(this::inKeyspace);
    for (Subject subject : subjects) {
      if (!hasKeyspace || inKeyspace(subject) || subject.table().name().keyspace().isEmpty()) {
        byName.putIfAbsent(Existing.folded(subject.table().name().name()), subject);
        owner(subject, byColumn)
            .ifPresent(name -> byEntity.computeIfAbsent(name, k -> new ArrayList<>()).add(subject));
      }
    }
  }

  /** The pinned table, else the entity's table that serves the query with the least fault. */
  Optional<Subject> tableFor(Query query) {
    String pinned = query.pins().table();
    if (pinned != null) {
      return Optional.ofNullable(byName.get(Existing.folded(pinned)));
    }
    boolean counts = query.sql() instanceof Sql.Select select && !select.aggregates().isEmpty();
    return byEntity.getOrDefault(query.sql().entity(), List.of()).stream()
        .filter(subject -> counts || !subject.table().hasCounters())
        .filter(subject -> subject.base() == null || query.sql() instanceof Sql.Select)
        .map(subject -> Map.entry(subject, fault(query, subject)))
        .min(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey);
  }

  /** The finding for a query that {@link #tableFor} gave no table. */
  Finding homeless(Query query) {
    String pinned = query.pins().table();
    return Finding.of(
        "unserved-query",
        Severity.ERROR,
        null,
        pinned == null
            ? "`%s` has no table: none shares most of its columns with %s."
                .formatted(query.name(), query.sql().entity())
            : "`%s` names the table %s, which the schema lacks.%s"
                .formatted(query.name(), pinned, Spelling.suggestion(pinned, byName.keySet())),
        "Name its table with `table:` on the query, or create one.");
  }

  /** Among tables with equal faults, the one whose key the query fixes furthest. */
  private double fault(Query query, Subject subject) {
    Entity entity = workload.entity(query.sql().entity());
    Existing existing = Existing.of(subject, workload, entity, List.of(query));
    int faults =
        QueryFaults.of(workload, query, existing).stream()
            .mapToInt(finding -> finding.severity() == Severity.ERROR ? ERROR_WEIGHT : 1)
            .sum();
    int free = Access.of(existing.layout(), query.sql().where(), List.of()).free().size();
    return faults + free / (free + 1.0);
  }

  private boolean inKeyspace(Subject subject) {
    return subject.table().name().keyspace().equalsIgnoreCase(workload.keyspace());
  }

  /** The entity that is most like the table, of those that have over half of its own columns. */
  private static Optional<String> owner(Subject subject, Map<String, List<Entity>> byColumn) {
    List<Entity> holders = new ArrayList<>();
    int own = 0;
    for (Column column : subject.table().columns()) {
      List<Entity> having = byColumn.getOrDefault(Existing.folded(column.name()), List.of());
      Role role = Role.of(column);
      boolean added =
          role == Role.PERIOD || role == Role.SPLIT || column.type() == CqlType.Native.COUNTER;
      own += having.isEmpty() && added ? 0 : 1;
      holders.addAll(having);
    }
    Map<String, Long> shared =
        holders.stream().collect(Collectors.groupingBy(Entity::name, Collectors.counting()));
    List<String> rows = subject.rows().list();
    String best = null;
    double bestLikeness = 0;
    for (Entity entity : holders) {
      long common = shared.getOrDefault(entity.name(), 0L);
      if (common * 2 > own) {
        double likeness =
            (double) common / (own + entity.columns().size() - common)
                + (rows.containsAll(Words.of(entity.name()).list()) ? 1 : 0);
        if (likeness > bestLikeness) {
          best = entity.name();
          bestLikeness = likeness;
        }
      }
    }
    return Optional.ofNullable(best);
  }
}
