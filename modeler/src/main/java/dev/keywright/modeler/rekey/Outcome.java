package dev.keywright.modeler.rekey;

import dev.keywright.core.measurement.Sizes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The partitions that a table's rows make under one key. Bytes are uncompressed, on one replica.
 *
 * @param largestRows the most rows in any partition
 * @param largestBytes the most bytes in any partition, which may be another one
 * @param medianRows to within 3%
 * @param histogram of bytes
 * @param imbalance the fullest node's bytes over the mean node's; null where replicas are unknown
 * @param unplacedRows that lack a value which the key needs, and are in none of the figures
 */
public record Outcome(
    NewKey key,
    long partitions,
    long bytes,
    long largestRows,
    long largestBytes,
    long medianRows,
    List<Sizes.Bin> histogram,
    @Nullable Double imbalance,
    long unplacedRows) {

  /** The bytes that this share of the partitions do not exceed, to within 3%. */
  public long bytesAt(double share) {
    long seen = 0;
    for (Sizes.Bin bin : histogram) {
      seen += bin.partitions();
      if (seen >= share * partitions) {
        return Math.min(bin.atMost(), largestBytes);
      }
    }
    return largestBytes;
  }
}
