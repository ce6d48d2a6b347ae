package dev.keywright.core.schema;

import dev.keywright.core.cql.CqlType;
import dev.keywright.core.cql.Identifiers;
import java.util.List;

/** A column's unquoted name and its type. */
public record Column(String name, CqlType type) {
  /** The name as CQL writes it, quoted as needed. */
  public String cql() {
    return Identifiers.quote(name);
  }

  /** The unquoted names of these columns, in order. */
  public static List<String> names(List<Column> columns) {
    return columns.stream().map(Column::name).toList();
  }
}
