package dev.keywright.cli;

import dev.keywright.core.failure.InputException;
import dev.keywright.core.finding.Limits;
import dev.keywright.reports.finding.Accepted;
import dev.keywright.reports.finding.AcceptedFile;
import dev.keywright.reports.finding.Thresholds;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that judges a measurement. */
final class ThresholdOptions {
  @Option(
      names = "--max-partition",
      paramLabel = "SIZE",
      converter = Units.Size.class,
      description = "The most that one partition may hold (default: 100MiB).")
  private @Nullable Long partitionBytes;

  @Option(
      names = "--max-writes",
      paramLabel = "RATE",
      converter = Units.PerSecond.class,
      description = "The most writes that one partition may take (default: 1000/s).")
  private @Nullable Double writes;

  @Option(
      names = "--max-reads",
      paramLabel = "RATE",
      converter = Units.PerSecond.class,
      description = "The most reads that one partition may take (default: 3000/s).")
  private @Nullable Double reads;

  @Option(
      names = "--max-tombstones",
      paramLabel = "N",
      converter = Units.Count.class,
      description = "The most tombstones in one read or partition (default: 1000).")
  private @Nullable Long tombstones;

  @Option(
      names = "--max-imbalance",
      paramLabel = "RATIO",
      description =
          "The most that the heaviest node may carry, as a multiple of the lightest (default: 1.5).")
  private @Nullable Double imbalance;

  @Option(
      names = "--accept",
      paramLabel = "FILE",
      description = "YAML list of findings that fail no run, each with rule, table and reason.")
  private @Nullable Path accepted;

  /** The thresholds asked for. Call it before any long work: it reads and checks the options. */
  Thresholds thresholds() throws IOException {
    return thresholds(Limits.DEFAULT);
  }

  /** As {@link #thresholds()}, with a workload's limits wherever no option is given. */
  Thresholds thresholds(Limits base) throws IOException {
    var limits =
        new Limits(
            above(0, "--max-partition", partitionBytes, base.partitionBytes()),
            above(0, "--max-writes", writes, base.writesPerPartition()),
            above(0, "--max-reads", reads, base.readsPerPartition()),
            base.fanOut());
    return new Thresholds(
        limits,
        above(0, "--max-tombstones", tombstones, Thresholds.DEFAULT.tombstones()),
        above(1, "--max-imbalance", imbalance, Thresholds.DEFAULT.imbalance()),
        accepted == null ? Accepted.NONE : AcceptedFile.read(accepted));
  }

  private static <T extends Number> T above(
      int floor, String option, @Nullable T given, T fallback) {
    if (given == null) {
      return fallback;
    }
    if (given.doubleValue() > floor) {
      return given;
    }
    throw new InputException(option + " must be above " + floor);
  }
}
