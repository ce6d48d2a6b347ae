package dev.keywright.loader.copy;

import dev.keywright.core.cql.CqlType;
import dev.keywright.core.cql.Identifiers;
import dev.keywright.core.schema.Column;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Something that a statement can select and assign: a column, or one field of an unfrozen UDT.
 *
 * @param isStatic whether it is static in the source
 */
record Field(String cql, Shape shape, boolean isStatic) {
  enum Shape {
    COLUMN,
    UDT_FIELD,
    SET,
    MAP
  }

  /**
   * One stored cell.
   *
   * @param field its index among the table's fields
   * @param element the set's element or the map's key; else empty
   * @param ttl the seconds that it had left when read; 0 for no expiry
   */
  record Cell(int field, ByteBuffer element, ByteBuffer value, long timestamp, int ttl) {}

  private static final ByteBuffer NOTHING = ByteBuffer.allocate(0);

  static List<Field> of(Column column, boolean isStatic) {
    if (!column.type().multiCell()) {
      return List.of(new Field(column.cql(), Shape.COLUMN, isStatic));
    } else if (column.type() instanceof CqlType.UserType user) {
      return user.fields().stream()
          .map(part -> column.cql() + "." + Identifiers.quote(part.name()))
          .map(part -> new Field(part, Shape.UDT_FIELD, isStatic))
          .toList();
    }
    Shape shape = column.type() instanceof CqlType.MapOf ? Shape.MAP : Shape.SET;
    return List.of(new Field(column.cql(), shape, isStatic));
  }

  /** The value, its write time and its TTL. For a collection the last two are lists. */
  List<String> selectors() {
    return List.of(cql, "writetime(" + cql + ")", "ttl(" + cql + ")");
  }

  /** Adds to a collection, since assigning one would delete what other statements put there. */
  String assignment() {
    return isCollection() ? cql + " = " + cql + " + ?" : cql + " = ?";
  }

  /** The cells in the three values that {@link #selectors} gave. */
  List<Cell> cells(int index, ByteBuffer value, ByteBuffer times, @Nullable ByteBuffer ttls) {
    if (!isCollection()) {
      return List.of(new Cell(index, NOTHING, value, times.getLong(times.position()), ttl(ttls)));
    }
    List<ByteBuffer> parts = items(value);
    List<ByteBuffer> timeOfEach = items(times);
    List<ByteBuffer> ttlOfEach = ttls == null ? List.of() : items(ttls);
    List<Cell> cells = new ArrayList<>();
    for (int i = 0; i < timeOfEach.size(); i++) {
      cells.add(
          new Cell(
              index,
              parts.get(shape == Shape.MAP ? 2 * i : i),
              shape == Shape.MAP ? parts.get(2 * i + 1) : NOTHING,
              timeOfEach.get(i).getLong(0),
              i < ttlOfEach.size() ? ttl(ttlOfEach.get(i)) : 0));
    }
    return Collections.unmodifiableList(cells);
  }

  /** The value to bind that writes these cells of this field. */
  ByteBuffer value(List<Cell> cells) {
    if (!isCollection()) {
      return cells.getFirst().value();
    }
    List<ByteBuffer> parts = new ArrayList<>();
    for (Cell cell : cells) {
      parts.add(cell.element());
      if (shape == Shape.MAP) {
        parts.add(cell.value());
      }
    }
    int length = parts.stream().mapToInt(part -> Integer.BYTES + part.remaining()).sum();
    ByteBuffer collection = ByteBuffer.allocate(Integer.BYTES + length).putInt(cells.size());
    parts.forEach(part -> collection.putInt(part.remaining()).put(part.duplicate()));
    return collection.flip();
  }

  static int ttl(@Nullable ByteBuffer seconds) {
    return seconds == null || !seconds.hasRemaining() ? 0 : seconds.getInt(seconds.position());
  }

  private boolean isCollection() {
    return shape == Shape.SET || shape == Shape.MAP;
  }

  /** After a count, each item has a four-byte length. A null, of length -1, is read as empty. */
  private static List<ByteBuffer> items(ByteBuffer collection) {
    List<ByteBuffer> items = new ArrayList<>();
    int at = collection.position() + Integer.BYTES;
    while (at < collection.limit()) {
      int length = Math.max(0, collection.getInt(at));
      items.add(collection.slice(at + Integer.BYTES, length));
      at += Integer.BYTES + length;
    }
    return items;
  }
}
