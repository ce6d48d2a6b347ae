package dev.keywright.reports.evidence;

import dev.keywright.core.measurement.Bounds;
import java.util.Arrays;
import java.util.stream.LongStream;

/**
 * The buckets of Cassandra's EstimatedHistogram. Each edge is the one before times 1.2, rounded,
 * and nodetool prints a bucket's upper edge: 107,964,792 stands for anything from 89,970,661.
 */
public final class Buckets {
  private static final double GROWTH = 1.2;
  private static final long[] EDGES =
      LongStream.iterate(
              1,
              edge -> edge < Long.MAX_VALUE / 2,
              edge -> Math.max(edge + 1, Math.round(edge * GROWTH)))
          .toArray();

  /** Older nodes print the greatest long once a value has passed the last of their 150 buckets. */
  private static final int LAST_BUCKET = 149;

  private Buckets() {}

  /** The values that nodetool would print as this one. */
  public static Bounds of(long printed) {
    if (printed == Long.MAX_VALUE) {
      return new Bounds(EDGES[LAST_BUCKET] + 1, null);
    }
    int index = Arrays.binarySearch(EDGES, printed);
    return new Bounds(
        index > 0 ? EDGES[index - 1] + 1 : (long) Math.ceil(printed / GROWTH), printed);
  }
}
