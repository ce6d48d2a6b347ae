package dev.keywright.cli;

import dev.keywright.core.failure.InputException;
import dev.keywright.core.measurement.Measurement;
import dev.keywright.reports.bundle.Walk;
import dev.keywright.reports.finding.Thresholds;
import dev.keywright.reports.input.Inputs;
import dev.keywright.reports.measurement.MeasurementReport;
import dev.keywright.reports.output.Report;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "report",
    description = "Get findings from measurements, nodetool output, logs or bundles.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  nodetool tablestats | keywright report -",
      "  keywright report bundle.tar.gz schema.cql --output report.html"
    })
final class ReportCommand implements Callable<Integer> {
  @SuppressWarnings("NullAway.Init") // picocli sets it.
  @Spec
  private CommandSpec spec;

  @Parameters(
      paramLabel = "PATH",
      description =
          "Files, folders, or tar, gzip and zip archives, all about one cluster. - or none reads standard input.")
  private List<Path> paths = List.of();

  @Option(
      names = "--sample-duration",
      paramLabel = "DURATION",
      description =
          "How long toppartitions ran, such as 10s, where its command is not in the input.")
  private @Nullable Duration sampled;

  @Mixin private ThresholdOptions judging = new ThresholdOptions();
  @Mixin private OutputOptions output = new OutputOptions();

  @Override
  public Integer call() throws IOException, InterruptedException {
    return output.write(this::report);
  }

  private Report report() throws IOException {
    Thresholds thresholds = judging.thresholds();
    Measurement measurement = Inputs.read(paths(), System.in, sampled(), TerminalProgress.of(spec));
    return MeasurementReport.of(measurement, thresholds);
  }

  private List<Path> paths() {
    if (!paths.isEmpty()) {
      return paths;
    }
    TerminalProgress.of(spec).say("Reading standard input; end it with Ctrl-D.");
    return List.of(Walk.STDIN);
  }

  private @Nullable Duration sampled() {
    if (sampled != null && sampled.isZero()) {
      throw new InputException("--sample-duration must be above 0");
    }
    return sampled;
  }
}
