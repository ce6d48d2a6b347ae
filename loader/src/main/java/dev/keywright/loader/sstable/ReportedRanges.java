package dev.keywright.loader.sstable;

import dev.keywright.core.measurement.Sizes;
import dev.keywright.core.ring.Partitioner;
import dev.keywright.core.ring.Token;
import dev.keywright.core.ring.TokenRange;
import dev.keywright.tally.RangeIndex;
import dev.keywright.tally.RangeTotals;
import dev.keywright.tally.RingSlices;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The token ranges by which sizes are reported: {@link RingSlices}, as files tell no ring. */
final class ReportedRanges {
  /** The ranges, by rank. */
  static final RangeIndex INDEX =
      new RangeIndex(IntStream.range(0, RingSlices.COUNT).mapToLong(RingSlices::end).toArray());

  private ReportedRanges() {}

  /** The totals with real tokens. None for an ordered ring, whose equal slices mean nothing. */
  static List<Sizes.OfRange> of(RangeTotals totals, Partitioner partitioner) {
    List<Sizes.OfRange> ranges = new ArrayList<>();
    Token start = partitioner.minimum();
    for (int i = 0; i < RingSlices.COUNT && partitioner.hashed(); i++) {
      Token end = i == RingSlices.COUNT - 1 ? partitioner.minimum() : lastToken(i, partitioner);
      ranges.add(
          new Sizes.OfRange(
              new TokenRange(start, end), List.of(), totals.partitions(i), null, totals.bytes(i)));
      start = end;
    }
    return ranges;
  }

  private static Token lastToken(int range, Partitioner partitioner) {
    if (partitioner == Partitioner.MURMUR3) {
      return new Token.Murmur3(RingSlices.end(range));
    }
    BigInteger width = BigInteger.ONE.shiftLeft(127).divide(BigInteger.valueOf(RingSlices.COUNT));
    return new Token.Md5(width.multiply(BigInteger.valueOf(range + 1L)).subtract(BigInteger.ONE));
  }
}
