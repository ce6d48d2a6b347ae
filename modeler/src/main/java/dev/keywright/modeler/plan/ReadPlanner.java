package dev.keywright.modeler.plan;

import dev.keywright.core.cql.Identifiers;
import dev.keywright.core.schema.Clustering;
import dev.keywright.core.schema.Column;
import dev.keywright.core.schema.Order;
import dev.keywright.modeler.layout.Layout;
import dev.keywright.modeler.layout.Origin;
import dev.keywright.modeler.workload.Condition;
import dev.keywright.modeler.workload.Entity;
import dev.keywright.modeler.workload.Field;
import dev.keywright.modeler.workload.Sql;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Plans a SELECT on a table whose partition key it fixes. */
public final class ReadPlanner {
  /*
   * Every statement reads one partition: IN on a partition key cannot be paged with ORDER BY, and
   * without it its LIMIT is not the overall top. A page resumes from the whole clustering tuple, as
   * a time alone skips or repeats ties. CQL's tuple comparison ignores DESC, so the rest of a
   * partition after (a, b) is read as "a = ? AND b past ?", then "a past ?".
   */
  private static final String ROW_COUNT = "row_count";

  private final Layout layout;
  private final Sql.Select select;
  private final Access access;
  private final List<Clustering> free;
  private final List<Clustering> order;

  private ReadPlanner(Layout layout, Sql.Select select) {
    this.layout = layout;
    this.select = select;
    access = Access.of(layout, select.where(), select.order());
    free = access.free().stream().map(next -> access.reversed() ? reversed(next) : next).toList();
    order = select.aggregates().isEmpty() ? totalOrder() : List.of();
  }

  /** The plan for a query over an entity, on a table that holds each field that it names. */
  public static ReadPlan plan(Layout layout, Entity entity, Sql.Select select) {
    var planner = new ReadPlanner(layout, select);
    return select.aggregates().isEmpty() ? planner.rows(entity) : planner.totals(entity);
  }

  private ReadPlan rows(Entity entity) {
    boolean inBucketOrder =
        access.sorted()
            && !order.isEmpty()
            && layout.bucket().stream()
                .anyMatch(
                    bucket -> column(bucket.fields().getFirst()).equals(order.getFirst().column()));
    Route route =
        access.route(layout, entity, inBucketOrder ? order.getFirst().order() : Order.DESC);
    ReadPlan.Merge merge = ReadPlan.Merge.SORT_IN_CLIENT;
    if (access.sorted()) {
      merge =
          inBucketOrder && route.walk() != null
              ? ReadPlan.Merge.BUCKET_BY_BUCKET
              : ReadPlan.Merge.ALL_AT_ONCE;
    }
    String selection = selection(select.fields(), order);
    return new ReadPlan(
        layout.name(),
        route,
        finish(start(selection).whereSlice(access, access.slice()), access.sorted()),
        resume(selection),
        access.filter(),
        order,
        merge,
        select.limit(),
        select.fields(),
        List.of());
  }

  private ReadPlan totals(Entity entity) {
    List<ReadPlan.Total> totals = new ArrayList<>();
    List<Clustering> kept = List.of();
    String selection;
    if (layout.table().hasCounters()) {
      List<Column> counters =
          select.aggregates().stream()
              .map(next -> layout.column(new Origin.Counted(next)).orElseThrow())
              .toList();
      for (int i = 0; i < counters.size(); i++) {
        totals.add(new ReadPlan.Total(select.aggregates().get(i), counters.get(i).name()));
      }
      selection = Identifiers.quoteAll(Column.names(counters));
    } else if (serverCanCount()) {
      totals.add(new ReadPlan.Total(select.aggregates().getFirst(), ROW_COUNT));
      selection = "count(*) AS " + ROW_COUNT;
    } else {
      for (Sql.Aggregate next : select.aggregates()) {
        totals.add(new ReadPlan.Total(next, next.of() == null ? null : column(next.of()).name()));
      }
      kept = totalOrder();
      selection =
          selection(
              select.aggregates().stream().map(Sql.Aggregate::of).filter(Objects::nonNull).toList(),
              kept);
    }
    return new ReadPlan(
        layout.name(),
        access.route(layout, entity, Order.DESC),
        start(selection).whereSlice(access, access.slice()).build(),
        List.of(),
        access.filter(),
        kept,
        ReadPlan.Merge.ALL_AT_ONCE,
        null,
        List.of(),
        List.copyOf(totals));
  }

  /** The server would count a partition of only static cells as a row. */
  private boolean serverCanCount() {
    return select.aggregates().equals(List.of(new Sql.Aggregate(null)))
        && access.filter().isEmpty()
        && layout.table().statics().isEmpty();
  }

  /** The ORDER BY, then the rest of the clustering, then whatever IN varies. */
  private List<Clustering> totalOrder() {
    Map<Column, Clustering> terms = new LinkedHashMap<>();
    for (Sql.Sort term : select.order()) {
      terms.put(column(term.field()), new Clustering(column(term.field()), term.order()));
    }
    free.forEach(next -> terms.putIfAbsent(next.column(), next));
    for (Condition key : access.keys()) {
      Column column = column(key.field());
      if (key.operator() == Condition.Operator.IN) {
        terms.putIfAbsent(column, new Clustering(column, Order.ASC));
      } else {
        terms.remove(column);
      }
    }
    return List.copyOf(terms.values());
  }

  private List<Statement> resume(String selection) {
    if (order.isEmpty()) {
      return List.of();
    }
    if (free.isEmpty() || !access.sorted() || !order.subList(0, free.size()).equals(free)) {
      return List.of(finish(start(selection).whereSlice(access, access.slice()), false));
    }
    boolean varies =
        access.keys().stream().anyMatch(key -> key.operator() == Condition.Operator.IN);
    List<Statement> statements = new ArrayList<>();
    for (int last = free.size() - 1; last >= 0; last--) {
      Cql cql = start(selection);
      free.subList(0, last).forEach(next -> cql.where(next.column(), "=", cursor(next)));
      // Another value of an IN may hold a row with the cursor's own clustering.
      boolean inclusive = varies && last == free.size() - 1;
      boolean up = free.get(last).order() == Order.ASC;
      cql.where(
          free.get(last).column(),
          (up ? ">" : "<") + (inclusive ? "=" : ""),
          cursor(free.get(last)));
      if (last == 0) {
        cql.whereSlice(
            access,
            access.slice().stream().filter(bound -> bound.operator().upper() == up).toList());
      }
      statements.add(finish(cql, !inclusive));
    }
    return List.copyOf(statements);
  }

  private String selection(List<Field> fields, List<Clustering> sorted) {
    Set<Column> columns = new LinkedHashSet<>();
    fields.forEach(field -> columns.add(column(field)));
    access.filter().forEach(condition -> columns.add(column(condition.field())));
    sorted.forEach(next -> columns.add(next.column()));
    if (columns.isEmpty()) {
      columns.add(layout.table().partitionKey().getFirst());
    }
    return Identifiers.quoteAll(Column.names(List.copyOf(columns)));
  }

  private Cql start(String selection) {
    return new Cql("SELECT " + selection + " FROM " + layout.table().name().cql())
        .whereKey(layout.table(), access);
  }

  private Statement finish(Cql cql, boolean keepsEveryRow) {
    if (access.reversed()) {
      Clustering first = reversed(layout.table().clustering().getFirst());
      cql.add(" ORDER BY " + first.column().cql() + " " + first.order());
    }
    if (select.limit() != null && keepsEveryRow && access.filter().isEmpty()) {
      cql.add(" LIMIT ?", Marker.Computed.ROWS_WANTED);
    }
    return cql.build();
  }

  private Column column(Field field) {
    return layout.column(field).orElseThrow();
  }

  private static Marker cursor(Clustering clustering) {
    return new Marker.Cursor(clustering.column().name());
  }

  private static Clustering reversed(Clustering clustering) {
    return new Clustering(clustering.column(), clustering.order().reversed());
  }
}
