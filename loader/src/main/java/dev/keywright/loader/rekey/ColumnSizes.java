package dev.keywright.loader.rekey;

import dev.keywright.core.cql.CqlType;
import dev.keywright.core.schema.Column;
import dev.keywright.core.schema.Table;
import dev.keywright.modeler.size.MeanSize;
import dev.keywright.modeler.size.SizeModel;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The mean sizes of a table's values, in the terms of a workload file. One worker's own. */
final class ColumnSizes {
  private final List<Column> columns;
  private final boolean[] collection;
  private final long[] present;
  private final long[] bytes;
  private final long[] items;
  private long rows;

  ColumnSizes(Table table) {
    columns = table.columns();
    present = new long[columns.size()];
    bytes = new long[columns.size()];
    items = new long[columns.size()];
    collection = new boolean[columns.size()];
    for (int i = 0; i < collection.length; i++) {
      CqlType type = columns.get(i).type();
      collection[i] =
          type instanceof CqlType.ListOf
              || type instanceof CqlType.SetOf
              || type instanceof CqlType.MapOf;
    }
  }

  void add(SizeModel.Values row) {
    rows++;
    for (int i = 0; i < present.length; i++) {
      ByteBuffer value = row.get(i);
      if (value != null) {
        present[i]++;
        bytes[i] += value.remaining();
        if (collection[i] && value.remaining() >= Integer.BYTES) {
          items[i] += value.getInt(value.position());
        }
      }
    }
  }

  void merge(ColumnSizes other) {
    rows += other.rows;
    for (int i = 0; i < present.length; i++) {
      present[i] += other.present[i];
      bytes[i] += other.bytes[i];
      items[i] += other.items[i];
    }
  }

  long rows() {
    return rows;
  }

  Set<String> optional() {
    return IntStream.range(0, present.length)
        .filter(i -> present[i] < rows)
        .mapToObj(i -> columns.get(i).name())
        .collect(Collectors.toUnmodifiableSet());
  }

  /** Means over all rows, so a column that is often null counts for less. */
  Map<String, MeanSize> means() {
    Map<String, MeanSize> means = new LinkedHashMap<>();
    for (int i = 0; i < present.length && rows > 0; i++) {
      Double each = variableBytes(i);
      if (collection[i]) {
        means.put(columns.get(i).name(), new MeanSize(each, (double) items[i] / rows));
      } else if (each != null) {
        means.put(columns.get(i).name(), new MeanSize(each * present[i] / rows, null));
      }
    }
    return means;
  }

  /** The length of each variable part that gives the mean length seen; null if there is none. */
  private @Nullable Double variableBytes(int column) {
    double values = (double) Math.max(1, present[column]);
    Double count = collection[column] ? items[column] / values : null;
    CqlType type = columns.get(column).type();
    double fixed = new MeanSize(0.0, count).serialized(type);
    double parts = new MeanSize(1.0, count).serialized(type) - fixed;
    return parts > 0 ? Math.max(0, (bytes[column] / values - fixed) / parts) : null;
  }
}
