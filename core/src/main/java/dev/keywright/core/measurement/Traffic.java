package dev.keywright.core.measurement;

import dev.keywright.core.key.PartitionKey;
import dev.keywright.core.ring.Token;
import dev.keywright.core.ring.TokenRange;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The requests that a table took. Counts are client requests, each once however many replicas it
 * reached; only {@code nodes} counts replica operations.
 *
 * @param basis one sentence on what the figures mean and miss, such as dropped samples
 * @param certainty of the totals and ranges; each hot partition states its own error
 * @param window how long was counted; null for counts since the nodes started, which give no rate
 * @param medianPartition the requests of the median partition among those that took any
 * @param hottest the busiest first
 * @param ranges disjoint and in token order; the ring's own ranges where the ring is known
 */
public record Traffic(
    Source source,
    String basis,
    Certainty certainty,
    Coverage coverage,
    @Nullable Duration window,
    @Nullable Long writes,
    @Nullable Long reads,
    @Nullable Long medianPartition,
    List<Partition> hottest,
    List<OfRange> ranges,
    List<OfNode> nodes,
    @Nullable Heatmap heatmap) {

  /**
   * One partition.
   *
   * @param error the most by which writes or reads may differ from the truth
   */
  public record Partition(
      PartitionKey key,
      @Nullable Token token,
      @Nullable Long writes,
      @Nullable Long reads,
      long error,
      @Nullable Latency latency) {
    private Partition withKey(PartitionKey other) {
      return other.equals(key) ? this : new Partition(other, null, writes, reads, error, latency);
    }
  }

  /** How long requests took, and how many timed out. */
  public record Latency(Duration mean, Duration max, long timeouts) {}

  /** The requests for one token range. The replicas are node addresses; empty where unknown. */
  public record OfRange(
      TokenRange range,
      List<String> replicas,
      @Nullable Long writes,
      @Nullable Long reads,
      @Nullable Long writtenBytes) {}

  /** The operations that one node carried out as a replica. */
  public record OfNode(String node, @Nullable Long writes, @Nullable Long reads) {}

  /** Whether it is known that no request was counted. */
  public boolean idle() {
    return Objects.equals(writes, 0L) && Objects.equals(reads, 0L);
  }

  Traffic withKeys(UnaryOperator<PartitionKey> replace) {
    List<Partition> listed =
        hottest.stream().map(one -> one.withKey(replace.apply(one.key()))).toList();
    return new Traffic(
        source,
        basis,
        certainty,
        coverage,
        window,
        writes,
        reads,
        medianPartition,
        listed,
        ranges,
        nodes,
        heatmap);
  }
}
