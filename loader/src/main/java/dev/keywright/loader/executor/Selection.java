package dev.keywright.loader.executor;

import com.datastax.oss.driver.api.core.CqlIdentifier;
import com.datastax.oss.driver.api.core.cql.ColumnDefinitions;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.type.codec.registry.CodecRegistry;
import dev.keywright.core.schema.Clustering;
import dev.keywright.core.schema.Order;
import dev.keywright.loader.value.ValueOrder;
import dev.keywright.modeler.plan.ReadPlan;
import dev.keywright.modeler.workload.Condition;
import dev.keywright.modeler.workload.Field;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What a read plan does with the rows that come back: drop, order and name them. */
final class Selection {
  /** A row that is kept, with its values of the plan's order. */
  record Kept(Row row, List<ByteBuffer> position) {}

  private final ReadPlan plan;
  private final Copy copy;
  private final ColumnDefinitions columns;
  private final int[] order;
  private final List<Comparator<ByteBuffer>> comparators;
  private final int[] fields;
  private final ResultRow.Header header;

  Selection(ReadPlan plan, Copy copy, ColumnDefinitions columns, CodecRegistry codecs) {
    this.plan = plan;
    this.copy = copy;
    this.columns = columns;
    order = plan.order().stream().mapToInt(sort -> indexOf(sort.column().name())).toArray();
    comparators = plan.order().stream().map(Selection::comparator).toList();
    fields = plan.fields().stream().mapToInt(this::indexOf).toArray();
    header =
        new ResultRow.Header(
            plan.fields().stream().map(Field::label).toList(),
            Arrays.stream(fields).mapToObj(index -> columns.get(index).getType()).toList(),
            codecs);
  }

  /** The conditions that the key does not cover. */
  Predicate<Row> filter(Call call) {
    Predicate<Row> all = _ -> true;
    for (Condition condition : plan.filter()) {
      int index = indexOf(condition.field());
      Comparator<ByteBuffer> values = ValueOrder.of(copy.shape.type(condition.field()));
      List<ByteBuffer> operands =
          condition.operands().stream().flatMap(next -> call.values(next).stream()).toList();
      all =
          all.and(row -> {
            ByteBuffer value = row.getBytesUnsafe(index);
            return value != null
                && operands.stream()
                    .anyMatch(other -> holds(condition, values.compare(value, other)));
          });
    }
    return all;
  }

  /** The row with its position; null if it holds only static cells or is not after the cursor. */
  @Nullable Kept keep(Row row, @Nullable List<ByteBuffer> cursor) {
    List<ByteBuffer> position = new ArrayList<>(order.length);
    for (int index : order) {
      ByteBuffer value = row.getBytesUnsafe(index);
      if (value == null) {
        return null;
      }
      position.add(value);
    }
    return cursor == null || compare(position, cursor) > 0 ? new Kept(row, position) : null;
  }

  int compare(List<ByteBuffer> one, List<ByteBuffer> other) {
    for (int i = 0; i < order.length; i++) {
      int result = comparators.get(i).compare(one.get(i), other.get(i));
      if (result != 0) {
        return result;
      }
    }
    return 0;
  }

  ResultRow result(Row row) {
    @Nullable ByteBuffer[] values = new ByteBuffer[fields.length];
    for (int i = 0; i < fields.length; i++) {
      values[i] = row.getBytesUnsafe(fields[i]);
    }
    return new ResultRow(header, values);
  }

  private int indexOf(Field field) {
    return indexOf(copy.layout.column(field).orElseThrow().name());
  }

  private int indexOf(String column) {
    return columns.firstIndexOf(CqlIdentifier.fromInternal(column));
  }

  private static Comparator<ByteBuffer> comparator(Clustering sort) {
    Comparator<ByteBuffer> ascending = ValueOrder.of(sort.column().type());
    return sort.order() == Order.ASC ? ascending : ascending.reversed();
  }

  private static boolean holds(Condition condition, int comparison) {
    return switch (condition.operator()) {
      case EQUAL, IN -> comparison == 0;
      case BELOW -> comparison < 0;
      case AT_MOST -> comparison <= 0;
      case ABOVE -> comparison > 0;
      case AT_LEAST -> comparison >= 0;
    };
  }
}
