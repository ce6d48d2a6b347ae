package dev.keywright.modeler.review;

import dev.keywright.core.failure.Spelling;
import dev.keywright.core.finding.Finding;
import dev.keywright.core.finding.Severity;
import dev.keywright.modeler.plan.Access;
import dev.keywright.modeler.workload.Query;
import dev.keywright.modeler.workload.Sql;
import dev.keywright.modeler.workload.Workload;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds the existing table that each query of a workload would use. */
final class Matchmaker {
  private static final int ERROR_WEIGHT = 10;

  private final Workload workload;

  private final Map<String, Subject> byName = new HashMap<>();
  private final Map<String, List<Subject>> byEntity = new HashMap<>();

  /** If any table lies in the workload's keyspace, those of other keyspaces are left aside. */
  Matchmaker(Workload workload, List<Subject> subjects) {
    this.workload = workload;

    var owners = new Owners(workload.entities());
    boolean hasKeyspace = subjects.stream().anyMatch(this::inKeyspace);
    for (Subject subject : subjects) {
      if (!hasKeyspace || inKeyspace(subject) || subject.table().name().keyspace().isEmpty()) {
        byName.putIfAbsent(Existing.folded(subject.table().name().name()), subject);
        owners
            .of(subject)
            .ifPresent(name -> byEntity.computeIfAbsent(name, _ -> new ArrayList<>()).add(subject));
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

  /** The table as a copy of one query's entity, with the joins and pins of all that use it. */
  Existing read(Subject subject, Query query, List<Query> users) {
    String entity = query.sql().entity();
    return Existing.of(
        subject,
        workload,
        workload.entity(entity),
        users.stream().filter(user -> user.sql().entity().equals(entity)).toList());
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
    Existing existing = read(subject, query, List.of(query));
    int faults =
        QueryFaults.of(query, existing).stream()
            .mapToInt(finding -> finding.severity() == Severity.ERROR ? ERROR_WEIGHT : 1)
            .sum();
    int free = Access.of(existing.layout(), query.sql().where(), List.of()).free().size();
    return faults + free / (free + 1.0);
  }

  private boolean inKeyspace(Subject subject) {
    return subject.table().name().keyspace().equalsIgnoreCase(workload.keyspace());
  }
}
