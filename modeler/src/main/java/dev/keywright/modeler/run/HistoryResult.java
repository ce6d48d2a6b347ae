package dev.keywright.modeler.run;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The writing of a history. A row counts once for each table that copies or counts it.
 *
 * @param written the rows that the cluster acknowledged
 * @param stopped why it ended early; null if it did not
 */
public record HistoryResult(
    long planned, long written, long retries, Duration elapsed, @Nullable String stopped) {
  /** The rows written each second. */
  public double rate() {
    return written / (Math.max(1, elapsed.toNanos()) / 1e9);
  }
}
