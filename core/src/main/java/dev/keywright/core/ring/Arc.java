package dev.keywright.core.ring;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/**
 * Exact arithmetic on a token range.
 *
 * <p>Each token maps to its distance from the minimum token on a circle of whole numbers. An
 * ordered token has no fixed length, so it is read as a fraction, padded with zero bytes to one
 * byte more than the longer end of the range.
 */
final class Arc {
  private static final BigInteger MURMUR3_SIZE = BigInteger.ONE.shiftLeft(64);
  private static final BigInteger RANDOM_SIZE = BigInteger.ONE.shiftLeft(127).add(BigInteger.TWO);

  private final Partitioner partitioner;
  private final TokenRange range;
  private final int hexDigits;
  private final BigInteger circle;

  Arc(Partitioner partitioner, TokenRange range) {
    this.partitioner = partitioner;
    this.range = range;
    hexDigits =
        partitioner.hashed()
            ? 0
            : Math.max(range.start().text().length(), range.end().text().length()) + 2;
    circle =
        switch (partitioner) {
          case MURMUR3 -> MURMUR3_SIZE;
          case RANDOM -> RANDOM_SIZE;
          case BYTE_ORDERED -> BigInteger.ONE.shiftLeft(4 * hexDigits);
        };
  }

  double share() {
    int beyondDouble = Math.max(0, circle.bitLength() - Double.MAX_EXPONENT);
    return length().shiftRight(beyondDouble).doubleValue()
        / circle.shiftRight(beyondDouble).doubleValue();
  }

  List<TokenRange> split(int pieces) {
    BigInteger from = offset(range.start());
    BigInteger length = length();
    BigInteger count = BigInteger.valueOf(pieces).min(length);
    List<TokenRange> result = new ArrayList<>();
    Token start = range.start();
    for (int i = 1; i < count.intValue(); i++) {
      Token end = token(from.add(length.multiply(BigInteger.valueOf(i)).divide(count)).mod(circle));
      result.add(new TokenRange(start, end));
      start = end;
    }
    result.add(new TokenRange(start, range.end()));
    return result;
  }

  private BigInteger length() {
    BigInteger length = offset(range.end()).subtract(offset(range.start()));
    return range.wraps() ? length.add(circle) : length;
  }

  private BigInteger offset(Token token) {
    return switch (token) {
      case Token.Murmur3(long value) ->
          BigInteger.valueOf(value).subtract(BigInteger.valueOf(Long.MIN_VALUE));
      case Token.Md5(BigInteger value) -> value.add(BigInteger.ONE);
      case Token.Ordered(String hex) ->
          new BigInteger(hex + "0".repeat(hexDigits - hex.length()), 16);
    };
  }

  private Token token(BigInteger offset) {
    return switch (partitioner) {
      case MURMUR3 -> new Token.Murmur3(offset.longValue() + Long.MIN_VALUE);
      case RANDOM -> new Token.Md5(offset.subtract(BigInteger.ONE));
      case BYTE_ORDERED ->
          offset.signum() == 0
              ? partitioner.minimum()
              : new Token.Ordered(offset.add(circle).toString(16).substring(1));
    };
  }
}
