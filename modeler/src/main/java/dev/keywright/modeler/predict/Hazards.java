package dev.keywright.modeler.predict;

import dev.keywright.modeler.bucket.TimeFormat;
import java.time.Duration;

/** The arithmetic of two ways in which a key fails over time. */
public final class Hazards {
  /** The tombstones at which Cassandra, by default, fails a read. */
  public static final int FAILING_TOMBSTONES = 100_000;

  /** The default gc_grace_seconds: the least time for which a tombstone is kept. */
  public static final Duration GC_GRACE = Duration.ofDays(10);

  private Hazards() {}

  /** The share of randomly timed rows that are overwritten when a key tells them apart by time. */
  public static double lostShare(double rowsPerSecond, TimeFormat time) {
    double perTick = rowsPerSecond * time.resolutionMillis() / 1000;
    return 1 + Math.expm1(-perTick) / perTick;
  }

  /** How soon a partition's deletes leave enough tombstones to fail a read from its head. */
  public static Duration untilReadsFail(double deletesPerSecond) {
    return Duration.ofSeconds((long) Math.min(1e15, FAILING_TOMBSTONES / deletesPerSecond));
  }
}
