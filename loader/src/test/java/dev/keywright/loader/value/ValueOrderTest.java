package dev.keywright.loader.value;

import static org.assertj.core.api.Assertions.assertThat;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import dev.keywright.core.cql.CqlType;
import dev.keywright.core.cql.Literals;
import dev.keywright.core.parser.CqlParser;
import dev.keywright.testkit.TestCassandra;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ValueOrderTest {
  private static final List<String> TYPES =
      List.of(
          "bigint",
          "blob",
          "boolean",
          "date",
          "decimal",
          "double",
          "float",
          "inet",
          "int",
          "smallint",
          "text",
          "time",
          "timestamp",
          "timeuuid",
          "tinyint",
          "uuid",
          "varint",
          "frozen<list<int>>",
          "frozen<set<text>>",
          "frozen<map<tinyint, uuid>>",
          "frozen<tuple<boolean, float>>");

  private final Random random = new Random(1);

  /** One table serves every type: partition i varies clustering column i alone. */
  @Test
  void should_sort_every_type_as_cassandra_does() {
    CqlSession session = TestCassandra.shared().session();
    String table = TestCassandra.shared().createKeyspace() + ".sorted";
    List<CqlType> types =
        TYPES.stream().map(t -> CqlParser.type(t, _ -> Optional.empty())).toList();
    String names = each(i -> "c" + i);
    session.execute(
        "CREATE TABLE %s (p int, %s, PRIMARY KEY (p, %s))"
            .formatted(table, each(i -> "c" + i + " " + TYPES.get(i)), names));
    PreparedStatement insert =
        session.prepare(
            "INSERT INTO %s (p, %s) VALUES (?, %s)".formatted(table, names, each(_ -> "?")));
    List<ByteBuffer> fixed = types.stream().map(this::any).toList();
    for (int p = 0; p < types.size(); p++) {
      int varied = p;
      for (int n = 0; n < 40; n++) {
        var row = insert.boundStatementBuilder().setInt(0, p);
        for (int i = 0; i < types.size(); i++) {
          row = row.setBytesUnsafe(i + 1, i == p ? any(types.get(i)) : fixed.get(i));
        }
        session.execute(row.build());
      }
      List<ByteBuffer> stored =
          session
              .execute("SELECT c%d FROM %s WHERE p = %1$d".formatted(varied, table))
              .all()
              .stream()
              .map(row -> row.getBytesUnsafe(0))
              .toList();
      assertThat(stored)
          .as(TYPES.get(p))
          .hasSizeGreaterThan(1)
          .isSortedAccordingTo(ValueOrder.of(types.get(p)))
          .allMatch(value -> Composites.asStored(types.get(varied), value).equals(value));
    }
  }

  private ByteBuffer any(CqlType type) {
    if (!(type instanceof CqlType.Native simple)) {
      List<ByteBuffer> parts = new ArrayList<>();
      for (int i = type instanceof CqlType.TupleOf ? 0 : random.nextInt(3); i >= 0; i--) {
        type.parts().forEach(part -> parts.add(any(part)));
      }
      return Composites.pack(type, parts);
    }
    return switch (simple) {
      case TEXT ->
          Literals.parse(
              type,
              Stream.generate(
                      () -> List.of("a", "Z", "\uD83D\uDE00", "\uFF5E").get(random.nextInt(4)))
                  .limit(random.nextInt(3))
                  .collect(Collectors.joining("", "'", "'")));
      case BOOLEAN -> Numbers.of(random.nextInt(2), 1);
      case TIME -> Numbers.bigint(random.nextLong(86_400_000_000_000L));
      case DECIMAL -> Literals.parse(type, random.nextInt(-999, 999) + "E" + random.nextInt(-2, 2));
      case UUID -> uuid(random.nextBoolean() ? 1 : 4);
      case TIMEUUID -> uuid(1);
      case TINYINT -> bytes(1);
      case SMALLINT -> bytes(2);
      case INT, FLOAT, DATE -> bytes(4);
      case INET -> bytes(random.nextBoolean() ? 4 : 16);
      case BLOB, VARINT -> bytes(random.nextInt(1, 4));
      default -> bytes(8);
    };
  }

  /** Half share their time, so that the low bytes decide. */
  private ByteBuffer uuid(int version) {
    long high = random.nextBoolean() ? 0 : random.nextLong();
    return bytes(16).putLong(0, (high & ~0xF000L) | (long) version << 12).put(8, (byte) 0x80);
  }

  private ByteBuffer bytes(int length) {
    byte[] bytes = new byte[length];
    random.nextBytes(bytes);
    return ByteBuffer.wrap(bytes);
  }

  private static String each(IntFunction<String> text) {
    return IntStream.range(0, TYPES.size()).mapToObj(text).collect(Collectors.joining(", "));
  }
}
