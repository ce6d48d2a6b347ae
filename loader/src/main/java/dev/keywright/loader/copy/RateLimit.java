package dev.keywright.loader.copy;

import java.util.concurrent.TimeUnit;

/** Spaces the rows of all workers evenly. A pause earns no burst beyond 10 ms. Thread-safe. */
final class RateLimit {
  private static final long SLACK_NANOS = 10_000_000;

  private final long nanosPerRow;
  private long next = System.nanoTime();

  RateLimit(double rowsPerSecond) {
    nanosPerRow = (long) Math.ceil(1e9 / rowsPerSecond);
  }

  void awaitTurn() throws InterruptedException {
    TimeUnit.NANOSECONDS.sleep(reserve(System.nanoTime()));
  }

  /** Takes the next turn, and returns the nanoseconds until it. */
  synchronized long reserve(long now) {
    long wait = Math.max(-SLACK_NANOS, next - now);
    next = now + wait + nanosPerRow;
    return wait;
  }
}
