package dev.keywright.loader.copy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keywright.core.ring.Partitioner;
import dev.keywright.core.ring.Token;
import dev.keywright.core.ring.TokenRange;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckpointTest {
  @Test
  void should_leave_what_was_not_wholly_recorded(@TempDir Path folder) throws IOException {
    var checkpoint = new Checkpoint(folder.resolve("new/copy"), Partitioner.MURMUR3);
    checkpoint.begin();
    assertThat(checkpoint.remaining()).containsExactly(Partitioner.MURMUR3.wholeRing());

    Files.writeString(checkpoint.file(), "\n(5, 9]\n(9, 12");
    checkpoint.add(range(100, Long.MIN_VALUE));
    checkpoint.add(range(Long.MIN_VALUE, -3));

    assertThat(checkpoint.remaining()).containsExactly(range(-3, 5), range(9, 100));
  }

  @Test
  void should_space_rows_at_the_rate_and_save_up_no_burst() {
    var limit = new RateLimit(10);
    long anHourOn = System.nanoTime() + 3_600_000_000_000L;

    assertThat(limit.reserve(anHourOn)).isNotPositive();
    assertThat(limit.reserve(anHourOn)).isEqualTo(90_000_000);
    assertThat(limit.reserve(anHourOn)).isEqualTo(190_000_000);
  }

  private static TokenRange range(long start, long end) {
    return new TokenRange(new Token.Murmur3(start), new Token.Murmur3(end));
  }
}
