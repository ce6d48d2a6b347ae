package dev.keywright.loader.executor;

import dev.keywright.core.cql.CqlType;
import dev.keywright.core.schema.Column;
import dev.keywright.modeler.design.Design;
import dev.keywright.modeler.design.TableDesign;
import dev.keywright.modeler.workload.Entity;
import dev.keywright.modeler.workload.Field;
import dev.keywright.modeler.workload.Join;
import dev.keywright.modeler.workload.Workload;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Where each field lies in the array that holds an entity's row: its own columns in order, then all
 * the columns of each entity that it joins. A join is missing while the joined id is null.
 */
public final class RowShape {
  private final Workload workload;
  private final Entity entity;
  private final List<Join> joins;
  private final List<Field> fields = new ArrayList<>();
  private final List<String> labels;
  private final Map<Field, Integer> slots = new HashMap<>();

  /** The shape of an entity's rows, with every join that one of its tables makes. */
  public RowShape(Design design, Entity entity) {
    this.entity = entity;
    workload = design.workload();
    joins =
        design.tables().stream()
            .map(TableDesign::layout)
            .filter(layout -> layout.entity().equals(entity.name()))
            .flatMap(layout -> layout.joins().stream())
            .distinct()
            .toList();
    fields.addAll(Field.own(Column.names(entity.columns())));
    for (Join join : joins) {
      parent(join).columns().forEach(column -> fields.add(new Field(join, column.name())));
    }
    fields.forEach(field -> slots.put(field, slots.size()));
    labels = fields.stream().map(Field::label).toList();
  }

  /** The entity whose rows these are. */
  public Entity entity() {
    return entity;
  }

  /** The joins whose columns follow the entity's own. */
  public List<Join> joins() {
    return joins;
  }

  /** A row with no values. */
  public @Nullable ByteBuffer[] emptyRow() {
    return new ByteBuffer[fields.size()];
  }

  /** The index of a field. */
  public int slot(Field field) {
    return Objects.requireNonNull(slots.get(field), field::label);
  }

  /** Fills a join's columns from a row of the joined entity; null makes the join missing. */
  public void setJoined(
      @Nullable ByteBuffer[] row, Join join, @Nullable ByteBuffer @Nullable [] parent) {
    List<Column> columns = parent(join).columns();
    int first = slot(new Field(join, columns.getFirst().name()));
    if (parent == null) {
      Arrays.fill(row, first, first + columns.size(), null);
    } else {
      System.arraycopy(parent, 0, row, first, columns.size());
    }
  }

  List<Field> fields() {
    return fields;
  }

  List<String> labels() {
    return labels;
  }

  CqlType type(Field field) {
    return workload.type(entity, field);
  }

  int[] slots(List<Field> wanted) {
    return wanted.stream().mapToInt(this::slot).toArray();
  }

  /** The slot that is null exactly when a join is missing. */
  int presence(Join join) {
    return slot(new Field(join, parent(join).id().getFirst()));
  }

  /** Records that a join found its row, whatever else is known of that row. */
  void markJoined(@Nullable ByteBuffer[] row, Join join) {
    List<String> id = parent(join).id();
    for (int i = 0; i < id.size(); i++) {
      int slot = slot(new Field(join, id.get(i)));
      if (row[slot] == null) {
        row[slot] = row[slot(Field.own(join.on().get(i)))];
      }
    }
  }

  /** The values in some slots; null if one of them is. */
  static @Nullable List<ByteBuffer> values(@Nullable ByteBuffer[] row, int[] slots) {
    List<ByteBuffer> values = new ArrayList<>(slots.length);
    for (int slot : slots) {
      ByteBuffer value = row[slot];
      if (value == null) {
        return null;
      }
      values.add(value);
    }
    return values;
  }

  private Entity parent(Join join) {
    return workload.entity(join.entity());
  }
}
