package dev.keywright.core.cql;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.datastax.oss.driver.api.core.ProtocolVersion;
import com.datastax.oss.driver.api.core.type.codec.TypeCodec;
import com.datastax.oss.driver.api.core.type.codec.registry.CodecRegistry;
import com.datastax.oss.driver.internal.core.type.codec.TimestampCodec;
import com.datastax.oss.protocol.internal.util.Bytes;
import java.nio.ByteBuffer;
import java.time.ZoneOffset;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Converts between a serialized value and its CQL literal, without loss: bytes that have no literal
 * of their own type, such as an empty int, are written {@code blobAsInt(0x)}.
 */
public final class Literals {
  private static final Pattern AS_BLOB = Pattern.compile("(?:blobAs\\w+\\()?(0x\\p{XDigit}*)\\)?");

  private Literals() {}

  /** A string literal. */
  public static String text(String value) {
    return "'" + value.replace("'", "''") + "'";
  }

  /** The literal of a serialized value. Timestamps are in UTC. */
  public static String format(CqlType type, ByteBuffer value) {
    return common(type, value).or(() -> typed(type, value)).orElseGet(() -> asBlob(type, value));
  }

  /**
   * The serialized value of a literal.
   *
   * @throws IllegalArgumentException if it is no literal of this type, or names a UDT field in
   *     quotes, which the driver cannot read
   */
  public static ByteBuffer parse(CqlType type, String literal) {
    Matcher blob = AS_BLOB.matcher(literal);
    if (blob.matches()) {
      return Bytes.fromHexString(blob.group(1));
    }
    TypeCodec<Object> codec = codec(type);
    ByteBuffer value = codec.encode(codec.parse(literal), ProtocolVersion.V4);
    if (value == null) {
      throw new IllegalArgumentException(literal + " is not a value of type " + type.cql());
    }
    return value;
  }

  /** The usual key types, without the driver's codecs: loading them doubles a short run. */
  private static Optional<String> common(CqlType type, ByteBuffer value) {
    int at = value.position();
    if (type == CqlType.Native.INT && value.remaining() == Integer.BYTES) {
      return Optional.of(Integer.toString(value.getInt(at)));
    } else if (type == CqlType.Native.BIGINT && value.remaining() == Long.BYTES) {
      return Optional.of(Long.toString(value.getLong(at)));
    } else if (type == CqlType.Native.UUID && value.remaining() == 2 * Long.BYTES) {
      return Optional.of(new UUID(value.getLong(at), value.getLong(at + Long.BYTES)).toString());
    } else if (type == CqlType.Native.TEXT) {
      String text = UTF_8.decode(value.duplicate()).toString();
      return UTF_8.encode(text).equals(value) ? Optional.of(text(text)) : Optional.empty();
    }
    return Optional.empty();
  }

  private static Optional<String> typed(CqlType type, ByteBuffer value) {
    try {
      TypeCodec<Object> codec = codec(type);
      String literal = codec.format(codec.decode(value.duplicate(), ProtocolVersion.V4));
      boolean lossy = type instanceof CqlType.Native && !parse(type, literal).equals(value);
      return lossy ? Optional.empty() : Optional.of(literal);
    } catch (RuntimeException notOfThisType) {
      return Optional.empty();
    }
  }

  private static String asBlob(CqlType type, ByteBuffer value) {
    String hex = Bytes.toHexString(value);
    String name = type.cql();
    return type instanceof CqlType.Native
        ? "blobAs" + Character.toUpperCase(name.charAt(0)) + name.substring(1) + "(" + hex + ")"
        : hex;
  }

  @SuppressWarnings("unchecked") // Values only pass from the codec back into it.
  private static TypeCodec<Object> codec(CqlType type) {
    TypeCodec<?> codec =
        type == CqlType.Native.TIMESTAMP
            ? new TimestampCodec(ZoneOffset.UTC)
            : CodecRegistry.DEFAULT.codecFor(DriverTypes.toDriver(type));
    return (TypeCodec<Object>) codec;
  }
}
