package dev.keywright.reports.demo;

import dev.keywright.core.finding.Finding;
import dev.keywright.core.finding.Severity;
import dev.keywright.core.measurement.Measurement;
import dev.keywright.core.measurement.TableMeasurement;
import dev.keywright.core.measurement.Traffic;
import dev.keywright.core.schema.Column;
import dev.keywright.modeler.design.Design;
import dev.keywright.reports.finding.Thresholds;
import dev.keywright.reports.finding.Verdict;
import java.util.List;
import java.util.Objects;

/** A design of one table, and what the cluster made of it. */
public record Experiment(Design design, TableMeasurement table, List<Finding> findings) {
  /** Judges the measurement of one table by the limits of its design. */
  public static Experiment of(Design design, Measurement measurement) {
    Verdict verdict = Verdict.of(measurement, Thresholds.of(design.workload().limits()));
    return new Experiment(design, measurement.tables().getFirst(), verdict.findings());
  }

  boolean breaks(String rule) {
    return findings.stream()
        .anyMatch(
            finding -> finding.rule().equals(rule) && finding.severity().atLeast(Severity.WARNING));
  }

  String partitionKey() {
    return "("
        + String.join(", ", Column.names(design.tables().getFirst().table().partitionKey()))
        + ")";
  }

  long largestBytes() {
    return Objects.requireNonNull(Objects.requireNonNull(table.sizes()).largestPartition())
        .atLeast();
  }

  double hottestWritesPerSecond() {
    long writes =
        traffic().hottest().stream()
            .mapToLong(key -> Objects.requireNonNullElse(key.writes(), 0L))
            .max()
            .orElseThrow();
    return writes * 1000.0 / Objects.requireNonNull(traffic().window()).toMillis();
  }

  double busiestNodeShare() {
    var writes =
        traffic().nodes().stream()
            .mapToLong(node -> Objects.requireNonNull(node.writes()))
            .summaryStatistics();
    return (double) writes.getMax() / writes.getSum();
  }

  private Traffic traffic() {
    return Objects.requireNonNull(table.traffic());
  }
}
