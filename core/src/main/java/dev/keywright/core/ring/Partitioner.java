package dev.keywright.core.ring;

import com.datastax.oss.driver.internal.core.metadata.token.Murmur3Token;
import com.datastax.oss.driver.internal.core.metadata.token.Murmur3TokenFactory;
import com.datastax.oss.driver.internal.core.metadata.token.RandomToken;
import com.datastax.oss.driver.internal.core.metadata.token.RandomTokenFactory;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** How a cluster turns partition keys into tokens. */
public enum Partitioner {
  MURMUR3("Murmur3Partitioner"),
  RANDOM("RandomPartitioner"),
  BYTE_ORDERED("ByteOrderedPartitioner");

  private final String simpleName;

  Partitioner(String simpleName) {
    this.simpleName = simpleName;
  }

  /**
   * The partitioner of this class name, or short name such as {@code murmur3} or {@code ordered}.
   */
  public static Optional<Partitioner> named(String name) {
    return switch (name.toLowerCase(Locale.ROOT).replaceAll("^.*\\.|partitioner$|[-_ ]", "")) {
      case "murmur3" -> Optional.of(MURMUR3);
      case "random" -> Optional.of(RANDOM);
      case "byteordered", "ordered" -> Optional.of(BYTE_ORDERED);
      default -> Optional.empty();
    };
  }

  /** Cassandra's name for it, without the package. */
  public String simpleName() {
    return simpleName;
  }

  /** Whether keys spread evenly, so that a range's width says how much it should hold. */
  public boolean hashed() {
    return this != BYTE_ORDERED;
  }

  /** The token of a serialized partition key. The key's position does not move. */
  public Token token(ByteBuffer key) {
    return switch (this) {
      case MURMUR3 ->
          new Token.Murmur3(
              ((Murmur3Token) new Murmur3TokenFactory().hash(key.duplicate())).getValue());
      case RANDOM ->
          new Token.Md5(((RandomToken) new RandomTokenFactory().hash(key.duplicate())).getValue());
      case BYTE_ORDERED -> {
        byte[] bytes = new byte[key.remaining()];
        key.get(key.position(), bytes);
        yield new Token.Ordered(HexFormat.of().formatHex(bytes));
      }
    };
  }

  /**
   * The token that {@link Token#text} or {@link Token#cql} wrote.
   *
   * @throws IllegalArgumentException if it is no token of this partitioner
   */
  public Token parse(String text) {
    return switch (this) {
      case MURMUR3 -> new Token.Murmur3(Long.parseLong(text));
      case RANDOM -> new Token.Md5(new BigInteger(text));
      case BYTE_ORDERED ->
          token(ByteBuffer.wrap(HexFormat.of().parseHex(text.replaceFirst("^0x", ""))));
    };
  }

  /** The token below that of every key. As a range's end it means the top of the ring. */
  public Token minimum() {
    return switch (this) {
      case MURMUR3 -> new Token.Murmur3(Long.MIN_VALUE);
      case RANDOM -> new Token.Md5(BigInteger.ONE.negate());
      case BYTE_ORDERED -> new Token.Ordered("");
    };
  }

  /** The range that holds every token. */
  public TokenRange wholeRing() {
    return new TokenRange(minimum(), minimum());
  }

  /** How far round the ring a token lies, from 0 to 1. */
  public double position(Token token) {
    return token.equals(minimum()) ? 0 : share(new TokenRange(minimum(), token));
  }

  /** The part of the ring that a range covers, up to 1. */
  public double share(TokenRange range) {
    return new Arc(this, range).share();
  }

  /**
   * The range as up to {@code pieces} adjacent ranges of equal width; fewer if it is too narrow.
   */
  public List<TokenRange> split(TokenRange range, int pieces) {
    return new Arc(this, range).split(pieces);
  }

  /** The range cut at the minimum token, so that no piece runs past the top of the ring. */
  public List<TokenRange> unwrap(TokenRange range) {
    return range.wraps() && !range.end().equals(minimum())
        ? List.of(new TokenRange(range.start(), minimum()), new TokenRange(minimum(), range.end()))
        : List.of(range);
  }
}
