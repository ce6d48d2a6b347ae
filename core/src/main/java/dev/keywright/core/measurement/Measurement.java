package dev.keywright.core.measurement;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The sizes and traffic of some tables. Every source produces this value, and findings and reports
 * know no other.
 *
 * @param notes what a reader must know about how it was taken, such as a skipped file
 * @param partial whether some part of what was asked for could not be measured or read; always so
 *     if a table has gaps
 */
public record Measurement(
    @Nullable Instant takenAt,
    Cluster cluster,
    List<TableMeasurement> tables,
    List<String> notes,
    boolean partial) {

  public Measurement {
    partial |= tables.stream().anyMatch(TableMeasurement::partial);
  }

  /** A measurement that is partial only if one of its tables is. */
  public Measurement(
      @Nullable Instant takenAt,
      Cluster cluster,
      List<TableMeasurement> tables,
      List<String> notes) {
    this(takenAt, cluster, tables, notes, false);
  }
}
