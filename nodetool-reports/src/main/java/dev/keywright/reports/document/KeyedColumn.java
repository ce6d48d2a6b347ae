package dev.keywright.reports.document;

import dev.keywright.core.cql.CqlType;
import dev.keywright.core.schema.Clustering;
import dev.keywright.core.schema.Column;
import dev.keywright.core.schema.Order;
import dev.keywright.core.schema.Table;
import java.util.ArrayList;
import java.util.List;

/** A line of a Chebotko diagram: a column and the mark of its role, empty for a regular one. */
public record KeyedColumn(String name, String type, String mark) {
  public static final String LEGEND =
      "K partition key · C↑ C↓ clustering column and its order · S static · ++ counter";

  /** A table's lines, the primary key first. */
  public static List<KeyedColumn> of(Table table) {
    List<KeyedColumn> lines = new ArrayList<>();
    table.partitionKey().forEach(column -> lines.add(marked(column, "K")));
    for (Clustering next : table.clustering()) {
      lines.add(marked(next.column(), next.order() == Order.ASC ? "C↑" : "C↓"));
    }
    table.statics().forEach(column -> lines.add(marked(column, "S")));
    for (Column column : table.regulars()) {
      lines.add(marked(column, column.type() == CqlType.Native.COUNTER ? "++" : ""));
    }
    return lines;
  }

  private static KeyedColumn marked(Column column, String mark) {
    return new KeyedColumn(column.cql(), column.type().cql(), mark);
  }
}
