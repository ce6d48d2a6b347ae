package dev.keywright.modeler.size;

import dev.keywright.core.schema.Table;
import java.time.Duration;

/**
 * How the rows of one SSTable were written. Times are stored as distances from the file's earliest,
 * so their spread decides one to seven bytes of each row.
 *
 * @param span from the earliest write timestamp to the latest
 * @param ttl the rows' time to live; zero for none
 * @param backfilled whether old rows were written just now, each with the TTL that it had left
 * @param counterReplicas the replicas that lead counter updates: each adds 34 bytes to a counter
 */
public record Writes(Duration span, Duration ttl, boolean backfilled, int counterReplicas) {
  /** Rows written as they happened, with the table's default TTL. */
  public static Writes over(Duration span, Table table, int replicas) {
    return new Writes(span, table.timeToLive().orElse(Duration.ZERO), false, replicas);
  }

  /** These rows, written all at once with the timestamps and TTLs of their own times. */
  public Writes asBackfill() {
    return new Writes(span, ttl, true, counterReplicas);
  }

  double timestampBytes() {
    return Storage.meanVint(0, seconds() * 1e6);
  }

  /** A counter cannot be given a timestamp, so a backfill's all lie within seconds of another. */
  double counterTimestampBytes() {
    return backfilled ? Storage.vint(1_000_000) : timestampBytes();
  }

  /** The bytes of a deletion, which a collection gets whenever it is assigned. */
  double deletionBytes() {
    return timestampBytes() + Storage.meanVint(0, backfilled ? 0 : seconds());
  }

  /** The bytes of a TTL and an expiry time. Deletions in the file move the earliest time back. */
  double expiryBytes(boolean besideDeletions) {
    if (ttl.isZero()) {
      return 0;
    }
    double leastTtl = Math.max(0, (double) ttl.toSeconds() - (backfilled ? seconds() : 0));
    return Storage.meanVint(0, backfilled ? seconds() : 0)
        + Storage.meanVint(besideDeletions ? leastTtl : 0, seconds());
  }

  private double seconds() {
    return span.toSeconds() + span.toMillisPart() / 1e3;
  }
}
