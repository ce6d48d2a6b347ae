package dev.keywright.modeler.plan;

import dev.keywright.core.schema.Column;
import dev.keywright.core.schema.Table;
import dev.keywright.modeler.workload.Condition;
import java.util.ArrayList;
import java.util.List;

/** Builds a statement's text and its markers side by side. */
final class Cql {
  private final StringBuilder text;
  private final List<Marker> markers = new ArrayList<>();
  private String joiner = " WHERE ";

  Cql(String start) {
    text = new StringBuilder(start);
  }

  /** Appends text, which has one {@code ?} for each of these markers. */
  Cql add(String more, Marker... bound) {
    text.append(more);
    markers.addAll(List.of(bound));
    return this;
  }

  Cql where(Column column, String operator, Marker marker) {
    add(joiner + column.cql() + " " + operator + " ?", marker);
    joiner = " AND ";
    return this;
  }

  /** Fixes each column to its value in the key or row at hand. */
  Cql whereEqual(List<Column> columns) {
    columns.forEach(column -> where(column, "=", new Marker.Value(column.name())));
    return this;
  }

  /** Fixes the key columns that an access fixes. */
  Cql whereKey(Table table, Access access) {
    List<Column> key = table.primaryKey();
    return whereEqual(key.subList(0, key.size() - access.free().size()));
  }

  /** Adds these bounds on the first clustering column that an access leaves free. */
  Cql whereSlice(Access access, List<Condition> bounds) {
    for (Condition bound : bounds) {
      where(
          access.free().getFirst().column(),
          bound.operator().symbol(),
          new Marker.Argument(bound.operand()));
    }
    return this;
  }

  Statement build() {
    return new Statement(text.toString(), List.copyOf(markers));
  }
}
