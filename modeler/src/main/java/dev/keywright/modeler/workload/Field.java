package dev.keywright.modeler.workload;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A column of an entity's row, or of the one row that a join adds to it.
 *
 * @param join null for the entity's own column
 */
public record Field(@Nullable Join join, String column) {
  /** A column of the entity itself. */
  public static Field own(String column) {
    return new Field(null, column);
  }

  /** Columns of the entity itself. */
  public static List<Field> own(List<String> columns) {
    return columns.stream().map(Field::own).toList();
  }

  /** {@code label}, or {@code sensor.label} for a joined column. */
  public String label() {
    return join == null ? column : join.entity() + "." + column;
  }
}
