package dev.keywright.cli;

import com.datastax.oss.driver.api.core.DefaultConsistencyLevel;
import dev.keywright.core.failure.InputException;
import dev.keywright.loader.scan.ScanOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that reads a whole table. */
final class ScanFlags {
  private static final int MOST_PARALLEL = 256;

  /** The levels at which a range can be read. */
  enum Level {
    ONE,
    TWO,
    THREE,
    QUORUM,
    ALL,
    LOCAL_ONE,
    LOCAL_QUORUM
  }

  @Option(
      names = "--consistency",
      paramLabel = "LEVEL",
      description =
          "Read at this level, such as one, local_quorum or all, instead of comparing the replicas."
              + " Above one, Cassandra repairs the rows that it reads.")
  @Nullable Level level;

  @Option(
      names = "--parallel",
      paramLabel = "N",
      description = "The most reads in flight. Default: 4 for each node, up to 8.")
  @Nullable Integer parallel;

  ScanOptions options() {
    if (parallel != null && (parallel < 1 || parallel > MOST_PARALLEL)) {
      throw new InputException("--parallel must be from 1 to " + MOST_PARALLEL);
    }
    return new ScanOptions(
        level == null ? null : DefaultConsistencyLevel.valueOf(level.name()), parallel);
  }
}
