package dev.keywright.loader.load;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/**
 * How much to load, and how.
 *
 * @param history null for the longest that is soon written
 * @param keys null for the most that are soon written
 * @param end when the history ends
 * @param mostBytes a history that would be larger on one replica is refused
 */
public record LoadOptions(
    @Nullable Duration history,
    @Nullable Long keys,
    long seed,
    Instant end,
    ConsistencyLevel consistency,
    long mostBytes) {
  public static final long DEFAULT_SEED = 1;
  public static final long DEFAULT_MOST_BYTES = 10L << 30;

  /** A history of this length and these keys, which ends now. */
  public static LoadOptions of(@Nullable Duration history, @Nullable Long keys) {
    Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);
    return new LoadOptions(
        history, keys, DEFAULT_SEED, now, ConsistencyLevel.LOCAL_QUORUM, DEFAULT_MOST_BYTES);
  }
}
