package dev.keywright.loader.traffic;

import dev.keywright.core.key.PartitionKey;
import dev.keywright.core.measurement.Heatmap;
import dev.keywright.core.measurement.Source;
import dev.keywright.core.ring.Token;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one node saw of one table in a window.
 *
 * @param detail null where the source gives only totals
 */
record NodeTraffic(
    String node, Source source, Duration length, Totals totals, @Nullable Detail detail) {

  /** Writes and reads that the node carried out as a replica, and reads that it coordinated. */
  record Totals(long writes, long replicaReads, long clientReads) {
    static final Totals NONE = new Totals(0, 0, 0);

    Totals minus(Totals earlier) {
      return new Totals(
          writes - earlier.writes,
          replicaReads - earlier.replicaReads,
          clientReads - earlier.clientReads);
    }

    boolean negative() {
      return writes < 0 || replicaReads < 0 || clientReads < 0;
    }
  }

  /**
   * Traffic by partition, range and time.
   *
   * @param unlisted what is known of any partition that is not among the keys
   * @param ranges by index in the ring, leaving out the idle; null where unknown
   * @param frames over the plugin's equal slices of the ring; empty where unknown
   */
  record Detail(
      Map<PartitionKey, OfKey> keys,
      OfKey unlisted,
      @Nullable Map<Integer, OfRange> ranges,
      List<Heatmap.Frame> frames,
      long droppedSamples) {
    OfKey of(PartitionKey key) {
      return keys.getOrDefault(key, unlisted);
    }
  }

  /** One partition. Only the plugin knows client reads and timing. */
  record OfKey(
      @Nullable Token token, Count writes, Count replicaReads, Count clientReads, Timing timing) {}

  /** One token range. Only the plugin knows bytes and client reads. */
  record OfRange(long writes, long writtenBytes, long replicaReads, long clientReads) {
    static final OfRange IDLE = new OfRange(0, 0, 0, 0);

    OfRange plus(OfRange other) {
      return new OfRange(
          writes + other.writes,
          writtenBytes + other.writtenBytes,
          replicaReads + other.replicaReads,
          clientReads + other.clientReads);
    }
  }

  /** How long the requests that a node coordinated took. */
  record Timing(long requests, double totalMillis, long maxMillis, long timeouts) {
    static final Timing NONE = new Timing(0, 0, 0, 0);

    Timing plus(Timing other) {
      return new Timing(
          requests + other.requests,
          totalMillis + other.totalMillis,
          Math.max(maxMillis, other.maxMillis),
          timeouts + other.timeouts);
    }
  }
}
