package dev.keywright.loader.copy;

import com.datastax.oss.driver.api.core.cql.Row;
import dev.keywright.core.schema.Column;
import dev.keywright.core.schema.Table;
import dev.keywright.loader.copy.Field.Cell;
import dev.keywright.modeler.rekey.NewKey;
import dev.keywright.modeler.size.SizeModel;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What to select from source and target, and how their rows become {@link RowImage}s. Either gives
 * its primary key, then three values for each field. Between the two the source gives the columns
 * that move into the key, and at the end the write time and TTL of one of those.
 */
final class Mapping {
  private final Table target;
  private final List<Field> fields = new ArrayList<>();
  private final List<Column> promoted;
  private final List<Column> sourceKey;
  private final int[] positions;
  private final Function<SizeModel.Values, Optional<List<ByteBuffer>>> placement;

  Mapping(NewKey key, Table target) {
    this.target = target;
    Table source = key.source();
    List<Column> values =
        Stream.concat(source.statics().stream(), source.regulars().stream()).toList();
    promoted = values.stream().filter(key.columns()::contains).toList();
    sourceKey = Stream.concat(source.primaryKey().stream(), promoted.stream()).toList();
    for (Column column : values) {
      if (!promoted.contains(column)) {
        fields.addAll(Field.of(column, source.statics().contains(column)));
      }
    }
    List<String> selected = sourceSelectors();
    positions = source.columns().stream().map(Column::cql).mapToInt(selected::indexOf).toArray();
    placement = key.placement();
  }

  List<Field> fields() {
    return fields;
  }

  List<String> sourceSelectors() {
    Stream<String> times =
        promoted.stream()
            .limit(1)
            .flatMap(c -> Field.of(c, false).getFirst().selectors().stream().skip(1));
    return Stream.concat(selectors(sourceKey).stream(), times).toList();
  }

  List<String> targetSelectors() {
    return selectors(target.primaryKey());
  }

  Optional<RowImage> fromSource(Row row) {
    Optional<List<ByteBuffer>> partition = placement.apply(i -> row.getBytesUnsafe(positions[i]));
    Optional<RowImage> image = partition.flatMap(_ -> image(row, sourceKey));
    if (image.isPresent()) {
      for (int i = 0; i < target.partitionKey().size(); i++) {
        image.get().key().put(target.partitionKey().get(i), partition.orElseThrow().get(i));
      }
    }
    return image;
  }

  Optional<RowImage> fromTarget(Row row) {
    return image(row, target.primaryKey());
  }

  /** When a source row's column that moves into the key was written; empty if none moves. */
  Optional<Stamp> promotedStamp(Row row) {
    int time = row.size() - 2;
    return promoted.isEmpty()
        ? Optional.empty()
        : Optional.of(new Stamp(row.getLong(time), row.getInt(time + 1)));
  }

  private List<String> selectors(List<Column> key) {
    return Stream.concat(
            key.stream().map(Column::cql), fields.stream().flatMap(f -> f.selectors().stream()))
        .toList();
  }

  private Optional<RowImage> image(Row row, List<Column> keyColumns) {
    Map<Column, ByteBuffer> key = new HashMap<>();
    for (int i = 0; i < keyColumns.size(); i++) {
      ByteBuffer value = row.getBytesUnsafe(i);
      if (value == null) {
        return Optional.empty();
      }
      key.put(keyColumns.get(i), value);
    }
    List<Cell> cells = new ArrayList<>();
    for (int i = 0; i < fields.size(); i++) {
      int at = keyColumns.size() + 3 * i;
      ByteBuffer value = row.getBytesUnsafe(at);
      ByteBuffer times = row.getBytesUnsafe(at + 1);
      if (value != null && times != null) {
        cells.addAll(fields.get(i).cells(i, value, times, row.getBytesUnsafe(at + 2)));
      }
    }
    return Optional.of(new RowImage(key, cells));
  }
}
