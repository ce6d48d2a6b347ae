package dev.keywright.cli;

import dev.keywright.core.failure.ClusterException;
import dev.keywright.core.failure.InputException;
import dev.keywright.core.failure.Spelling;
import dev.keywright.reports.text.TerminalText;
import dev.keywright.sandbox.SandboxException;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import picocli.CommandLine;
import picocli.CommandLine.ExecutionException;
import picocli.CommandLine.IExecutionStrategy;
import picocli.CommandLine.IParameterExceptionHandler;
import picocli.CommandLine.MissingParameterException;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.RunLast;
import picocli.CommandLine.UnmatchedArgumentException;

/** Turns every failure into a short message and an exit code. */
record ErrorBoundary(BooleanSupplier debug)
    implements IExecutionStrategy, IParameterExceptionHandler {
  private record Failure(int code, String message) {}

  @Override
  public int execute(ParseResult parsed) {
    CommandLine commandLine = parsed.commandSpec().commandLine();
    if (!parsed.hasSubcommand() && !parsed.isVersionHelpRequested()) {
      commandLine.usage(commandLine.getOut());
      return parsed.isUsageHelpRequested() ? ExitCode.FINE : ExitCode.BAD_INPUT;
    }
    if (!debug.getAsBoolean()) {
      // Netty logs stack traces there, as when a session closes. This way loads no class.
      System.setProperty("java.util.logging.config.file", "/dev/null");
    }
    try {
      return new RunLast().execute(parsed);
    } catch (ExecutionException e) {
      return report(commandLine.getErr(), Objects.requireNonNullElse(e.getCause(), e));
    } catch (VirtualMachineError | LinkageError e) {
      return report(commandLine.getErr(), e);
    }
  }

  @Override
  public int handleParseException(ParameterException e, String[] args) {
    PrintWriter err = e.getCommandLine().getErr();
    print(
        err,
        e instanceof UnmatchedArgumentException unmatched
            ? unknownWord(unmatched)
            : withoutValueOfOption(e));
    err.println("See: " + e.getCommandLine().getCommandSpec().qualifiedName() + " --help");
    return ExitCode.BAD_INPUT;
  }

  /** An option that stands where a value should may carry a password. */
  private static String withoutValueOfOption(ParameterException e) {
    String message = String.valueOf(e.getMessage());
    return e instanceof MissingParameterException
        ? message.replaceFirst("(?s) but found '.*", "")
        : message;
  }

  /** Names the first word only, and no option's value: that may be a password. */
  private static String unknownWord(UnmatchedArgumentException e) {
    if (e.getUnmatched().isEmpty()) {
      return String.valueOf(e.getMessage());
    }
    CommandSpec command = e.getCommandLine().getCommandSpec();
    String word = e.getUnmatched().getFirst();
    if (word.startsWith("-")) {
      String option =
          word.startsWith("--")
              ? word.replaceFirst("(?s)=.*", "")
              : word.substring(0, Math.min(2, word.length()));
      return "there is no option "
          + option
          + "."
          + Spelling.suggestion(option, command.optionsMap().keySet());
    }
    return command.subcommands().isEmpty()
        ? "there is one argument too many."
        : "there is no command '"
            + word
            + "'."
            + Spelling.suggestion(word, command.subcommands().keySet());
  }

  private int report(PrintWriter err, Throwable thrown) {
    Failure failure = classify(thrown);
    print(err, failure.message());
    if (debug.getAsBoolean()) {
      thrown.printStackTrace(err);
    }
    return failure.code();
  }

  private static Failure classify(Throwable thrown) {
    String message = String.valueOf(thrown.getMessage());
    if (thrown instanceof InterruptedException
        || thrown instanceof ClosedByInterruptException
        || Thread.currentThread().isInterrupted()) {
      return new Failure(ExitCode.INTERRUPTED, "interrupted");
    }
    return switch (thrown) {
      case InputException _ -> new Failure(ExitCode.BAD_INPUT, message);
      case ClusterException _ -> new Failure(ExitCode.CLUSTER_FAILED, message);
      case SandboxException sandbox ->
          new Failure(
              sandbox.isBadRequest() ? ExitCode.BAD_INPUT : ExitCode.CLUSTER_FAILED, message);
      case UncheckedIOException unchecked -> classify(Objects.requireNonNull(unchecked.getCause()));
      case NoSuchFileException _ -> new Failure(ExitCode.BAD_INPUT, message + ": no such file");
      case AccessDeniedException _ ->
          new Failure(ExitCode.BAD_INPUT, message + ": permission denied");
      case IOException _ -> new Failure(ExitCode.BAD_INPUT, message);
      case OutOfMemoryError _ ->
          new Failure(ExitCode.BUG, "out of memory; give it more, as in KEYWRIGHT_OPTS=-Xmx2g");
      default ->
          new Failure(
              ExitCode.BUG,
              "this is a bug in Keywright; run again with --debug and report the trace: " + thrown);
    };
  }

  private static void print(PrintWriter err, String message) {
    err.println("keywright: " + TerminalText.safeLines(message));
  }
}
