package dev.keywright.modeler.run;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The live calls of one query, or the inserts of one entity.
 *
 * @param rate the calls that were due each second
 * @param assumed whether the workload states no rate for it
 * @param throughput the calls that succeeded each second, until the last did
 * @param errors calls that failed, timeouts included
 * @param unfinished calls that were due but had no answer at the end, sent or not
 * @param latency of the calls that succeeded or failed; null if there was none
 * @param firstError the cause of the first failure
 */
public record QueryResult(
    String name,
    double rate,
    boolean assumed,
    long succeeded,
    double throughput,
    long errors,
    long timeouts,
    long unfinished,
    @Nullable Latency latency,
    @Nullable String firstError) {

  /** Times from when a call was due, not from when it was sent, to its answer. */
  public record Latency(Duration p50, Duration p95, Duration p99, Duration p999, Duration max) {}

  /** The calls that were due. */
  public long due() {
    return succeeded + errors + unfinished;
  }
}
