package dev.keywright.modeler.salt;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keywright.core.cql.CqlType;
import dev.keywright.core.cql.Literals;
import dev.keywright.core.schema.Column;
import dev.keywright.modeler.bucket.TestVector;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class SaltTest {
  /** The expected values are from Python's zlib.crc32. */
  @Test
  void should_match_zlib() {
    ByteBuffer id = Literals.parse(CqlType.Native.UUID, "123e4567-e89b-12d3-a456-426614174001");
    assertThat(Salt.hash(List.of(id))).isEqualTo(3682637158L);
    assertThat(Salt.of(List.of(id, Literals.parse(CqlType.Native.TEXT, "'id1'")), 1000))
        .isEqualTo(322);
  }

  @ParameterizedTest
  @EnumSource
  void should_publish_vectors_that_the_drivers_bytes_reproduce(CqlType.Native type) {
    for (TestVector vector : Salt.testVectors(List.of(new Column("c", type)), 1_000_003)) {
      ByteBuffer value = Literals.parse(type, vector.input().replaceFirst(" \\(bytes.*", ""));
      assertThat(Salt.of(List.of(value), 1_000_003)).asString().isEqualTo(vector.output());
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 22})
  void should_spread_consecutive_and_snowflake_ids_evenly(int shift) {
    for (int count : List.of(2, 7, 16)) {
      int[] rows = new int[count];
      for (long id = 0; id < 10_000L * count; id++) {
        rows[Salt.of(List.of(ByteBuffer.allocate(8).putLong(0, id << shift)), count)]++;
      }
      assertThat(IntStream.of(rows).max().orElseThrow()).isLessThan(10_400);
    }
  }
}
