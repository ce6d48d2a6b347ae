package dev.keywright.core.measurement;

import dev.keywright.core.key.PartitionKey;
import dev.keywright.core.ring.Token;
import dev.keywright.core.ring.TokenRange;
import java.time.Duration;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * How big a table's partitions are. Bytes are uncompressed, and each partition counts once however
 * many replicas it has; only {@code nodes} counts every copy.
 *
 * @param basis one sentence on what the figures mean, such as "stored bytes: overwritten data
 *     counts"
 * @param countCertainty of partitions and rows
 * @param largest the largest first
 * @param histogram bins that hold something, the smallest first
 * @param ranges disjoint and in token order; the ring's own ranges where the ring is known
 */
public record Sizes(
    Source source,
    String basis,
    Certainty countCertainty,
    Certainty byteCertainty,
    Coverage coverage,
    @Nullable Long partitions,
    @Nullable Long rows,
    @Nullable Long bytes,
    @Nullable Bounds largestPartition,
    List<Partition> largest,
    List<Bin> histogram,
    List<OfRange> ranges,
    List<OfNode> nodes) {

  /**
   * One partition.
   *
   * @param span the time from its first row to its last, where a clustering column tells it
   */
  public record Partition(
      PartitionKey key,
      @Nullable Token token,
      @Nullable Long bytes,
      @Nullable Long rows,
      @Nullable Duration span) {
    private Partition withKey(PartitionKey other) {
      return other.equals(key) ? this : new Partition(other, null, bytes, rows, span);
    }
  }

  /** How many partitions have from {@code atLeast} to {@code atMost} bytes, both included. */
  public record Bin(long atLeast, long atMost, long partitions) {}

  /** What one token range holds. The replicas are node addresses; empty where unknown. */
  public record OfRange(
      TokenRange range,
      List<String> replicas,
      @Nullable Long partitions,
      @Nullable Long rows,
      @Nullable Long bytes) {}

  /**
   * What one node holds, as any replica.
   *
   * @param diskBytes the table's files, compressed
   */
  public record OfNode(
      String node,
      @Nullable Long partitions,
      @Nullable Long rows,
      @Nullable Long bytes,
      @Nullable Long diskBytes,
      @Nullable Bounds largestPartition) {}

  /** These sizes with another list of the largest partitions. */
  public Sizes withLargest(List<Partition> listed) {
    return new Sizes(
        source,
        basis,
        countCertainty,
        byteCertainty,
        coverage,
        partitions,
        rows,
        bytes,
        largestPartition,
        listed,
        histogram,
        ranges,
        nodes);
  }

  Sizes withKeys(UnaryOperator<PartitionKey> replace) {
    return withLargest(largest.stream().map(one -> one.withKey(replace.apply(one.key()))).toList());
  }
}
