package dev.keywright.tally;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class SizeTallyTest {
  @Property(seed = "1", tries = 200)
  void should_keep_the_same_largest_as_sorting_however_the_work_is_split(
      @ForAll List<@IntRange(max = 20) Integer> sizes,
      @ForAll @IntRange(min = 1, max = 8) int top) {
    RangeIndex ring = new RangeIndex(0);
    SizeTally[] workers = {SizeTally.byBytes(ring, top), SizeTally.byBytes(ring, top)};
    ByteBuffer reusedKey = ByteBuffer.allocate(4);
    for (int i = sizes.size() - 1; i >= 0; i--) {
      workers[i % 2].add(i, reusedKey.putInt(0, i), sizes.get(i), 0);
    }
    workers[0].merge(workers[1]);

    List<Integer> expected =
        IntStream.range(0, sizes.size())
            .boxed()
            .sorted(Comparator.comparingInt(i -> -sizes.get(i)))
            .limit(top)
            .collect(Collectors.toList());
    assertThat(workers[0].largest().entries()).map(e -> e.key().getInt()).isEqualTo(expected);
    assertThat(workers[0].totals().partitions(0)).isEqualTo(sizes.size());
    assertThat(workers[0].histogram().buckets().stream().mapToLong(b -> b.count()).sum())
        .isEqualTo(sizes.size());
  }

  @Test
  void should_rank_by_rows_when_asked() {
    LargestPartitions largest = LargestPartitions.byRows(1);
    largest.offer(1, ByteBuffer.allocate(1), 900, 2);
    largest.offer(2, ByteBuffer.allocate(1), 100, 3);

    assertThat(largest.entries()).map(e -> e.token()).containsExactly(2L);
  }

  @Property(seed = "2")
  void should_put_a_size_in_a_bucket_at_most_a_32nd_wide(@ForAll @LongRange long size) {
    SizeHistogram histogram = new SizeHistogram();
    histogram.record(size);

    SizeHistogram.Bucket bucket = histogram.buckets().get(0);
    assertThat(size).isBetween(bucket.atLeast(), bucket.atMost());
    assertThat(bucket.atMost() - bucket.atLeast()).isLessThanOrEqualTo(bucket.atLeast() / 32);
  }

  @Property(seed = "3", tries = 200)
  void should_total_each_token_in_the_one_range_that_holds_it(
      @ForAll @Size(min = 1, max = 6) long[] ends, @ForAll List<Long> tokens) {
    RangeIndex ranges = new RangeIndex(ends);
    RangeTotals totals = new RangeTotals(ranges);
    tokens.forEach(token -> totals.add(token, 10, 2));

    for (int range = 0; range < ranges.size(); range++) {
      long start = ranges.start(range);
      long end = ranges.end(range);
      long inside =
          tokens.stream()
              .filter(t -> start < end ? t > start && t <= end : t > start || t <= end)
              .count();
      assertThat(totals.partitions(range)).isEqualTo(inside);
      assertThat(totals.bytes(range)).isEqualTo(inside * 10);
      assertThat(totals.rows(range)).isEqualTo(inside * 2);
    }
  }
}
