package dev.keywright.cli;

import dev.keywright.core.failure.InputException;
import dev.keywright.loader.connection.SettingsFile;
import java.io.Console;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Stack;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.IParameterConsumer;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;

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
  @SuppressWarnings("SystemConsoleNull") // Java 25 returns null again without a terminal.
  static String ask(String owner, String otherwise) {
    Console console = System.console();
    if (console == null || !console.isTerminal()) {
      throw new InputException(
          "There is no terminal to ask for the password of " + owner + ". " + otherwise + ".");
    }
    // Ctrl-C turns the echo back on but does not end a read, so the prompt must not be waited for.
    var typed = new FutureTask<>(() -> console.readPassword("Password for %s: ", owner));
    Thread.ofPlatform().name("keywright-prompt").daemon().start(typed);
    try {
      char[] password = typed.get();
      if (password != null) {
        return new String(password);
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    } catch (ExecutionException e) {
      throw new InputException("The terminal cannot be read. " + otherwise + ".", e);
    }
    throw new InputException("No password was typed for " + owner + ".");
  }

  /** Refuses a password option as it is parsed, so that no message can quote what follows it. */
  static final class Refusal implements IParameterConsumer {
    @Override
    public void consumeParameters(Stack<String> rest, ArgSpec option, CommandSpec command) {
      throw new ParameterException(
          command.commandLine(),
          "Other users can read a password in an argument. Use --password-file,"
              + " KEYWRIGHT_PASSWORD or the prompt.");
    }
  }

  private static Optional<String> environment(String variable) {
    return Optional.ofNullable(System.getenv(variable)).filter(value -> !value.isEmpty());
  }
}
