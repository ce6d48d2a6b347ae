package dev.keywright.cli;

import dev.keywright.core.failure.InputException;
import dev.keywright.loader.connection.Connection;
import dev.keywright.loader.connection.Keyspace;
import dev.keywright.loader.copy.TableCopy;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that make {@code rekey} fill the new table. */
final class CopyOptions {
  @Option(
      names = "--copy-to",
      paramLabel = "TABLE",
      description =
          "Create this table with the new key, copy the rows and verify. Rerun to resume.")
  @Nullable String target;

  @Option(
      names = "--rate",
      paramLabel = "ROWS",
      converter = Units.PerSecond.class,
      description = "The most rows to copy each second. Default: 20k/s.")
  double rate = 20_000;

  /** The copy that was asked for, once what can be refused without reading a row has passed. */
  Optional<TableCopy> copy(Connection connection, Keyspace source) throws InterruptedException {
    if (rate < 1) {
      throw new InputException("--rate must be at least 1/s");
    }
    return target == null
        ? Optional.empty()
        : Optional.of(TableCopy.plan(connection, source, target, rate, stateFolder()));
  }

  private static Path stateFolder() {
    String state = System.getenv().getOrDefault("XDG_STATE_HOME", "");
    return state.isEmpty()
        ? Path.of(System.getProperty("user.home"), ".local", "state", "keywright")
        : Path.of(state, "keywright");
  }
}
