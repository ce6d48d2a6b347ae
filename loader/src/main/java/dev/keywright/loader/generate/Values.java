package dev.keywright.loader.generate;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.keywright.core.cql.CqlType;
import dev.keywright.core.schema.Column;
import dev.keywright.loader.value.Composites;
import dev.keywright.loader.value.Numbers;
import dev.keywright.modeler.bucket.TimeFormat;
import dev.keywright.modeler.size.MeanSize;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * Makes the serialized values of one column, each of the column's mean size.
 *
 * <p>A value depends on the seed and the column's name, not on its entity, so that {@code
 * conversation_id} means the same conversations everywhere. Text is cut from a pool of made-up
 * words, which costs no copying and compresses about as prose does.
 */
final class Values {
  private static final int POOL_SLACK = 1 << 15;
  private static final int VOCABULARY = 2000;
  private static final int RADIX = 36;
  private static final int ORDINARY_NUMBERS = 100;

  private final CqlType type;
  private final MeanSize size;
  private final long seed;
  private final long endMicros;
  private final byte[] words;

  Values(Column column, MeanSize size, long seed, long endMicros) {
    type = column.type();
    this.size = size;
    this.seed = Bits.of(seed, column.name());
    this.endMicros = endMicros;
    words = words(holdsText(type) ? (int) size.serialized(CqlType.Native.TEXT) + POOL_SLACK : 0);
  }

  /** The value of this number; other numbers give other values, as far as the type has them. */
  ByteBuffer numbered(long number) {
    return numbered(type, number);
  }

  /** Any value, for a row that happened at this time. */
  ByteBuffer any(long bits, long micros) {
    return any(type, Bits.of(seed, bits), micros);
  }

  private ByteBuffer numbered(CqlType of, long number) {
    long bits = Bits.of(seed, number);
    if (!(of instanceof CqlType.Native simple)) {
      return composite(of, bits, (part, i) -> numbered(part, number + i));
    }
    return switch (simple) {
      case ASCII, TEXT, BLOB -> name(number, length(of, bits));
      case UUID -> uuid(bits);
      case TIMEUUID -> TimeFormat.TIMEUUID.value(endMicros - number * 1000, bits);
      case TIMESTAMP -> TimeFormat.TIMESTAMP.value(endMicros - number * 1000, 0);
      case DATE -> TimeFormat.DATE.value(endMicros - TimeUnit.DAYS.toMicros(number % 100_000), 0);
      case TIME -> Numbers.bigint(number * 1000 % TimeUnit.DAYS.toNanos(1));
      case BOOLEAN -> Numbers.of(number & 1, 1);
      case TINYINT, SMALLINT, INT, BIGINT, COUNTER -> Numbers.of(number, length(of, bits));
      case INET -> Numbers.of((10L << 24) + number, 4);
      case FLOAT -> Numbers.of(Float.floatToIntBits((float) number), 4);
      case DOUBLE -> Numbers.bigint(Double.doubleToLongBits((double) number));
      case VARINT -> digits(number, length(of, bits));
      case DECIMAL -> decimal(digits(number, length(of, bits) - Integer.BYTES));
      case DURATION -> Numbers.of((number & 0x3F) << 9, 3);
    };
  }

  private ByteBuffer any(CqlType of, long bits, long micros) {
    if (!(of instanceof CqlType.Native simple)) {
      // Numbered elements are distinct, so a set or a map keeps its size.
      long first = Bits.below(bits, ORDINARY_NUMBERS);
      return composite(of, bits, (part, i) -> numbered(part, first + i));
    }
    return switch (simple) {
      case ASCII, TEXT, BLOB ->
          ByteBuffer.wrap(words, (int) Bits.below(bits, POOL_SLACK - 1), length(of, bits));
      case UUID -> uuid(bits);
      case TIMEUUID, TIMESTAMP, DATE -> TimeFormat.of(of).orElseThrow().value(micros, bits);
      case FLOAT -> Numbers.of(Float.floatToIntBits(Bits.below(bits, 10_000) / 100f), 4);
      case DOUBLE -> Numbers.bigint(Double.doubleToLongBits(Bits.below(bits, 10_000) / 100.0));
      case TIME, INET, BIGINT -> numbered(of, Bits.below(bits, 1 << 24));
      default -> numbered(of, Bits.below(bits, ORDINARY_NUMBERS));
    };
  }

  private interface Part {
    ByteBuffer make(CqlType type, int index);
  }

  private ByteBuffer composite(CqlType of, long bits, Part part) {
    if (of instanceof CqlType.VectorOf vector) {
      return vector(vector, part);
    } else if (of.parts().isEmpty()) {
      return part.make(CqlType.Native.BLOB, 0);
    }
    boolean fields = of instanceof CqlType.TupleOf || of instanceof CqlType.UserType;
    List<ByteBuffer> parts = new ArrayList<>();
    for (int i = fields ? 0 : whole(size.itemCount(), bits) - 1; i >= 0; i--) {
      for (CqlType next : of.parts()) {
        parts.add(part.make(next, i));
      }
    }
    return Composites.pack(of, parts);
  }

  private static ByteBuffer vector(CqlType.VectorOf vector, Part part) {
    List<ByteBuffer> elements = new ArrayList<>();
    for (int i = 0; i < vector.dimensions(); i++) {
      elements.add(part.make(vector.element(), i));
    }
    return Composites.vector(vector, elements);
  }

  /**
   * The number in base 36 after a dash and some words; longer than asked if the number needs it.
   */
  private ByteBuffer name(long number, int length) {
    byte[] digits = Long.toString(number, RADIX).getBytes(US_ASCII);
    int filler = Math.max(0, length - digits.length);
    int from = (int) Bits.below(Bits.of(seed, number), POOL_SLACK - 1);
    byte[] name = Arrays.copyOfRange(words, from, from + filler + digits.length);
    for (int i = 0; i < filler; i++) {
      name[i] = i == filler - 1 ? (byte) '-' : name[i] == ' ' ? (byte) 'x' : name[i];
    }
    System.arraycopy(digits, 0, name, filler, digits.length);
    return ByteBuffer.wrap(name);
  }

  private int length(CqlType of, long bits) {
    return whole(size.serialized(of), bits);
  }

  /** Rounds up as often as keeps the mean. */
  private static int whole(double mean, long bits) {
    return (int) (mean + Bits.fraction(bits));
  }

  private static ByteBuffer uuid(long bits) {
    return ByteBuffer.allocate(16)
        .putLong(0, (bits & ~0xF000L) | 0x4000)
        .putLong(8, Long.MIN_VALUE | Bits.of(bits, 0) >>> 2);
  }

  /** A varint that takes this many bytes, or more if the number needs them. */
  private static ByteBuffer digits(long number, int length) {
    var lead = BigInteger.ONE.shiftLeft(8 * Math.max(1, length) - 8);
    return ByteBuffer.wrap(lead.add(BigInteger.valueOf(number)).toByteArray());
  }

  private static ByteBuffer decimal(ByteBuffer cents) {
    return Numbers.decimal(new BigDecimal(Numbers.whole(cents), 2));
  }

  private static boolean holdsText(CqlType type) {
    return type == CqlType.Native.TEXT
        || type == CqlType.Native.ASCII
        || type == CqlType.Native.BLOB
        || (!(type instanceof CqlType.Native) && type.parts().isEmpty())
        || type.parts().stream().anyMatch(Values::holdsText);
  }

  private byte[] words(int length) {
    byte[] text = new byte[length];
    int at = 0;
    for (long n = 0; at < length; n++) {
      long word = Bits.of(0, (long) Math.pow(VOCABULARY, Bits.fraction(Bits.of(seed, n))));
      for (int i = (int) Bits.below(word, 7) + 2; i >= 0 && at < length; i--) {
        text[at++] = (byte) (i == 0 ? ' ' : 'a' + Bits.below(Bits.of(word, i), 26));
      }
    }
    return text;
  }
}
