package dev.keywright.loader.value;

import com.datastax.oss.driver.internal.core.type.util.VIntCoding;
import dev.keywright.core.cql.CqlType;
import dev.keywright.modeler.size.Storage;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Takes apart and puts together serialized collections, tuples and user-defined types.
 *
 * <p>Each part is a four-byte length, negative for null, and its bytes. A collection starts with a
 * four-byte count, and a map's parts are its keys and values in turn.
 */
public final class Composites {
  private Composites() {}

  /** The value made of these parts. Sets and maps are sorted, as Cassandra stores them. */
  public static ByteBuffer pack(CqlType type, List<? extends @Nullable ByteBuffer> parts) {
    List<? extends @Nullable ByteBuffer> stored =
        type instanceof CqlType.SetOf || type instanceof CqlType.MapOf
            ? sorted(type, parts)
            : parts;
    int length = counted(type) ? Integer.BYTES : 0;
    for (ByteBuffer part : stored) {
      length += Integer.BYTES + (part == null ? 0 : part.remaining());
    }
    ByteBuffer value = ByteBuffer.allocate(length);
    if (counted(type)) {
      value.putInt(stored.size() / type.parts().size());
    }
    for (ByteBuffer part : stored) {
      if (part == null) {
        value.putInt(-1);
      } else {
        value.putInt(part.remaining()).put(part.duplicate());
      }
    }
    return value.flip();
  }

  /** The vector of these elements. Only those of a variable-length type have a length, a vint. */
  public static ByteBuffer vector(CqlType.VectorOf type, List<ByteBuffer> elements) {
    boolean fixed = Storage.fixedLength(type.element()) > 0;
    ByteBuffer value =
        ByteBuffer.allocate(elements.stream().mapToInt(next -> next.remaining() + 5).sum());
    for (ByteBuffer element : elements) {
      if (!fixed) {
        VIntCoding.writeUnsignedVInt32(element.remaining(), value);
      }
      value.put(element.duplicate());
    }
    return value.flip();
  }

  /** The bytes that Cassandra would return for a value, so that its hash is the same both ways. */
  public static ByteBuffer asStored(CqlType type, ByteBuffer value) {
    if (!hasParts(type)) {
      return value;
    }
    List<@Nullable ByteBuffer> parts = unpack(type, value);
    for (int i = 0; i < parts.size(); i++) {
      ByteBuffer part = parts.get(i);
      parts.set(i, part == null ? null : asStored(typeOfPart(type, i), part));
    }
    return pack(type, parts);
  }

  static boolean hasParts(CqlType type) {
    return !type.parts().isEmpty() && !(type instanceof CqlType.VectorOf);
  }

  static CqlType typeOfPart(CqlType type, int index) {
    return type.parts().get(index % type.parts().size());
  }

  static List<@Nullable ByteBuffer> unpack(CqlType type, ByteBuffer value) {
    List<@Nullable ByteBuffer> parts = new ArrayList<>();
    int at = value.position() + (counted(type) ? Integer.BYTES : 0);
    while (at < value.limit()) {
      int length = value.getInt(at);
      at += Integer.BYTES;
      parts.add(length < 0 ? null : value.slice(at, length));
      at += Math.max(0, length);
    }
    return parts;
  }

  private static boolean counted(CqlType type) {
    return !(type instanceof CqlType.TupleOf || type instanceof CqlType.UserType);
  }

  private static List<ByteBuffer> sorted(CqlType type, List<? extends @Nullable ByteBuffer> parts) {
    int step = type.parts().size();
    Map<ByteBuffer, Integer> places = new TreeMap<>(ValueOrder.of(type.parts().getFirst()));
    for (int i = 0; i < parts.size(); i += step) {
      places.put(Objects.requireNonNull(parts.get(i)), i);
    }
    List<ByteBuffer> sorted = new ArrayList<>();
    for (int place : places.values()) {
      for (int i = place; i < place + step; i++) {
        sorted.add(Objects.requireNonNull(parts.get(i)));
      }
    }
    return sorted;
  }
}
