package dev.keywright.loader.rekey;

import dev.keywright.core.ring.Partitioner;
import dev.keywright.core.ring.Token;
import dev.keywright.core.schema.Column;
import dev.keywright.core.schema.Table;
import dev.keywright.modeler.rekey.NewKey;
import dev.keywright.modeler.salt.Salt;
import dev.keywright.modeler.size.SizeModel;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What the candidates with the same leading columns have in common for one row: its size in their
 * tables, and the hashes that place it. One worker's own.
 */
final class Shape {
  private final SizeModel model;
  private final int[] sourceIndexes;
  private final int[] varying;
  private final int[] salted;

  private double rowBytes;
  private long columnsHash;
  private boolean placeable;
  private long saltHash;

  /** For a key with no bucket and no salt, which add nothing to a row. */
  Shape(NewKey unsplit, Function<Table, SizeModel> models) {
    Table source = unsplit.source();
    Table table = unsplit.table(source.name());
    model = models.apply(table);
    sourceIndexes = indexes(source, table.columns().stream());
    varying =
        indexes(
            source,
            unsplit.columns().stream()
                .filter(
                    column -> !unsplit.onlySplits() || !source.partitionKey().contains(column)));
    salted = indexes(source, unsplit.saltSources().stream());
  }

  static long hash(ByteBuffer value) {
    return ((Token.Murmur3) Partitioner.MURMUR3.token(value)).value();
  }

  /** Moves on to this row of the source table. */
  void read(SizeModel.Values row) {
    rowBytes = model.row(column -> row.get(sourceIndexes[column]));
    saltHash = -1;
    columnsHash = 0;
    placeable = true;
    for (int column : varying) {
      ByteBuffer value = row.get(column);
      if (value == null) {
        placeable = false;
        return;
      }
      columnsHash = columnsHash * 31 + hash(value);
    }
  }

  double rowBytes() {
    return rowBytes;
  }

  /** Whether the row has a value for each leading column. */
  boolean placeable() {
    return placeable;
  }

  /** A hash of those leading columns that can differ between the rows that a cutter holds. */
  long columnsHash() {
    return columnsHash;
  }

  long saltHash(SizeModel.Values row) {
    if (saltHash < 0) {
      List<ByteBuffer> identity = new ArrayList<>(salted.length);
      for (int column : salted) {
        identity.add(Objects.requireNonNull(row.get(column)));
      }
      saltHash = Salt.hash(identity);
    }
    return saltHash;
  }

  double overhead(int keyLength, SizeModel.Values row) {
    return model.overhead(keyLength, column -> row.get(sourceIndexes[column]));
  }

  private static int[] indexes(Table source, Stream<Column> columns) {
    return columns.mapToInt(source.columns()::indexOf).toArray();
  }
}
