package dev.keywright.core.finding;

/**
 * What one partition may hold and take.
 *
 * @param partitionBytes uncompressed, on one replica
 * @param writesPerPartition each second
 * @param readsPerPartition each second
 * @param fanOut the partitions that one read may touch
 */
public record Limits(
    long partitionBytes, double writesPerPartition, double readsPerPartition, int fanOut) {
  /** The two rates are assumptions: DynamoDB's published ceilings, as Cassandra publishes none. */
  public static final Limits DEFAULT = new Limits(100L << 20, 1000, 3000, 32);
}
