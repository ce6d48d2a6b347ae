package dev.keywright.cli;

import dev.keywright.core.failure.InputException;
import java.nio.file.Path;
import picocli.CommandLine.IVersionProvider;

/** What the launcher knows and the JVM cannot find out: where Keywright is, and who is watching. */
final class Installation {
  private Installation() {}

  /** The folder of the Cassandra server's jars. */
  static Path cassandra() {
    return home().resolve("cassandra");
  }

  static Path pluginJar() {
    return home().resolve("plugin/keywright-plugin.jar");
  }

  static boolean stdoutIsTerminal() {
    return Boolean.getBoolean("keywright.terminal.out");
  }

  static boolean stderrIsTerminal() {
    return Boolean.getBoolean("keywright.terminal.err");
  }

  private static Path home() {
    String home = System.getProperty("keywright.home");
    if (home == null) {
      throw new InputException(
          "keywright.home is not set; start Keywright with its keywright script");
    }
    return Path.of(home);
  }

  /** The version in the jar's manifest. */
  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"keywright " + Keywright.class.getPackage().getImplementationVersion()};
    }
  }
}
