package dev.keywright.cli;

import dev.keywright.core.failure.InputException;
import dev.keywright.loader.connection.SettingsFile;
import java.io.Console;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds passwords in files, the environment or at a prompt: anywhere but in an argument. */
final class Passwords {
  private Passwords() {}

  /** The password in a file if one is named, else in an environment variable. */
  static Optional<String> given(@Nullable Path file, String variable) throws IOException {
    return file != null ? Optional.of(SettingsFile.password(file)) : environment(variable);
  }

  /** The password of a key store: in the variable, else from a prompt. */
  static String ofStore(Path store, String variable) {
    return environment(variable).orElseGet(() -> ask(store.toString(), "Set " + variable));
  }

  /** Prompts; {@code otherwise} tells the user what to do where there is no terminal. */
  @SuppressWarnings("SystemConsoleNull") // It is null without a terminal up to JDK 21.
  static String ask(String owner, String otherwise) {
    Console console = System.console();
    char[] typed = console == null ? null : console.readPassword("Password for %s: ", owner);
    if (typed == null) {
      throw new InputException(
          "There is no terminal to ask for the password of " + owner + ". " + otherwise + ".");
    }
    return new String(typed);
  }

  private static Optional<String> environment(String variable) {
    return Optional.ofNullable(System.getenv(variable)).filter(value -> !value.isEmpty());
  }
}
