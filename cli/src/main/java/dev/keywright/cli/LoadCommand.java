package dev.keywright.cli;

import com.datastax.oss.driver.api.core.DefaultConsistencyLevel;
import dev.keywright.core.cql.Identifiers;
import dev.keywright.core.failure.InputException;
import dev.keywright.core.progress.Progress;
import dev.keywright.loader.connection.Connection;
import dev.keywright.loader.load.Load;
import dev.keywright.loader.load.LoadOptions;
import dev.keywright.modeler.design.Design;
import dev.keywright.modeler.design.Designer;
import dev.keywright.modeler.reader.WorkloadReader;
import dev.keywright.modeler.workload.Workload;
import dev.keywright.reports.finding.Thresholds;
import dev.keywright.reports.load.LoadReport;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import picocli.CommandLine.TypeConversionException;

@Command(
    name = "load",
    description = "Create a workload's tables, fill them and run its traffic.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  keywright load chat.yaml",
      "  keywright load chat.yaml --history 90d --keys 100 --duration 30s"
    })
final class LoadCommand implements Callable<Integer> {
  private static final Duration LONGEST_HISTORY = Duration.ofDays(50 * 365);
  private static final Duration LONGEST_TRAFFIC = Duration.ofDays(365);

  /** The levels that serve both reads and writes. */
  enum Consistency {
    ONE,
    LOCAL_ONE,
    QUORUM,
    LOCAL_QUORUM,
    ALL
  }

  @SuppressWarnings("NullAway.Init") // picocli sets it.
  @Spec
  private CommandSpec spec;

  @SuppressWarnings("NullAway.Init") // picocli sets it.
  @Parameters(
      paramLabel = "WORKLOAD",
      description = "A YAML file of entities, volumes and queries.")
  private Path file;

  @Option(
      names = "--history",
      paramLabel = "TIME",
      description =
          "The simulated time to fill, such as 90d; 0 for none. Default: the longest, up to 90d, that takes about 2M rows.")
  private @Nullable Duration history;

  @Option(
      names = "--keys",
      paramLabel = "N",
      converter = Units.Count.class,
      description =
          "The most keys that an entity gets; the largest keeps its size. Default: as many as fit in about 2M rows.")
  private @Nullable Long keys;

  @Option(
      names = "--duration",
      paramLabel = "TIME",
      description = "How long to run live traffic; 0 for none. Default: 30s.")
  private Duration duration = Duration.ofSeconds(30);

  @Option(
      names = "--rate",
      paramLabel = "FACTOR",
      converter = Factor.class,
      description = "Multiply every rate of the live traffic, as in 0.1 or 2. Default: 1.")
  private double rate = 1;

  @Option(names = "--seed", paramLabel = "N", description = "Picks the data. Default: 1.")
  private long seed = LoadOptions.DEFAULT_SEED;

  @Option(
      names = "--end",
      paramLabel = "TIME",
      converter = Moment.class,
      description =
          "When the history ends, as in 2026-06-01 or 2026-06-01T12:00:00Z. The same seed and end give the same rows. Default: now.")
  private @Nullable Instant end;

  @Option(
      names = "--keyspace",
      paramLabel = "NAME",
      description = "Load into this keyspace instead of the workload's.")
  private @Nullable String keyspace;

  @Option(
      names = "--consistency",
      paramLabel = "LEVEL",
      description = "one, local_one, quorum, local_quorum or all. Default: local_quorum.")
  private Consistency consistency = Consistency.LOCAL_QUORUM;

  @Option(
      names = "--max-size",
      paramLabel = "SIZE",
      converter = Units.Size.class,
      description = "Refuse a history larger than this on one replica. Default: 10GiB.")
  private long mostBytes = LoadOptions.DEFAULT_MOST_BYTES;

  @Mixin private final ConnectionOptions connectionOptions = new ConnectionOptions();
  @Mixin private final ThresholdOptions thresholdOptions = new ThresholdOptions();
  @Mixin private final OutputOptions output = new OutputOptions();

  @Override
  public Integer call() throws IOException, InterruptedException {
    return output.write(this::load);
  }

  private LoadReport load() throws IOException, InterruptedException {
    LoadOptions options = options();
    Design design = Designer.design(inKeyspace(WorkloadReader.read(file)));
    Thresholds thresholds = thresholdOptions.thresholds(design.workload().limits());
    Progress progress = TerminalProgress.of(spec);
    try (Connection connection = connectionOptions.open()) {
      Load load = Load.create(connection, design, options, progress);
      return LoadReport.of(load.run(duration, rate, progress), thresholds);
    }
  }

  private LoadOptions options() {
    Instant now = LoadOptions.of(history, keys).end();
    InputException.require(keys == null || keys >= 1, "--keys must be at least 1");
    InputException.require(rate > 0, "--rate must be above 0");
    InputException.require(
        duration.compareTo(LONGEST_TRAFFIC) <= 0, "--duration may be at most a year");
    InputException.require(
        history == null || history.compareTo(LONGEST_HISTORY) <= 0,
        "--history may be at most 50 years");
    InputException.require(end == null || !end.isAfter(now), "--end may not be in the future");
    return new LoadOptions(
        history,
        keys,
        seed,
        end == null ? now : end,
        DefaultConsistencyLevel.valueOf(consistency.name()),
        mostBytes);
  }

  private Workload inKeyspace(Workload workload) {
    if (keyspace == null) {
      return workload;
    }
    String name = Identifiers.unquote(keyspace);
    InputException.require(
        name.matches("\\w{1,48}"), "--keyspace takes up to 48 letters, digits and underscores");
    return new Workload(
        name,
        workload.cluster(),
        workload.limits(),
        workload.entities(),
        workload.queries(),
        workload.accepted());
  }

  /** A plain number, with a decimal point or comma. */
  static final class Factor implements ITypeConverter<Double> {
    @Override
    public Double convert(String text) {
      if (!text.matches("\\d{1,4}([.,]\\d+)?")) {
        throw new TypeConversionException("'" + text + "' is not a factor such as 0.1 or 2");
      }
      return new Units.PerSecond().convert(text);
    }
  }

  /** A date, which means its first moment in UTC, or a time with its offset. */
  static final class Moment implements ITypeConverter<Instant> {
    @Override
    public Instant convert(String text) {
      try {
        return text.length() <= "2026-06-01".length()
            ? LocalDate.parse(text).atStartOfDay(ZoneOffset.UTC).toInstant()
            : OffsetDateTime.parse(text).toInstant();
      } catch (DateTimeParseException _) {
        throw new TypeConversionException(
            "'" + text + "' is not a time such as 2026-06-01 or 2026-06-01T12:00:00Z");
      }
    }
  }
}
