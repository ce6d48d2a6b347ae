package dev.keywright.loader.value;

import dev.keywright.core.cql.CqlType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;

/** Reads and writes serialized numbers. No method moves a value's position. */
public final class Numbers {
  private Numbers() {}

  /** The low bytes of a number, as a tinyint, smallint, int or bigint of that length. */
  public static ByteBuffer of(long number, int length) {
    return ByteBuffer.allocate(Long.BYTES).putLong(0, number).slice(Long.BYTES - length, length);
  }

  /** A serialized bigint. */
  public static ByteBuffer bigint(long number) {
    return ByteBuffer.allocate(Long.BYTES).putLong(0, number);
  }

  /** A serialized decimal. */
  public static ByteBuffer decimal(BigDecimal number) {
    byte[] digits = number.unscaledValue().toByteArray();
    return ByteBuffer.allocate(Integer.BYTES + digits.length)
        .putInt(number.scale())
        .put(digits)
        .flip();
  }

  /** The value of any whole-number type. */
  public static BigInteger whole(ByteBuffer value) {
    byte[] bytes = new byte[value.remaining()];
    value.get(value.position(), bytes);
    return bytes.length == 0 ? BigInteger.ZERO : new BigInteger(bytes);
  }

  /**
   * The value of any numeric type.
   *
   * @throws NumberFormatException for a float or double that is not finite
   */
  public static BigDecimal exact(CqlType type, ByteBuffer value) {
    int at = value.position();
    return switch (type) {
      case CqlType.Native.FLOAT -> new BigDecimal(value.getFloat(at));
      case CqlType.Native.DOUBLE -> new BigDecimal(value.getDouble(at));
      case CqlType.Native.DECIMAL -> {
        ByteBuffer digits = value.slice(at + Integer.BYTES, value.remaining() - Integer.BYTES);
        yield new BigDecimal(whole(digits), value.getInt(at));
      }
      default -> new BigDecimal(whole(value));
    };
  }
}
