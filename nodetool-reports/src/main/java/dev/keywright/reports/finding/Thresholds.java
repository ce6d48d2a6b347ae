package dev.keywright.reports.finding;

import dev.keywright.core.finding.Limits;

/**
 * Where the rules draw their lines.
 *
 * @param tombstones how many one read may meet, or one partition hold
 * @param imbalance how many times the lightest node's load the heaviest may carry, each for its
 *     ownership
 */
public record Thresholds(Limits limits, long tombstones, double imbalance, Accepted accepted) {
  public static final Thresholds DEFAULT = of(Limits.DEFAULT);

  /** These limits, Cassandra's own tombstone warning threshold, and nothing accepted. */
  public static Thresholds of(Limits limits) {
    return new Thresholds(limits, 1000, 1.5, Accepted.NONE);
  }
}
