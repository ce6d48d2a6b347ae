package dev.keywright.reports.finding;

import dev.keywright.core.finding.Aspect;
import dev.keywright.core.finding.Limits;
import dev.keywright.core.measurement.Traffic;
import dev.keywright.core.unit.Counts;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes and reads have their own limits and fixes, so each is judged apart. */
enum Operation {
  WRITE,
  READ;

  /** The one of two figures that is about this operation. */
  @Nullable Long of(@Nullable Long writes, @Nullable Long reads) {
    return this == WRITE ? writes : reads;
  }

  /** The requests counted for a partition; none where it was not sampled. */
  long of(Traffic.Partition partition) {
    return Objects.requireNonNullElse(of(partition.writes(), partition.reads()), 0L);
  }

  /** The requests that one partition may take each second. */
  double limit(Limits limits) {
    return this == WRITE ? limits.writesPerPartition() : limits.readsPerPartition();
  }

  Aspect aspect() {
    return this == WRITE ? Aspect.WRITES : Aspect.READS;
  }

  String plural() {
    return this == WRITE ? "writes" : "reads";
  }

  /** {@code 1,500 writes/s}. */
  String rate(double perSecond) {
    return Counts.format(perSecond) + " " + plural() + "/s";
  }
}
