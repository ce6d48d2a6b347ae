package dev.keywright.core.ring;

import java.math.BigInteger;

/** A place on the ring. Only tokens of one partitioner can be compared. */
public sealed interface Token extends Comparable<Token> {
  /** The token as nodetool and saved measurements write it: a decimal number, or bare hex. */
  String text();

  /** The token as a CQL literal, to compare with {@code token(...)}. */
  default String cql() {
    return text();
  }

  /** The partitioner whose token this is. */
  default Partitioner partitioner() {
    return switch (this) {
      case Murmur3 _ -> Partitioner.MURMUR3;
      case Md5 _ -> Partitioner.RANDOM;
      case Ordered _ -> Partitioner.BYTE_ORDERED;
    };
  }

  /** A token of the Murmur3 partitioner. */
  record Murmur3(long value) implements Token {
    @Override
    public String text() {
      return Long.toString(value);
    }

    @Override
    public int compareTo(Token other) {
      return Long.compare(value, ((Murmur3) other).value);
    }
  }

  /** A token of the Random partitioner, from 0 to 2^127; -1 is the minimum. */
  record Md5(BigInteger value) implements Token {
    @Override
    public String text() {
      return value.toString();
    }

    @Override
    public int compareTo(Token other) {
      return value.compareTo(((Md5) other).value);
    }
  }

  /** A token of the ByteOrdered partitioner: the key itself, as lower-case hex. */
  record Ordered(String text) implements Token {
    @Override
    public String cql() {
      return "0x" + text;
    }

    @Override
    public int compareTo(Token other) {
      return text.compareTo(other.text());
    }
  }
}
