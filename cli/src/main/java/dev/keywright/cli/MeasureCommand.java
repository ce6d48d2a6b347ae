package dev.keywright.cli;

import dev.keywright.core.failure.InputException;
import dev.keywright.core.measurement.Measurement;
import dev.keywright.core.measurement.Sizes;
import dev.keywright.core.measurement.TableMeasurement;
import dev.keywright.core.progress.Progress;
import dev.keywright.loader.connection.Connection;
import dev.keywright.loader.connection.Keyspace;
import dev.keywright.loader.measure.MeasureOptions;
import dev.keywright.loader.measure.Measurer;
import dev.keywright.loader.measure.SizeSource;
import dev.keywright.loader.sstable.SSTableSizes;
import dev.keywright.reports.finding.Thresholds;
import dev.keywright.reports.measurement.MeasurementReport;
import dev.keywright.reports.output.Format;
import dev.keywright.reports.output.OutputFile;
import dev.keywright.reports.saved.SavedMeasurement;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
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
    name = "measure",
    description = "Measure size and traffic by partition, token range and node.",
    customSynopsis = {
      "keywright measure [OPTIONS] KEYSPACE[.TABLE]",
      "       keywright measure [OPTIONS] --sstables DIR..."
    },
    footerHeading = "%nExamples:%n",
    footer = {
      "  keywright measure chat.messages",
      "  keywright measure chat --traffic 30s --output chat.html",
      "  keywright measure --sstables /var/lib/cassandra/data/chat"
    })
final class MeasureCommand implements Callable<Integer> {
  private static final int MOST_TOP = 10_000;

  @SuppressWarnings("NullAway.Init") // picocli sets it.
  @Spec
  CommandSpec spec;

  @Parameters(
      arity = "0..1",
      paramLabel = "KEYSPACE[.TABLE]",
      description = "A table, or every table of a keyspace.")
  @Nullable String target;

  @Option(
      names = "--sstables",
      arity = "1..*",
      paramLabel = "DIR",
      description = "Measure the files in these folders, with no cluster.")
  @Nullable List<Path> sstables;

  @Option(
      names = "--traffic",
      paramLabel = "TIME",
      description = "Also count requests for this long, such as 30s.")
  @Nullable Duration traffic;

  @Option(
      names = "--top",
      paramLabel = "N",
      description = "How many of the largest and hottest partitions to list. Default: 10.")
  int top = MeasureOptions.DEFAULT_TOP;

  @Option(names = "--rows-only", description = "Count rows on the server, and leave bytes unknown.")
  boolean rowsOnly;

  @Option(
      names = "--source",
      paramLabel = "auto|scan|plugin|none",
      description =
          "Where sizes come from. Default: auto, which is the plugin for a large table, else a scan."
              + " With none, only traffic is measured.")
  SizeSource source = SizeSource.AUTO;

  @Option(
      names = "--resume",
      paramLabel = "FILE",
      description = "Complete a partial measurement that was saved as JSON.")
  @Nullable Path resume;

  @Mixin ScanFlags scan = new ScanFlags();
  @Mixin OutputOptions output = new OutputOptions();
  @Mixin ThresholdOptions limits = new ThresholdOptions();
  @Mixin ConnectionOptions cluster = new ConnectionOptions();

  @Override
  public Integer call() throws IOException, InterruptedException {
    checkUsage();
    Thresholds thresholds = limits.thresholds();
    Progress progress = TerminalProgress.of(spec);
    return output.writeWithCql(() -> {
      if (sstables != null) {
        return MeasurementReport.of(SSTableSizes.measure(sstables, top, progress), thresholds);
      }
      var report = MeasurementReport.of(measureLive(String.valueOf(target), progress), thresholds);
      offerResume(report, progress);
      return report;
    });
  }

  private Measurement measureLive(String name, Progress progress)
      throws IOException, InterruptedException {
    var options = new MeasureOptions(source, rowsOnly, top, traffic, scan.options(), cluster.jmx());
    Measurement saved = resume == null ? null : read(resume);
    try (Connection connection = cluster.open()) {
      Keyspace keyspace = connection.catalog().resolve(name);
      var measurer = new Measurer(connection, options, progress);
      return saved == null ? measurer.measure(keyspace) : measurer.resume(keyspace, saved);
    }
  }

  private static Measurement read(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return SavedMeasurement.read(file.toString(), in);
    }
  }

  /** Hours of scanning must not be lost because the result was asked for as text, or redacted. */
  private void offerResume(MeasurementReport report, Progress progress) {
    if (report.measurement().tables().stream().noneMatch(MeasureCommand::hasGaps)) {
      return;
    }
    if (output.format() == Format.JSON && !output.redacts()) {
      progress.say(
          "The scan is partial. To complete it, run this again with --resume and this JSON.");
      return;
    }
    try {
      Path file = Files.createTempDirectory("keywright-").resolve("partial.json");
      OutputFile.at(file).write(report, Format.JSON);
      progress.say("The scan is partial. To complete it, run this again with --resume " + file);
    } catch (IOException | InputException e) {
      progress.say("The scan is partial, and could not be saved for --resume: " + e.getMessage());
    }
  }

  private static boolean hasGaps(TableMeasurement table) {
    Sizes sizes = table.sizes();
    return sizes != null && sizes.coverage().partial();
  }

  private void checkUsage() {
    InputException.require(
        (target == null) != (sstables == null), "name either KEYSPACE[.TABLE] or --sstables DIR");
    InputException.require(top >= 1 && top <= MOST_TOP, "--top must be from 1 to " + MOST_TOP);
    InputException.require(
        sstables == null
            || (traffic == null && !rowsOnly && resume == null && source == SizeSource.AUTO),
        "--traffic, --rows-only, --source and --resume need a cluster, not --sstables");
    InputException.require(
        traffic == null || !traffic.isZero(), "--traffic needs a time above zero, such as 30s");
    InputException.require(
        source != SizeSource.NONE || traffic != null, "--source none needs --traffic");
    InputException.require(
        !rowsOnly || source == SizeSource.AUTO || source == SizeSource.SCAN,
        "only a scan counts rows: leave out --source or --rows-only");
  }
}
