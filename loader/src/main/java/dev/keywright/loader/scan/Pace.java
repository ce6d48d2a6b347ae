package dev.keywright.loader.scan;

import java.time.Duration;

/**
 * Limits the requests in flight to what the cluster bears: each slow answer halves the limit, and a
 * run of prompt ones raises it by one. Thread-safe.
 */
final class Pace {
  private static final int PROMPT_ANSWERS_TO_RISE = 8;

  private final int most;
  private int allowed;
  private int inFlight;
  private int promptAnswers;
  private long lastAnswer = System.nanoTime();

  Pace(int most) {
    this.most = most;
    allowed = most;
  }

  /** Waits for a turn, which {@link #leave} must end. */
  synchronized void enter() throws InterruptedException {
    while (inFlight >= allowed) {
      wait();
    }
    inFlight++;
  }

  synchronized void leave() {
    inFlight--;
    notifyAll();
  }

  synchronized void answered() {
    lastAnswer = System.nanoTime();
    if (++promptAnswers >= PROMPT_ANSWERS_TO_RISE && allowed < most) {
      allowed++;
      promptAnswers = 0;
      notifyAll();
    }
  }

  synchronized void slowDown() {
    allowed = Math.max(1, allowed / 2);
    promptAnswers = 0;
  }

  synchronized int allowed() {
    return allowed;
  }

  /** How long it is since any request succeeded. */
  synchronized Duration silence() {
    return Duration.ofNanos(System.nanoTime() - lastAnswer);
  }
}
