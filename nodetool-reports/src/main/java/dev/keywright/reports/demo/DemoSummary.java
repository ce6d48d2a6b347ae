package dev.keywright.reports.demo;

import dev.keywright.core.finding.Finding;
import dev.keywright.reports.document.Cell;
import dev.keywright.reports.document.Document;
import dev.keywright.reports.document.Grid;
import dev.keywright.reports.json.JsonObject;
import dev.keywright.reports.output.Redaction;
import dev.keywright.reports.output.Report;
import java.util.List;
import java.util.stream.Stream;

/** The demo on one screen of a terminal: the keys and the figures, before and after. */
public record DemoSummary(DemoReport full) implements Report {
  @Override
  public Document document() {
    var keys =
        new Grid(
            List.of("Fault", "Partition key before", "After"),
            List.of(
                keys("Too big", full.unbucketed(), full.bucketed()),
                keys("Too hot", full.unsalted(), full.salted())));
    var figures =
        new Grid(
            List.of("Figure", "Before", "After", ""),
            full.outcomes().stream().map(DemoSummary::figures).toList());
    return full.documentOf(full.headline(), keys, figures);
  }

  @Override
  public JsonObject json() {
    return full.json();
  }

  @Override
  public List<Finding> findings() {
    return full.findings();
  }

  @Override
  public Report redacted(Redaction redaction) {
    return this;
  }

  private static List<Cell> keys(String fault, Experiment before, Experiment after) {
    return List.of(
        Cell.text(fault), Cell.code(before.partitionKey()), Cell.code(after.partitionKey()));
  }

  private static List<Cell> figures(DemoReport.Outcome outcome) {
    return Stream.of(outcome.label(), outcome.before(), outcome.after(), outcome.yardstick())
        .map(Cell::text)
        .toList();
  }
}
