package dev.keywright.loader.copy;

import dev.keywright.core.schema.Column;
import dev.keywright.loader.copy.Field.Cell;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * A row in the form that source and target share.
 *
 * @param key a value for each column of the target's primary key, which includes the source's
 * @param cells in the order of their fields, then of their elements
 */
record RowImage(Map<Column, ByteBuffer> key, List<Cell> cells) {
  private record Place(int field, ByteBuffer element) {}

  /** The values of some key columns. */
  List<ByteBuffer> values(List<Column> columns) {
    return columns.stream().map(column -> Objects.requireNonNull(key.get(column))).toList();
  }

  /** Whether both hold the same values, each expiring or not alike, whenever they were written. */
  boolean sameValues(RowImage other) {
    Map<Place, Cell> others = other.byPlace();
    return key.equals(other.key)
        && cells.size() == other.cells.size()
        && cells.stream()
            .allMatch(cell -> {
              Cell twin = others.get(place(cell));
              return twin != null
                  && twin.value().equals(cell.value())
                  && (twin.ttl() > 0) == (cell.ttl() > 0);
            });
  }

  /** Whether copying the source's row over this one leaves nothing that the source lacks. */
  boolean comesFrom(RowImage source) {
    Map<Place, Cell> originals = source.byPlace();
    return key.equals(source.key)
        && cells.stream()
            .allMatch(cell -> {
              Cell original = originals.get(place(cell));
              return original != null
                  && (original.value().equals(cell.value())
                      || original.timestamp() > cell.timestamp());
            });
  }

  /** A hash of the key, values and write times. The time that a cell has left keeps changing. */
  long fingerprint(List<Column> keyColumns, MessageDigest digest) {
    values(keyColumns).forEach(value -> add(value, digest));
    for (Cell cell : cells) {
      add(cell.element(), digest);
      add(cell.value(), digest);
      digest.update(
          ByteBuffer.allocate(Integer.BYTES + Long.BYTES)
              .putInt(cell.ttl() > 0 ? ~cell.field() : cell.field())
              .putLong(cell.timestamp())
              .flip());
    }
    return ByteBuffer.wrap(digest.digest()).getLong();
  }

  private static void add(ByteBuffer value, MessageDigest digest) {
    digest.update(ByteBuffer.allocate(Integer.BYTES).putInt(0, value.remaining()));
    digest.update(value.duplicate());
  }

  private Map<Place, Cell> byPlace() {
    Map<Place, Cell> places = new HashMap<>();
    cells.forEach(cell -> places.put(place(cell), cell));
    return places;
  }

  private static Place place(Cell cell) {
    return new Place(cell.field(), cell.element());
  }
}
