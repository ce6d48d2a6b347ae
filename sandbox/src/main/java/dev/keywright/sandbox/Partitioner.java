package dev.keywright.sandbox;

import java.math.BigInteger;
import java.util.List;
import java.util.stream.IntStream;

/** The partitioners that a sandbox can run, each with evenly spaced tokens for its nodes. */
public enum Partitioner {
  MURMUR3("Murmur3Partitioner", 64),
  RANDOM("RandomPartitioner", 127),
  BYTE_ORDERED("ByteOrderedPartitioner", 64);

  private final String simpleName;
  private final int ringBits;

  Partitioner(String simpleName, int ringBits) {
    this.simpleName = simpleName;
    this.ringBits = ringBits;
  }

  /** The name of Cassandra's class. */
  public String className() {
    return "org.apache.cassandra.dht." + simpleName;
  }

  /** Cuts the ring into equal ranges, deals them out in turn, and returns one node's tokens. */
  List<String> tokens(int node, int nodes, int tokensPerNode) {
    BigInteger halves = BigInteger.valueOf(2L * nodes * tokensPerNode);
    // Half a range on, so that no token is the ring's minimum, which Cassandra reserves.
    return IntStream.range(0, tokensPerNode)
        .mapToObj(turn -> BigInteger.valueOf(2L * (turn * (long) nodes + node) + 1))
        .map(half -> format(half.shiftLeft(ringBits).divide(halves)))
        .toList();
  }

  private String format(BigInteger offset) {
    return switch (this) {
      case MURMUR3 -> Long.toString(offset.longValue() + Long.MIN_VALUE);
      case RANDOM -> offset.toString();
      case BYTE_ORDERED -> String.format("%016x", offset);
    };
  }
}
