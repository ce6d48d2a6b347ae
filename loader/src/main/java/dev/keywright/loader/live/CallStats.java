package dev.keywright.loader.live;

import dev.keywright.loader.connection.Failures;
import dev.keywright.modeler.run.QueryResult;
import java.time.Duration;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** The outcomes of one query's calls. Thread-safe. */
final class CallStats {
  private static final int SIGNIFICANT_DIGITS = 2;

  final String name;
  final boolean assumed;
  private final Histogram micros = new Histogram(SIGNIFICANT_DIGITS);
  private long lastSuccess;
  private long errors;
  private long timeouts;
  private @Nullable String firstError;

  CallStats(String name, boolean assumed) {
    this.name = name;
    this.assumed = assumed;
  }

  /** Records an answer. Times are nanoseconds from the start of the traffic. */
  synchronized void record(long due, long answered, @Nullable Throwable error) {
    micros.recordValue(Math.max(0, (answered - due) / 1000));
    if (error == null) {
      lastSuccess = Math.max(lastSuccess, answered);
    } else {
      errors++;
      timeouts += Outcomes.isTimeout(error) ? 1 : 0;
      if (firstError == null) {
        firstError = Failures.translate(error).getMessage();
      }
    }
  }

  synchronized QueryResult result(double rate, long due, long window) {
    long answered = micros.getTotalCount();
    return new QueryResult(
        name,
        rate,
        assumed,
        answered - errors,
        (answered - errors) * 1e9 / Math.max(1, Math.max(window, lastSuccess)),
        errors,
        timeouts,
        due - answered,
        answered == 0 ? null : new QueryResult.Latency(at(50), at(95), at(99), at(99.9), at(100)),
        firstError);
  }

  private Duration at(double percentile) {
    return Duration.ofNanos(1000 * micros.getValueAtPercentile(percentile));
  }
}
