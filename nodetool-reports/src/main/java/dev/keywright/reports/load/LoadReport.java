package dev.keywright.reports.load;

import dev.keywright.core.finding.Finding;
import dev.keywright.core.finding.Limits;
import dev.keywright.core.measurement.Measurement;
import dev.keywright.core.schema.Ddl;
import dev.keywright.modeler.run.LoadResult;
import dev.keywright.reports.document.Document;
import dev.keywright.reports.finding.Thresholds;
import dev.keywright.reports.json.JsonObject;
import dev.keywright.reports.output.Redaction;
import dev.keywright.reports.output.Report;
import java.util.List;
import java.util.Optional;

/** A load and its faults. Its JSON is also a saved measurement. */
public record LoadReport(LoadResult result, List<Finding> findings, Limits limits)
    implements Report {
  /** Judges a load. */
  public static LoadReport of(LoadResult result, Thresholds thresholds) {
    return new LoadReport(result, LoadFindings.of(result, thresholds), thresholds.limits());
  }

  @Override
  public Document document() {
    return new LoadView(this).document();
  }

  @Override
  public JsonObject json() {
    return LoadJson.of(result);
  }

  /** The keys are made up, but a report that was asked to hide keys shows none. */
  @Override
  public Report redacted(Redaction redaction) {
    Measurement hidden = redaction.measurement(result.measurement());
    return new LoadReport(
        new LoadResult(
            result.design(),
            result.scale(),
            result.replication(),
            result.forecasts(),
            result.history(),
            hidden,
            result.live(),
            result.stopped()),
        redaction.findings(findings),
        limits);
  }

  @Override
  public Optional<String> cql() {
    return Optional.of(String.join("\n\n", Ddl.create(result.design().schema())));
  }

  @Override
  public boolean partial() {
    return result.stopped() != null;
  }
}
