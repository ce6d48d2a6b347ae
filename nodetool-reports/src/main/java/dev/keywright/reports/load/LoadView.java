package dev.keywright.reports.load;

import dev.keywright.core.measurement.Certainty;
import dev.keywright.core.measurement.Sizes;
import dev.keywright.core.measurement.TableMeasurement;
import dev.keywright.core.unit.ByteSizes;
import dev.keywright.core.unit.Counts;
import dev.keywright.core.unit.Durations;
import dev.keywright.modeler.predict.Prediction;
import dev.keywright.modeler.run.Forecast;
import dev.keywright.modeler.run.HistoryResult;
import dev.keywright.modeler.run.LiveResult;
import dev.keywright.modeler.run.LoadResult;
import dev.keywright.modeler.run.Scale;
import dev.keywright.reports.document.Block;
import dev.keywright.reports.document.Cell;
import dev.keywright.reports.document.Document;
import dev.keywright.reports.document.Findings;
import dev.keywright.reports.document.Grid;
import dev.keywright.reports.document.Headline;
import dev.keywright.reports.document.Tone;
import dev.keywright.reports.measurement.TableView;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.DoubleFunction;
import org.jspecify.annotations.Nullable;

/** Lays out a load: the verdict, what was written, the traffic, and predicted beside measured. */
final class LoadView {
  private final LoadReport report;
  private final LoadResult result;

  LoadView(LoadReport report) {
    this.report = report;
    result = report.result();
  }

  Document document() {
    List<Block> blocks = new ArrayList<>(List.of(headline()));
    if (!report.findings().isEmpty()) {
      blocks.add(new Block.Section("What to do", new Findings(report.findings())));
    }
    blocks.add(new Block.Section("History", history()));
    LiveResult live = result.live();
    if (live != null) {
      blocks.add(new Block.Section("Live traffic", new LiveView(live).queries()));
    }
    for (TableMeasurement table : result.measurement().tables()) {
      boolean designed = result.forecasts().stream().anyMatch(f -> f.table().equals(table.name()));
      String name = table.name().dotted();
      blocks.add(
          designed ? new Block.Section(name, table(table)) : new Block.Detail(name, table(table)));
    }
    if (result.forecasts().stream().anyMatch(forecast -> forecast.largest() != null)) {
      blocks.add(new Block.Section("Largest partition: predicted beside measured", comparison()));
    }
    return new Document(
        "Load of " + result.design().workload().keyspace(),
        Counts.of(result.measurement().cluster().nodes().size(), "node")
            + " · replication "
            + result.replication(),
        blocks);
  }

  private Headline headline() {
    String stopped = result.stopped();
    return stopped == null
        ? Headline.of(report.findings(), "No faults at this scale", "")
        : new Headline(Tone.WARNING, "The load ended early, so this result is partial", stopped);
  }

  private List<Block> history() {
    Scale scale = result.scale();
    HistoryResult history = result.history();
    String pace =
        "in %s, %s"
            .formatted(Durations.format(history.elapsed()), Counts.perSecond(history.rate()));
    boolean whole = history.stopped() == null;
    List<Block> blocks = new ArrayList<>();
    blocks.add(
        new Block.Facts(
            new Block.Fact(
                "Rows written",
                Counts.format(history.written())
                    + (whole ? "" : " of " + Counts.format(history.planned())),
                whole ? pace : "acknowledged; a few more may have been stored",
                whole ? Tone.PLAIN : Tone.WARNING),
            new Block.Fact(
                "Simulated time",
                Durations.format(scale.history()),
                "up to " + scale.end(),
                Tone.PLAIN),
            new Block.Fact(
                "Keys",
                "up to " + Counts.format(scale.keys()),
                "seed " + scale.seed(),
                Tone.PLAIN)));
    int asked = result.design().workload().cluster().replication();
    if (asked != result.replication()) {
      blocks.add(
          new Block.Note(
              "The workload's replication of %d was fitted to this cluster: %d."
                  .formatted(asked, result.replication())));
    }
    if (result.live() != null && LoadFindings.scaledDown(result)) {
      blocks.add(
          new Block.Note(
              "Queries kept their rates on fewer keys than the workload has: the loaded keys shared the calls of the others."));
    }
    return blocks;
  }

  private List<Block> table(TableMeasurement table) {
    List<Block> blocks = new ArrayList<>();
    if (table.schema() != null) {
      blocks.add(new Block.Code("cql", "PRIMARY KEY " + table.schema().keyNotation()));
    }
    LiveResult live = result.live();
    blocks.addAll(live == null ? List.of() : new LiveView(live).table(table));
    blocks.add(
        new Block.Detail("Charts and all figures", new TableView(table, report.limits())::blocks));
    return blocks;
  }

  private List<Block> comparison() {
    List<String> headings =
        List.of(
            "Table",
            "Predicted rows",
            "Measured",
            "Predicted size",
            "Measured",
            "Off by",
            "When full");
    return List.of(
        new Grid(headings, result.forecasts().stream().map(this::compare).toList()),
        new Block.Note(
            "Predicted and measured are for the history that was loaded, before live traffic; \"when"
                + " full\" is the design's prediction for production. Sizes are uncompressed, on one"
                + " replica. A scan counts rows exactly and estimates bytes from their values:"
                + " `keywright measure --sstables` gives the bytes in the files."));
  }

  private List<Cell> compare(Forecast forecast) {
    Prediction.Size predicted = forecast.largest();
    Optional<Sizes.Partition> measured = largestMeasured(forecast);
    Long bytes = measured.map(Sizes.Partition::bytes).orElse(null);
    Prediction design = result.design().table(forecast.table().name()).prediction();
    Prediction.Size full = design.largest();
    return List.of(
        Cell.code(forecast.table().name()),
        predicted(forecast, predicted == null ? null : Math.rint(predicted.rows()), Counts::format),
        Cell.count(measured.map(Sizes.Partition::rows).orElse(null)),
        predicted(forecast, predicted == null ? null : predicted.bytes(), ByteSizes::format),
        size(bytes),
        predicted == null || bytes == null || forecast.certainty() == Certainty.BOUND
            ? Cell.text("–").in(Tone.MUTED)
            : Cell.figure(predicted.bytes() / bytes - 1, LoadView::signedPercent),
        design.bounded()
            ? size(full == null ? null : full.bytes())
            : Cell.text("unbounded").in(Tone.BAD));
  }

  /** Empty unless the whole table was measured. */
  private Optional<Sizes.Partition> largestMeasured(Forecast forecast) {
    return result.measurement().tables().stream()
        .filter(table -> table.name().equals(forecast.table()))
        .flatMap(table -> Optional.ofNullable(table.sizes()).stream())
        .filter(sizes -> !sizes.coverage().partial())
        .flatMap(sizes -> sizes.largest().stream())
        .findFirst();
  }

  private Cell size(@Nullable Number bytes) {
    boolean over = bytes != null && bytes.doubleValue() > report.limits().partitionBytes();
    return over ? Cell.bytes(bytes).in(Tone.BAD) : Cell.bytes(bytes);
  }

  private static Cell predicted(
      Forecast forecast, @Nullable Double value, DoubleFunction<String> format) {
    String sign = forecast.certainty() == Certainty.BOUND ? "≤ " : "";
    return Cell.figure(value, known -> sign + format.apply(known));
  }

  private static String signedPercent(double share) {
    return String.format(Locale.ROOT, "%+.1f%%", 100 * share);
  }
}
