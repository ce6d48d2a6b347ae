package dev.keywright.loader.executor;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keywright.core.key.KeyCodec;
import dev.keywright.core.schema.Column;
import dev.keywright.loader.value.Numbers;
import dev.keywright.modeler.design.TableDesign;
import dev.keywright.modeler.layout.Layout;
import dev.keywright.modeler.layout.Origin;
import dev.keywright.modeler.layout.SaltDirectory;
import dev.keywright.modeler.salt.Salt;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns an entity's row into the columns of one table, in the order of {@code Table.columns()}. */
final class Copy {
  private static final int PAGE_ROWS = 5000;
  private static final int PAGE_BYTES = 1 << 20;

  final Layout layout;
  final RowShape shape;
  final int keyLength;

  /** The rows to fetch at a time: fewer where they are large. */
  final int pageSize;

  /** The index of the bucket column; -1 for none. */
  final int bucketColumn;

  /** The index of the salt column; -1 for none. */
  final int saltColumn;

  /** The indexes of the counter columns. */
  final int[] counters;

  final Origin.@Nullable Salted salt;

  private final List<String> names;
  private final Origin[] origins;
  private final int[][] sources;
  private final int[] joins;
  private final int[] directoryKey;

  Copy(TableDesign table, RowShape shape) {
    layout = table.layout();
    pageSize = (int) Math.clamp(PAGE_BYTES / table.prediction().rowBytes(), 1, PAGE_ROWS);
    this.shape = shape;
    names = Column.names(layout.table().columns());
    origins = names.stream().map(layout::origin).toArray(Origin[]::new);
    sources = Arrays.stream(origins).map(o -> shape.slots(o.fields())).toArray(int[][]::new);
    joins = layout.joins().stream().mapToInt(shape::presence).toArray();
    keyLength = layout.table().primaryKey().size();
    bucketColumn = columnsOf(Origin.Bucketed.class).findFirst().orElse(-1);
    saltColumn = columnsOf(Origin.Salted.class).findFirst().orElse(-1);
    counters = columnsOf(Origin.Counted.class).toArray();
    salt = layout.salt().orElse(null);
    SaltDirectory directory = directory();
    directoryKey = shape.slots(directory == null ? List.of() : directory.key());
  }

  int indexOf(String column) {
    return names.indexOf(column);
  }

  @Nullable SaltDirectory directory() {
    return salt == null ? null : salt.directory();
  }

  /** The key under which the directory records a row's salt count; null if the row has none. */
  @Nullable List<ByteBuffer> directoryKey(@Nullable ByteBuffer[] row) {
    return RowShape.values(row, directoryKey);
  }

  /** Every column that the row's fields determine; the others are null. */
  @Nullable ByteBuffer[] columns(@Nullable ByteBuffer[] row, int salts) {
    @Nullable ByteBuffer[] columns = new ByteBuffer[origins.length];
    for (int i = 0; i < columns.length; i++) {
      columns[i] = origins[i] instanceof Origin.Copied ? row[sources[i][0]] : derive(i, row, salts);
    }
    return columns;
  }

  /** The row's columns; null if it has no place in this table. */
  @Nullable ByteBuffer @Nullable [] place(@Nullable ByteBuffer[] row, int salts) {
    for (int join : joins) {
      if (row[join] == null) {
        return null;
      }
    }
    @Nullable ByteBuffer[] columns = columns(row, salts);
    for (int i = 0; i < keyLength; i++) {
      if (columns[i] == null) {
        return null;
      }
    }
    return columns;
  }

  /** Whether two placed rows have the same primary key, a random salt apart. */
  boolean samePlace(@Nullable ByteBuffer[] one, @Nullable ByteBuffer[] other) {
    int ignored = salt != null && salt.random() ? saltColumn : -1;
    return IntStream.range(0, keyLength)
        .allMatch(i -> i == ignored || Objects.equals(one[i], other[i]));
  }

  /** The serialized partition key of a placed row. */
  ByteBuffer partitionKey(@Nullable ByteBuffer[] columns) {
    var parts = new ByteBuffer[layout.table().partitionKey().size()];
    System.arraycopy(columns, 0, parts, 0, parts.length);
    return KeyCodec.pack(Arrays.asList(parts));
  }

  private @Nullable ByteBuffer derive(int column, @Nullable ByteBuffer[] row, int salts) {
    Origin origin = origins[column];
    List<ByteBuffer> values = RowShape.values(row, sources[column]);
    if (origin instanceof Origin.Counted) {
      return Numbers.bigint(
          values == null ? 0 : values.isEmpty() ? 1 : Numbers.whole(values.getFirst()).longValue());
    } else if (values == null) {
      return null;
    } else if (origin instanceof Origin.Bucketed bucketed) {
      return bucketed.bucket().value(bucketed.bucket().index(values.getFirst()));
    } else if (origin instanceof Origin.Salted salted) {
      return Salt.value(
          salted.random() ? ThreadLocalRandom.current().nextInt(salts) : Salt.of(values, salts));
    }
    return UTF_8.encode(((Origin.Constant) origin).text());
  }

  private IntStream columnsOf(Class<? extends Origin> kind) {
    return IntStream.range(0, origins.length).filter(i -> kind.isInstance(origins[i]));
  }
}
