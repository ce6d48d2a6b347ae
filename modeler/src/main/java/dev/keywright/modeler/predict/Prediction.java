package dev.keywright.modeler.predict;

import dev.keywright.modeler.workload.Amount;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Estimates for one table. Null is a figure that the workload's volumes do not give.
 *
 * @param typical one partition of the median key, when it is fullest
 * @param largest one partition of the largest key, when it is fullest
 * @param bounded whether a partition stops growing; if not, sizes are those after {@code window}
 * @param window the time over which a partition's rows gather; null if the key holds a fixed count
 * @param writesPerSecond on the hottest partition, at its peak
 * @param readsPerSecond on the hottest partition, at its peak
 * @param untilFull when a partition that keeps growing crosses the size limit
 * @param holdsUpTo the largest key's amount at which the size limit is crossed
 * @param longestPeak how long the peak of new rows may last, in all, within one {@code window}
 *     before the largest partition crosses the size limit; null if no peak decides that
 */
public record Prediction(
    double rowBytes,
    @Nullable Size typical,
    @Nullable Size largest,
    boolean bounded,
    @Nullable Duration window,
    @Nullable Double writesPerSecond,
    @Nullable Double readsPerSecond,
    @Nullable Duration untilFull,
    @Nullable Amount holdsUpTo,
    @Nullable Duration longestPeak) {

  /** One partition, uncompressed, on one replica. */
  public record Size(double rows, double cells, double bytes) {}
}
