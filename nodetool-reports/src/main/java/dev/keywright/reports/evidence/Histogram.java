package dev.keywright.reports.evidence;

import dev.keywright.core.measurement.Percentile;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One node's tablehistograms for one table. */
public record Histogram(List<Row> rows) {
  /** One line; the fields are those of {@link Percentile}. */
  public record Row(
      double percent,
      @Nullable Double readMicros,
      @Nullable Double writeMicros,
      @Nullable Double sstables,
      @Nullable Long partitionBytes,
      @Nullable Long cells) {}

  Stream<Percentile> percentiles(String node) {
    return rows.stream()
        .map(
            row ->
                new Percentile(
                    node,
                    row.percent,
                    row.readMicros,
                    row.writeMicros,
                    row.sstables,
                    row.partitionBytes,
                    row.cells));
  }
}
