package dev.keywright.modeler.review;

import dev.keywright.modeler.workload.Entity;
import dev.keywright.modeler.workload.Join;
import dev.keywright.modeler.workload.Query;
import dev.keywright.modeler.workload.Sql;
import dev.keywright.modeler.workload.Workload;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One entity of a workload.
 *
 * @param workload narrowed to that entity's queries, and to it and the entities that they join
 */
record Scope(Entity entity, Workload workload) {
  /** The scope of each entity that has queries, by its name. */
  static Map<String, Scope> all(Workload whole) {
    Map<String, Entity> entities =
        whole.entities().stream().collect(Collectors.toMap(Entity::name, entity -> entity));
    Map<String, Scope> scopes = new HashMap<>();
    whole.queries().stream()
        .collect(Collectors.groupingBy(query -> query.sql().entity()))
        .forEach(
            (name, queries) -> {
              List<Entity> used =
                  Stream.concat(Stream.of(name), joins(queries).stream().map(Join::entity))
                      .distinct()
                      .map(next -> Objects.requireNonNull(entities.get(next)))
                      .toList();
              scopes.put(name, new Scope(used.get(0), with(whole, used, queries)));
            });
    return scopes;
  }

  /** The joins that some queries make, each once. */
  static List<Join> joins(List<Query> queries) {
    return queries.stream()
        .flatMap(
            q -> q.sql() instanceof Sql.Select select ? select.joins().stream() : Stream.empty())
        .distinct()
        .toList();
  }

  /** A workload with other entities and queries. */
  static Workload with(Workload workload, List<Entity> entities, List<Query> queries) {
    return new Workload(
        workload.keyspace(),
        workload.cluster(),
        workload.limits(),
        entities,
        queries,
        workload.accepted());
  }

  /** The workload as it would be if the entity's rows were kept for this long. */
  Workload keeping(Duration retention) {
    Entity expiring = entity.with(retention, entity.volumes());
    return with(
        workload,
        workload.entities().stream().map(next -> next.equals(entity) ? expiring : next).toList(),
        workload.queries());
  }
}
