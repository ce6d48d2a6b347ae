package dev.keywright.cli;

import dev.keywright.core.failure.InputException;
import dev.keywright.core.finding.Limits;
import dev.keywright.core.progress.Progress;
import dev.keywright.core.schema.TableName;
import dev.keywright.loader.connection.Connection;
import dev.keywright.loader.copy.TableCopy;
import dev.keywright.loader.rekey.LiveTable;
import dev.keywright.loader.scan.ScanOptions;
import dev.keywright.modeler.rekey.Advice;
import dev.keywright.modeler.rekey.Backfill;
import dev.keywright.modeler.rekey.Brief;
import dev.keywright.modeler.rekey.Heat;
import dev.keywright.modeler.rekey.NewKey;
import dev.keywright.modeler.rekey.Proposal;
import dev.keywright.reports.finding.Thresholds;
import dev.keywright.reports.rekey.RekeyFiles;
import dev.keywright.reports.rekey.RekeyReport;
import dev.keywright.reports.saved.SavedMeasurement;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "rekey",
    description = "Try better keys on a table's real rows, and plan the migration.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  keywright rekey chat.messages --traffic 30s --out plan/",
      "  keywright rekey chat.messages --bucket month --copy-to messages_v2"
    })
final class RekeyCommand implements Callable<Integer> {
  @SuppressWarnings("NullAway.Init") // picocli sets it.
  @Spec
  CommandSpec spec;

  @Parameters(paramLabel = "KEYSPACE.TABLE", description = "The table. It is only read.")
  String target = "";

  @Option(
      names = "--time",
      paramLabel = "COLUMN[:UNIT]",
      description =
          "The column to bucket by. A number needs its unit: seconds, millis, micros or snowflake=2015-01-01.")
  @Nullable String time;

  @Option(
      names = "--key",
      paramLabel = "COLUMN",
      split = ",",
      description = "Propose these partition key columns. Default: the present ones.")
  List<String> columns = new ArrayList<>();

  @Option(
      names = "--bucket",
      paramLabel = "WIDTH",
      description = "Propose a time bucket, such as month or '10 days'.")
  @Nullable String bucket;

  @Option(names = "--salt", paramLabel = "N", description = "Propose this many salts.")
  @Nullable Integer salts;

  @Option(
      names = "--span",
      paramLabel = "TIME",
      description = "The usual time range of a read. Default: reads want a key's latest 100 rows.")
  @Nullable Duration span;

  @Option(
      names = "--traffic",
      paramLabel = "TIME",
      description = "First count requests for this long, to size a salt for the hot keys.")
  @Nullable Duration traffic;

  @Option(
      names = "--measurement",
      paramLabel = "FILE",
      description = "Take the hot keys from the JSON of an earlier measure --traffic.")
  @Nullable Path measurement;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Also write the DDL, a starter workload and the plan as files.")
  @Nullable Path folder;

  @Mixin CopyOptions copying = new CopyOptions();
  @Mixin ThresholdOptions limits = new ThresholdOptions();
  @Mixin ScanFlags scan = new ScanFlags();
  @Mixin OutputOptions output = new OutputOptions();
  @Mixin ConnectionOptions cluster = new ConnectionOptions();

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (traffic != null && (measurement != null || traffic.isZero())) {
      throw new InputException("Give either --traffic with a time above zero, or --measurement.");
    }
    Thresholds thresholds = limits.thresholds();
    return output.writeWithCql(() -> {
      try (Connection connection = cluster.open()) {
        return rekey(LiveTable.find(connection, target), thresholds);
      }
    });
  }

  private RekeyReport rekey(LiveTable table, Thresholds thresholds)
      throws IOException, InterruptedException {
    Progress progress = TerminalProgress.of(spec);
    ScanOptions reading = scan.options();
    Optional<TableCopy> copy = copying.copy(table.connection(), table.keyspace());
    Brief brief = brief(table, thresholds.limits(), copy);
    RekeyFiles files = folder == null ? null : new RekeyFiles(folder, table.table().name());
    brief = brief.with(heat(table, progress));
    Advice advice = Advice.seek(brief, table.pass(brief, reading, progress), Instant.now());
    Optional<NewKey> key = copy.isPresent() ? advice.keyToCopy() : Optional.empty();
    Backfill backfill =
        key.isPresent() ? copy.orElseThrow().run(key.get(), reading, progress) : null;
    var report = RekeyReport.of(advice, backfill, thresholds.accepted());
    if (files != null) {
      files.write(report, progress);
    }
    return report;
  }

  private Brief brief(LiveTable table, Limits limit, Optional<TableCopy> copy) {
    var proposal = new Proposal(time, columns, bucket, salts);
    TableName twin = copy.map(TableCopy::target).orElse(Brief.successor(table.table().name()));
    return new Brief(table.table(), table.setting(), proposal, limit, span, null, twin);
  }

  private @Nullable Heat heat(LiveTable table, Progress progress)
      throws IOException, InterruptedException {
    if (measurement == null) {
      return traffic == null ? null : table.observe(cluster.jmx(), traffic, progress);
    }
    try (InputStream in = Files.newInputStream(measurement)) {
      return Heat.in(SavedMeasurement.read(measurement.toString(), in), table.table().name());
    }
  }
}
