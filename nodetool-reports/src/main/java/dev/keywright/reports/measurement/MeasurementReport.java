package dev.keywright.reports.measurement;

import dev.keywright.core.finding.Finding;
import dev.keywright.core.finding.Limits;
import dev.keywright.core.measurement.Measurement;
import dev.keywright.core.measurement.TableMeasurement;
import dev.keywright.core.schema.Ddl;
import dev.keywright.core.schema.Table;
import dev.keywright.reports.document.Document;
import dev.keywright.reports.finding.Thresholds;
import dev.keywright.reports.finding.Verdict;
import dev.keywright.reports.json.JsonObject;
import dev.keywright.reports.output.Redaction;
import dev.keywright.reports.output.Report;
import dev.keywright.reports.saved.SavedMeasurement;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** A measurement and what the rules make of it. Its JSON is the saved measurement. */
public record MeasurementReport(Measurement measurement, Verdict verdict, Limits limits)
    implements Report {
  /** Judges a measurement. */
  public static MeasurementReport of(Measurement measurement, Thresholds thresholds) {
    return new MeasurementReport(
        measurement, Verdict.of(measurement, thresholds), thresholds.limits());
  }

  @Override
  public Document document() {
    return new MeasurementView(this).document();
  }

  @Override
  public JsonObject json() {
    var judgedBy =
        new JsonObject()
            .put("partitionBytes", limits.partitionBytes())
            .put("writesPerPartition", limits.writesPerPartition())
            .put("readsPerPartition", limits.readsPerPartition());
    return SavedMeasurement.json(measurement)
        .put("limits", judgedBy)
        .put("unjudged", verdict.unjudged());
  }

  @Override
  public List<Finding> findings() {
    return verdict.findings();
  }

  @Override
  public MeasurementReport redacted(Redaction redaction) {
    Measurement hidden = redaction.measurement(measurement);
    return new MeasurementReport(
        hidden, new Verdict(redaction.findings(findings()), verdict.unjudged()), limits);
  }

  @Override
  public Optional<String> cql() {
    List<Table> tables =
        measurement.tables().stream()
            .map(TableMeasurement::schema)
            .filter(Objects::nonNull)
            .toList();
    return tables.isEmpty()
        ? Optional.empty()
        : Optional.of(String.join("\n\n", Ddl.create(tables)));
  }

  @Override
  public boolean partial() {
    return measurement.partial();
  }
}
