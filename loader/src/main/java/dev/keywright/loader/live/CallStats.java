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
  private long errors;
  private long timeouts;
  private @Nullable String firstError;

  CallStats(String name, boolean assumed) {
    this.name = name;
    this.assumed = assumed;
  }

  /** Records an answer, this long after its call was due. */
  synchronized void record(long nanos, @Nullable Throwable error) {
    micros.recordValue(Math.max(0, nanos / 1000));
    if (error != null) {
      errors++;
      timeouts += Outcomes.isTimeout(error) ? 1 : 0;
      if (firstError == null) {
        firstError = Failures.translate(error).getMessage();
      }
    }
  }

  synchronized QueryResult result(double rate, long due) {
    long answered = micros.getTotalCount();
    return new QueryResult(
        name,
        rate,
        assumed,
        answered - errors,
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
