package dev.keywright.core.measurement;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The sizes and traffic of some tables. Every source produces this value, and findings and reports
 * know no other.
 *
 * @param notes what a reader must know about how it was taken, such as a skipped file
 */
public record Measurement(
    @Nullable Instant takenAt, Cluster cluster, List<TableMeasurement> tables, List<String> notes) {
  /** Whether some part of what was asked for could not be measured. */
  public boolean partial() {
    return tables.stream().anyMatch(TableMeasurement::partial);
  }
}
