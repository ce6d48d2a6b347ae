package dev.keywright.modeler.plan;

import dev.keywright.core.cql.Identifiers;
import dev.keywright.core.schema.Column;
import dev.keywright.core.schema.Order;
import dev.keywright.core.schema.Table;
import dev.keywright.modeler.layout.Layout;
import dev.keywright.modeler.plan.Mutation.Image;
import dev.keywright.modeler.plan.Mutation.When;
import dev.keywright.modeler.workload.Condition;
import dev.keywright.modeler.workload.Entity;
import dev.keywright.modeler.workload.Field;
import dev.keywright.modeler.workload.Join;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The statements that keep one table in step with its entity's rows. */
public final class Mutations {
  private final Layout layout;
  private final Table table;
  private final boolean expires;

  public Mutations(Layout layout) {
    this.layout = layout;
    table = layout.table();
    expires = table.timeToLive().isPresent();
  }

  /** For a new row. */
  public Mutation insert() {
    return table.hasCounters() ? count(Image.NEW) : insert(When.ALWAYS);
  }

  /** For a row that is deleted. */
  public Mutation delete() {
    return table.hasCounters() ? count(Image.OLD) : delete(When.ALWAYS);
  }

  /**
   * For a row in which some fields change; none if the table holds none of them.
   *
   * @param repointed the joins that may now find another row, or none
   */
  public List<Mutation> update(Set<Field> changed, Collection<Join> repointed) {
    Predicate<Column> changes =
        column ->
            layout.origin(column.name()).fields().stream()
                .anyMatch(field ->
                    changed.contains(field)
                        || (field.join() != null && repointed.contains(field.join())));
    boolean moves =
        table.primaryKey().stream().anyMatch(changes)
            || layout.joins().stream().anyMatch(repointed::contains);
    List<Column> set = values().stream().filter(changes).toList();
    if (table.hasCounters()) {
      return moves || !set.isEmpty() ? List.of(count(Image.OLD), count(Image.NEW)) : List.of();
    }
    List<Mutation> mutations = new ArrayList<>();
    if (moves) {
      // Never both for one place: at equal timestamps the delete would win.
      mutations.add(delete(When.MOVED));
      mutations.add(insert(When.MOVED));
    }
    if (!set.isEmpty()) {
      mutations.add(set(set, moves ? When.STAYED : When.ALWAYS));
    }
    return mutations;
  }

  /** Whether the table holds these fields only as static columns, one copy to a partition. */
  public boolean onlyStatic(Set<Field> changed) {
    return table.columns().stream()
        .filter(column -> !Collections.disjoint(layout.origin(column.name()).fields(), changed))
        .allMatch(table.statics()::contains);
  }

  /** The sweep that deletes exactly the rows that meet the conditions, if the key allows one. */
  public Optional<ChangePlan.Sweep> sweep(Entity entity, List<Condition> where) {
    Access access = Access.of(layout, where, List.of());
    if (table.hasCounters() || !access.missing().isEmpty() || !access.filter().isEmpty()) {
      return Optional.empty();
    }
    Route route = access.route(layout, entity, Order.DESC);
    if (access.free().isEmpty() && route.walk() != null) {
      return Optional.empty(); // One read costs less than a tombstone in every bucket.
    }
    Cql cql = new Cql("DELETE FROM " + table.name().cql());
    return Optional.of(
        new ChangePlan.Sweep(
            layout.name(),
            route,
            cql.whereKey(table, access).whereSlice(access, access.slice()).build()));
  }

  private List<Column> values() {
    return Stream.concat(table.statics().stream(), table.regulars().stream()).toList();
  }

  private Mutation insert(When when) {
    var cql =
        new Cql(
            "INSERT INTO %s (%s) VALUES ("
                .formatted(
                    table.name().cql(), Identifiers.quoteAll(Column.names(table.columns()))));
    String comma = "";
    for (Column column : table.primaryKey()) {
      cql.add(comma + "?", new Marker.Value(column.name()));
      comma = ", ";
    }
    values().forEach(column -> cql.add(", ?", new Marker.ValueIfSet(column.name())));
    cql.add(")");
    if (when == When.ALWAYS) {
      cql.add(" USING TIMESTAMP ?", Marker.Computed.WRITE_TIME);
    }
    if (expires) {
      cql.add(when == When.ALWAYS ? " AND TTL ?" : " USING TTL ?", Marker.Computed.TIME_TO_LIVE);
    }
    return new Mutation(layout.name(), cql.build(), Image.NEW, when);
  }

  private Mutation delete(When when) {
    Cql cql = new Cql("DELETE FROM " + table.name().cql()).whereEqual(table.primaryKey());
    return new Mutation(layout.name(), cql.build(), Image.OLD, when);
  }

  private Mutation set(List<Column> columns, When when) {
    var cql = new Cql("UPDATE " + table.name().cql());
    if (expires) {
      cql.add(" USING TTL ?", Marker.Computed.TIME_TO_LIVE);
    }
    String joiner = " SET ";
    for (Column column : columns) {
      cql.add(joiner + column.cql() + " = ?", new Marker.Value(column.name()));
      joiner = ", ";
    }
    cql.whereEqual(
        table.statics().containsAll(columns) ? table.partitionKey() : table.primaryKey());
    return new Mutation(layout.name(), cql.build(), Image.NEW, when);
  }

  private Mutation count(Image image) {
    var cql = new Cql("UPDATE " + table.name().cql());
    String joiner = " SET ";
    for (Column column : table.regulars()) {
      cql.add(
          joiner + column.cql() + " = " + column.cql() + (image == Image.NEW ? " + ?" : " - ?"),
          new Marker.Value(column.name()));
      joiner = ", ";
    }
    return new Mutation(
        layout.name(), cql.whereEqual(table.primaryKey()).build(), image, When.ALWAYS);
  }
}
