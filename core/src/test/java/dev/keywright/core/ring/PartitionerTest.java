package dev.keywright.core.ring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.ByteBuffer;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class PartitionerTest {
  @Property(seed = "2", tries = 500)
  void should_put_each_token_of_a_range_in_exactly_one_piece(
      @ForAll Partitioner partitioner,
      @ForAll @Size(min = 1, max = 4) byte[] start,
      @ForAll @Size(min = 1, max = 4) byte[] end,
      @ForAll @Size(min = 1, max = 4) byte[] key,
      @ForAll @IntRange(min = 1, max = 300) int count) {
    var range =
        new TokenRange(
            partitioner.token(ByteBuffer.wrap(start)), partitioner.token(ByteBuffer.wrap(end)));
    Token token = partitioner.token(ByteBuffer.wrap(key));

    List<TokenRange> pieces =
        partitioner.split(range, count).stream()
            .flatMap(piece -> partitioner.unwrap(piece).stream())
            .toList();

    assertThat(pieces.stream().filter(piece -> piece.contains(token)))
        .hasSize(range.contains(token) ? 1 : 0);
    assertThat(pieces.stream().mapToDouble(partitioner::share).sum())
        .isCloseTo(partitioner.share(range), within(1e-12));
  }

  @Property
  void should_read_equal_ends_as_the_whole_ring(@ForAll Partitioner partitioner) {
    Token token = partitioner.token(ByteBuffer.wrap(new byte[] {7}));

    assertThat(partitioner.share(new TokenRange(token, token))).isEqualTo(1);
    assertThat(partitioner.share(partitioner.wholeRing())).isEqualTo(1);
    assertThat(partitioner.parse(token.cql())).isEqualTo(token);
  }

  @Test
  void should_not_split_a_range_of_one_token() {
    var range = new TokenRange(new Token.Murmur3(4), new Token.Murmur3(5));

    assertThat(Partitioner.MURMUR3.split(range, 2)).containsExactly(range);
  }
}
