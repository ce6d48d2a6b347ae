package dev.keywright.modeler.split;

import dev.keywright.modeler.bucket.Width;
import java.time.Duration;

/**
 * The stretch of time that a read covers on one key.
 *
 * @param share that key's size as a share of the largest's, from 0 to 1
 */
public record Reach(Duration span, double share) {
  /** The most buckets that it overlaps. */
  public long buckets(Width width) {
    return (long) Math.ceil((double) span.toMillis() / width.shortest().toMillis()) + 1;
  }

  /** The most partitions that it touches, where only the keys that need salt have it. */
  long partitions(Width width, int salts) {
    return buckets(width) * (needsSalt(share, salts) ? salts : 1);
  }

  /** Whether a key with this share of the largest's rows is more than one of its salts holds. */
  public static boolean needsSalt(double share, int salts) {
    return share * salts > 1;
  }
}
