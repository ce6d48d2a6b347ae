package dev.keywright.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class PartitionerTest {
  @Property(tries = 100, seed = "1")
  void should_deal_out_ranges_of_equal_width_in_turn(
      @ForAll Partitioner partitioner,
      @ForAll @IntRange(min = 1, max = 6) int nodes,
      @ForAll @IntRange(min = 1, max = 32) int tokensPerNode) {
    List<BigInteger> ring = new ArrayList<>();
    for (int i = 0; i < nodes * tokensPerNode; i++) {
      String token = partitioner.tokens(i % nodes, nodes, tokensPerNode).get(i / nodes);
      ring.add(new BigInteger(token, partitioner == Partitioner.BYTE_ORDERED ? 16 : 10));
    }
    BigInteger circle = BigInteger.ONE.shiftLeft(partitioner == Partitioner.RANDOM ? 127 : 64);
    BigInteger width = circle.divide(BigInteger.valueOf(ring.size()));
    ring.add(ring.getFirst().add(circle));

    for (int i = 1; i < ring.size(); i++) {
      assertThat(ring.get(i).subtract(ring.get(i - 1))).isBetween(width, width.add(BigInteger.ONE));
    }
  }
}
