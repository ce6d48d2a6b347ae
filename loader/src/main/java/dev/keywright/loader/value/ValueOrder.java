package dev.keywright.loader.value;

import dev.keywright.core.cql.CqlType;
import java.nio.ByteBuffer;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The order in which Cassandra stores a type's values, which a merge in the client must share.
 *
 * <p>It is not Java's. Text is ordered by its UTF-8 bytes. A uuid is ordered by version, then by
 * time if it has one, then by unsigned bytes; a timeuuid by time, then by <em>signed</em> bytes. An
 * empty value comes before all others.
 */
public final class ValueOrder {
  private static final long SIGN_OF_EACH_LOWER_BYTE = 0x0080_8080_8080_8080L;

  private ValueOrder() {}

  /** The ascending order of a type's serialized values. */
  public static Comparator<ByteBuffer> of(CqlType type) {
    return (left, right) -> compare(type, left, right);
  }

  private static int compare(CqlType type, @Nullable ByteBuffer left, @Nullable ByteBuffer right) {
    if (left == null || right == null) {
      return Boolean.compare(left != null, right != null);
    } else if (!left.hasRemaining() || !right.hasRemaining()) {
      return Boolean.compare(left.hasRemaining(), right.hasRemaining());
    } else if (type instanceof CqlType.Native simple) {
      return scalars(simple, left, right);
    }
    return Composites.hasParts(type) ? composites(type, left, right) : bytes(left, right);
  }

  private static int scalars(CqlType.Native type, ByteBuffer left, ByteBuffer right) {
    int l = left.position();
    int r = right.position();
    return switch (type) {
      case ASCII, TEXT, BLOB, BOOLEAN, INET, DATE, TIME, DURATION -> bytes(left, right);
      case TINYINT, SMALLINT, INT, BIGINT, COUNTER, TIMESTAMP ->
          left.get(l) != right.get(r) ? left.get(l) - right.get(r) : bytes(left, right);
      case VARINT, DECIMAL -> Numbers.exact(type, left).compareTo(Numbers.exact(type, right));
      case FLOAT -> Float.compare(left.getFloat(l), right.getFloat(r));
      case DOUBLE -> Double.compare(left.getDouble(l), right.getDouble(r));
      case TIMEUUID -> {
        int byTime = Long.compare(timeFirst(left.getLong(l)), timeFirst(right.getLong(r)));
        yield byTime != 0
            ? byTime
            : Long.compare(
                left.getLong(l + 8) ^ SIGN_OF_EACH_LOWER_BYTE,
                right.getLong(r + 8) ^ SIGN_OF_EACH_LOWER_BYTE);
      }
      case UUID -> uuids(left, right);
    };
  }

  private static int uuids(ByteBuffer left, ByteBuffer right) {
    long l = left.getLong(left.position());
    long r = right.getLong(right.position());
    int version = (int) (l >>> 12 & 0xF);
    int order = version - (int) (r >>> 12 & 0xF);
    if (order == 0 && version == 1) {
      order = Long.compare(timeFirst(l), timeFirst(r));
    }
    return order != 0 ? order : bytes(left, right);
  }

  private static long timeFirst(long high) {
    return high << 48 | (high << 16 & 0xFFFF_0000_0000L) | high >>> 32;
  }

  private static int composites(CqlType type, ByteBuffer left, ByteBuffer right) {
    List<@Nullable ByteBuffer> lefts = Composites.unpack(type, left);
    List<@Nullable ByteBuffer> rights = Composites.unpack(type, right);
    for (int i = 0; i < Math.max(lefts.size(), rights.size()); i++) {
      int order =
          compare(
              Composites.typeOfPart(type, i),
              i < lefts.size() ? lefts.get(i) : null,
              i < rights.size() ? rights.get(i) : null);
      if (order != 0) {
        return order;
      }
    }
    return 0;
  }

  private static int bytes(ByteBuffer left, ByteBuffer right) {
    int at = left.mismatch(right);
    if (at < 0 || at == left.remaining() || at == right.remaining()) {
      return left.remaining() - right.remaining();
    }
    return Byte.compareUnsigned(left.get(left.position() + at), right.get(right.position() + at));
  }
}
