package dev.keywright.sandbox;

import java.time.Duration;
import java.util.function.BooleanSupplier;

/** Waits for a state of another process. */
final class Poll {
  private static final long INTERVAL_MILLIS = 50;

  private Poll() {}

  /** Returns whether the condition came true in time. */
  static boolean until(Duration limit, BooleanSupplier condition) throws InterruptedException {
    long deadline = System.nanoTime() + limit.toNanos();
    while (!condition.getAsBoolean()) {
      if (System.nanoTime() > deadline) {
        return false;
      }
      Thread.sleep(INTERVAL_MILLIS);
    }
    return true;
  }
}
