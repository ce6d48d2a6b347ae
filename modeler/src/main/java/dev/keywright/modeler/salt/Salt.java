package dev.keywright.modeler.salt;

import dev.keywright.core.cql.CqlType;
import dev.keywright.core.cql.Identifiers;
import dev.keywright.core.cql.Literals;
import dev.keywright.core.schema.Column;
import dev.keywright.modeler.bucket.TestVector;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.CRC32;

/**
 * The salt of a row: a hash of its identity, so that a retry and a point read find one partition.
 *
 * <p>The hash is the CRC-32 of zlib and gzip, which every standard library has, over the columns'
 * values as the native protocol serializes them, one after another with nothing between. It is read
 * as an unsigned number. In Python: {@code zlib.crc32(user_id.bytes) % count}.
 */
public final class Salt {
  /** The salt column's type. */
  public static final CqlType.Native TYPE = CqlType.Native.INT;

  private Salt() {}

  /** The hash of serialized values, from 0 to 2^32 - 1. The values' positions do not move. */
  public static long hash(List<ByteBuffer> values) {
    var crc = new CRC32();
    for (ByteBuffer value : values) {
      crc.update(value.duplicate());
    }
    return crc.getValue();
  }

  /** The salt of serialized values, from 0 to {@code count - 1}. */
  public static int of(List<ByteBuffer> values, int count) {
    return (int) (hash(values) % count);
  }

  /** The serialized value of the salt column. */
  public static ByteBuffer value(int salt) {
    return ByteBuffer.allocate(Integer.BYTES).putInt(0, salt);
  }

  /** One sentence from which the function can be written in any language. */
  public static String specification(List<Column> sources, int count) {
    return "the unsigned CRC-32 (as in zlib) of the native-protocol bytes of %s%s, modulo %d"
        .formatted(
            Identifiers.quoteAll(Column.names(sources)),
            sources.size() > 1 ? ", joined with nothing between" : "",
            count);
  }

  /** Sample values of these columns, with the bytes that are hashed, and their salts. */
  public static List<TestVector> testVectors(List<Column> sources, int count) {
    return IntStream.rangeClosed(1, 3).mapToObj(n -> vector(sources, count, n)).toList();
  }

  private static TestVector vector(List<Column> sources, int count, int n) {
    List<Sample> samples = sources.stream().map(column -> Sample.of(column.type(), n)).toList();
    String literals = samples.stream().map(Sample::literal).collect(Collectors.joining(", "));
    String hex = samples.stream().map(Sample::hex).collect(Collectors.joining());
    int salt = of(List.of(ByteBuffer.wrap(HexFormat.of().parseHex(hex))), count);
    return new TestVector(literals + " (bytes " + hex + ")", Integer.toString(salt));
  }

  /** A value as a literal and as bytes. Spelt out, as loading the driver's codecs is slow. */
  private record Sample(String literal, String hex) {
    static Sample of(CqlType type, int n) {
      if (!(type instanceof CqlType.Native simple)) {
        return new Sample("any " + type.cql(), "0000000" + n);
      }
      return switch (simple) {
        case ASCII, TEXT -> new Sample(Literals.text("id" + n), "69643" + n);
        case UUID, TIMEUUID ->
            new Sample(
                "123e4567-e89b-12d3-a456-42661417400" + n, "123e4567e89b12d3a45642661417400" + n);
        case BIGINT, COUNTER -> number(n, 8);
        case INT -> number(n, 4);
        case SMALLINT -> number(n, 2);
        case TINYINT, VARINT -> number(n, 1);
        case TIMESTAMP -> new Sample("'1970-01-01T00:00:00.00" + n + "Z'", number(n, 8).hex);
        case TIME -> new Sample("'00:00:00.00000000" + n + "'", number(n, 8).hex);
        case DATE -> new Sample("'1970-01-0" + (n + 1) + "'", "8000000" + n);
        case BLOB -> new Sample("0x0" + n, "0" + n);
        case BOOLEAN -> new Sample(Boolean.toString(n % 2 == 1), "0" + n % 2);
        case INET -> new Sample("'192.0.2." + n + "'", "c000020" + n);
        case DECIMAL -> new Sample("0." + n, "000000010" + n);
        case DURATION -> new Sample(n + "d", "000" + 2 * n + "00");
        case FLOAT -> new Sample(n + ".0", Integer.toHexString(Float.floatToIntBits((float) n)));
        case DOUBLE -> new Sample(n + ".0", Long.toHexString(Double.doubleToLongBits(n)));
      };
    }

    private static Sample number(int n, int bytes) {
      return new Sample(Integer.toString(n), "0".repeat(2 * bytes - 1) + n);
    }
  }
}
