package dev.keywright.core.key;

import dev.keywright.core.cql.CqlType;
import dev.keywright.core.cql.Literals;
import dev.keywright.core.schema.Column;
import dev.keywright.core.schema.Table;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Converts the partition keys of one table between literals and the bytes that Cassandra hashes.
 *
 * <p>A key of one column is that column's value. A key of several holds, for each, a two-byte
 * length, the value and a zero byte.
 */
public record KeyCodec(List<CqlType> types) {
  /** The codec for this table's partition key. */
  public static KeyCodec of(Table table) {
    return new KeyCodec(table.partitionKey().stream().map(Column::type).toList());
  }

  /** The key that holds these serialized column values. The values' positions do not move. */
  public static ByteBuffer pack(List<ByteBuffer> values) {
    if (values.size() == 1) {
      return values.getFirst().duplicate();
    }
    int length = 0;
    for (ByteBuffer value : values) {
      length += value.remaining() + 3;
    }
    ByteBuffer key = ByteBuffer.allocate(length);
    int at = 0;
    for (ByteBuffer value : values) {
      key.putShort(at, (short) value.remaining());
      value.get(value.position(), key.array(), at + 2, value.remaining());
      at += value.remaining() + 3;
    }
    return key;
  }

  /**
   * The serialized column values in a key.
   *
   * @throws IllegalArgumentException if the bytes are not a key of this many columns
   */
  public List<ByteBuffer> unpack(ByteBuffer key) {
    if (types.size() == 1) {
      return List.of(key.duplicate());
    }
    List<ByteBuffer> values = new ArrayList<>();
    int at = key.position();
    while (at + 3 <= key.limit()) {
      int length = Short.toUnsignedInt(key.getShort(at));
      if (at + length + 3 > key.limit()) {
        break;
      }
      values.add(key.slice(at + 2, length));
      at += length + 3;
    }
    if (at != key.limit() || values.size() != types.size()) {
      throw new IllegalArgumentException("not a key of " + types.size() + " columns");
    }
    return Collections.unmodifiableList(values);
  }

  /** The literals of a serialized key; throws as {@link #unpack} does. */
  public PartitionKey decode(ByteBuffer key) {
    List<ByteBuffer> values = unpack(key);
    return new PartitionKey(
        IntStream.range(0, types.size())
            .mapToObj(i -> Literals.format(types.get(i), values.get(i)))
            .toList());
  }

  /**
   * The serialized key.
   *
   * @throws IllegalArgumentException if the literals do not fit the columns
   */
  public ByteBuffer encode(PartitionKey key) {
    if (key.literals().size() != types.size()) {
      throw new IllegalArgumentException(
          key.display() + " is not a key of " + types.size() + " columns");
    }
    return pack(
        IntStream.range(0, types.size())
            .mapToObj(i -> Literals.parse(types.get(i), key.literals().get(i)))
            .toList());
  }

  /**
   * The serialized key behind the text that Cassandra prints in logs, nodetool and JMX. Empty where
   * the text does not fix the bytes: for a collection, tuple or UDT, or a timestamp printed to the
   * minute, as before 4.0.
   */
  public Optional<ByteBuffer> fromServerText(String text) {
    return ServerText.values(types, text).map(KeyCodec::pack);
  }
}
