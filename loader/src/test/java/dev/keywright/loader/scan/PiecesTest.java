package dev.keywright.loader.scan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keywright.core.measurement.Coverage;
import dev.keywright.core.progress.Progress;
import dev.keywright.core.ring.Node;
import dev.keywright.core.ring.Partitioner;
import dev.keywright.core.ring.Ring;
import dev.keywright.core.ring.Token;
import dev.keywright.core.ring.TokenRange;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class PiecesTest {
  private static final Partitioner MURMUR3 = Partitioner.MURMUR3;

  @Property(tries = 150, seed = "1")
  void should_cover_the_ring_exactly_once(
      @ForAll Partitioner partitioner,
      @ForAll @IntRange(min = 1, max = 100) int tokens,
      @ForAll boolean nodeOnMinimum,
      @ForAll long seed) {
    var random = new Random(seed);
    List<Token> owned =
        new ArrayList<>(Stream.generate(() -> token(partitioner, random)).limit(tokens).toList());
    if (nodeOnMinimum) {
      owned.set(0, partitioner.minimum());
    }
    Ring ring = ring(partitioner, owned);

    List<Piece> pieces = drain(pieces(ring, partitioner.wholeRing()), random);

    assertTiled(pieces, partitioner.minimum(), partitioner.minimum());
    assertThat(pieces)
        .allMatch(piece -> ring.indexOf(piece.range().end()) == piece.ringRange())
        .allMatch(
            piece -> !piece.range().wraps() || piece.range().end().equals(partitioner.minimum()));
  }

  @Property(tries = 100, seed = "2")
  void should_hand_out_only_the_wanted_range(@ForAll Partitioner partitioner, @ForAll long seed) {
    var random = new Random(seed);
    List<Token> tokens = Stream.generate(() -> token(partitioner, random)).limit(8).toList();
    List<Token> ends = Stream.of(tokens.getFirst(), token(partitioner, random)).sorted().toList();

    Pieces pieces = pieces(ring(partitioner, tokens), new TokenRange(ends.get(0), ends.get(1)));

    assertTiled(drain(pieces, random), ends.get(0), ends.get(1));
  }

  @Example
  void should_not_size_pieces_by_a_sliver_of_one_token() {
    List<Token> tokens = List.of(at(Long.MIN_VALUE + 1), at(0));

    assertThat(drain(pieces(ring(MURMUR3, tokens), MURMUR3.wholeRing()), new Random(3)))
        .hasSizeLessThan(200);
  }

  @Example
  void should_join_gaps_and_state_their_share() {
    Pieces pieces = pieces(ring(MURMUR3, List.of(at(0), at(1L << 62))), MURMUR3.wholeRing());
    pieces.miss(new TokenRange(at(1L << 61), at(1L << 62)), "down");
    pieces.miss(new TokenRange(at(0), at(1L << 61)), "down");

    assertThat(pieces.coverage())
        .isEqualTo(
            new Coverage(
                0.75,
                List.of(new Coverage.Gap(new TokenRange(at(0), at(1L << 62)), null, "down"))));
  }

  private static void assertTiled(List<Piece> pieces, Token start, Token end) {
    List<TokenRange> ranges =
        pieces.stream().map(Piece::range).sorted(Comparator.comparing(TokenRange::start)).toList();
    Token reached = start;
    for (TokenRange range : ranges) {
      assertThat(range.start()).isEqualTo(reached);
      reached = range.end();
    }
    assertThat(reached).isEqualTo(end);
  }

  private static List<Piece> drain(Pieces pieces, Random random) {
    List<Piece> all = new ArrayList<>();
    for (Optional<Piece> next = pieces.next(); next.isPresent(); next = pieces.next()) {
      all.add(next.get());
      pieces.done(next.get(), Duration.ofMillis(random.nextInt(20)));
    }
    return all;
  }

  private static Pieces pieces(Ring ring, TokenRange wanted) {
    return new Pieces(ring, List.of(wanted), Progress.SILENT.start("", 0));
  }

  private static Ring ring(Partitioner partitioner, List<Token> tokens) {
    return new Ring(partitioner, List.of(new Node("n", "d", "r", tokens, true, null, null, null)));
  }

  private static Token token(Partitioner partitioner, Random random) {
    return partitioner.token(ByteBuffer.allocate(8).putLong(0, random.nextLong()));
  }

  private static Token at(long value) {
    return new Token.Murmur3(value);
  }
}
