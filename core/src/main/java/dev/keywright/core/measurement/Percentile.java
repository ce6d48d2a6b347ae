package dev.keywright.core.measurement;

import org.jspecify.annotations.Nullable;

/**
 * One line of a node's table histograms. Each figure is the upper edge of a histogram bucket.
 *
 * @param percent from 0, the minimum, to 100, the maximum
 */
public record Percentile(
    String node,
    double percent,
    @Nullable Double readMicros,
    @Nullable Double writeMicros,
    @Nullable Double sstables,
    @Nullable Long partitionBytes,
    @Nullable Long cells) {

  /** This line, as another node's. */
  public Percentile on(String address) {
    return new Percentile(
        address, percent, readMicros, writeMicros, sstables, partitionBytes, cells);
  }
}
