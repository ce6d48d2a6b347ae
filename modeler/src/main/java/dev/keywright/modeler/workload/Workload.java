package dev.keywright.modeler.workload;

import dev.keywright.core.cql.CqlType;
import dev.keywright.core.finding.Finding;
import dev.keywright.core.finding.Limits;
import java.util.List;
import java.util.Map;

/**
 * A workload file, read and checked.
 *
 * @param accepted the user's reason for living with a finding, by {@code rule} or {@code
 *     table.rule}
 */
public record Workload(
    String keyspace,
    ClusterShape cluster,
    Limits limits,
    List<Entity> entities,
    List<Query> queries,
    Map<String, String> accepted) {

  public Workload {
    entities = new IndexedList<>(entities, Entity::name);
    queries = new IndexedList<>(queries, query -> query.sql().entity());
  }

  /** The entity of this name, which a query or join of this workload gave. */
  public Entity entity(String name) {
    return ((IndexedList<Entity>) entities).named(name).getFirst();
  }

  /** The queries that read or change the rows of the entity of this name. */
  public List<Query> queries(String entity) {
    return ((IndexedList<Query>) queries).named(entity);
  }

  /** This workload's cluster and limits, with other entities and queries. */
  public Workload with(List<Entity> otherEntities, List<Query> otherQueries) {
    return new Workload(keyspace, cluster, limits, otherEntities, otherQueries, accepted);
  }

  /** The type of a field of an entity's rows. */
  public CqlType type(Entity entity, Field field) {
    return owner(entity, field).column(field.column()).type();
  }

  /** The entity that declares a field of an entity's rows: itself, or the one that it joins. */
  public Entity owner(Entity entity, Field field) {
    return field.join() == null ? entity : entity(field.join().entity());
  }

  /** The finding, marked as accepted if the workload accepts it. */
  public Finding judge(Finding finding) {
    String table = finding.table() == null ? "" : finding.table().name();
    String reason =
        accepted.getOrDefault(table + "." + finding.rule(), accepted.get(finding.rule()));
    return reason == null ? finding : finding.accept(reason);
  }
}
