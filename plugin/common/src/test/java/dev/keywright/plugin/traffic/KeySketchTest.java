package dev.keywright.plugin.traffic;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.apache.cassandra.schema.TableId;
import org.junit.jupiter.api.Test;

class KeySketchTest {
  private static final TableId TABLE = TableId.fromUUID(new UUID(1, 2));

  @Property(seed = "4", tries = 12)
  void should_bracket_every_true_count_within_the_stated_bound(
      @ForAll long seed, @ForAll @IntRange(min = 1, max = 8) int skew) {
    SplittableRandom random = new SplittableRandom(seed);
    KeySketch sketch = new KeySketch();
    Map<Long, Long> truth = new HashMap<>();
    int events = 30_000;
    for (int i = 0; i < events; i++) {
      // All in one stripe, and the favourite keys change halfway.
      long rank =
          (long) (20_000 * Math.pow(random.nextDouble(), skew)) + (i > events / 2 ? 500 : 0);
      long token = rank * KeySketch.STRIPES;
      truth.merge(token, 1L, Long::sum);
      sketch.add(write(token, 8));
    }

    KeySketch.Snapshot snapshot = sketch.snapshot();
    assertThat(snapshot.floor).isPositive().isLessThanOrEqualTo(2L * events / KeySketch.ENTRIES);
    assertThat(snapshot.counts).hasSizeLessThanOrEqualTo(KeySketch.ENTRIES);
    for (KeyCount count : snapshot.counts) {
      assertThat(truth.remove(count.token()))
          .isBetween(count.writes(), count.writes() + count.error());
    }
    assertThat(truth.values()).allMatch(unlisted -> unlisted <= snapshot.floor);
  }

  @Test
  void should_keep_the_error_small_and_find_a_late_hot_key_among_keys_that_come_once() {
    SplittableRandom random = new SplittableRandom(1);
    KeySketch sketch = new KeySketch();
    int events = 1_000_000;
    for (int i = 0; i < events; i++) {
      sketch.add(write(i > events / 2 && i % 1000 == 0 ? 7 : random.nextLong(), 8));
    }

    KeySketch.Snapshot snapshot = sketch.snapshot();
    assertThat(snapshot.floor).isLessThan(events / 32_000);
    assertThat(snapshot.counts)
        .filteredOn(count -> count.token() == 7)
        .singleElement()
        .satisfies(hot -> assertThat(499L).isBetween(hot.writes(), hot.writes() + hot.error()));
  }

  @Test
  void should_stay_within_its_memory_and_keep_a_hot_key_among_keys_of_the_greatest_length() {
    KeySketch sketch = new KeySketch();
    for (int i = 1; i <= 2000; i++) {
      sketch.add(write(0, 8));
      sketch.add(write(i, 65_535));
    }

    KeySketch.Snapshot snapshot = sketch.snapshot();
    assertThat(snapshot.counts.stream().mapToLong(KeyCount::keyLength).sum())
        .isLessThanOrEqualTo((long) KeySketch.STRIPES * KeySketch.KEY_BYTES);
    assertThat(snapshot.counts).anyMatch(count -> count.token() == 0 && count.writes() == 2000);
  }

  @Test
  void should_account_for_every_event_when_threads_contend_for_one_key() {
    KeySketch sketch = new KeySketch();
    IntStream.range(0, 400_000).parallel().forEach(i -> sketch.add(write(1, 8)));

    KeyCount count = sketch.snapshot().counts.get(0);
    assertThat(count.writes() + count.error()).isEqualTo(400_000);
  }

  @Test
  void should_keep_its_own_copy_of_a_key() {
    KeySketch sketch = new KeySketch();
    ByteBuffer reused = ByteBuffer.allocate(4).putInt(0, 7);
    sketch.add(new KeyCount(TABLE, 1, reused).write(1));
    reused.putInt(0, 8);

    assertThat(sketch.snapshot().counts.get(0).key().getInt()).isEqualTo(7);
  }

  private static KeyCount write(long token, int keyLength) {
    return new KeyCount(TABLE, token, ByteBuffer.allocate(keyLength)).write(1);
  }
}
