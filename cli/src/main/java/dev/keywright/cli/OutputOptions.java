package dev.keywright.cli;

import dev.keywright.core.failure.InputException;
import dev.keywright.core.finding.Finding;
import dev.keywright.core.finding.Severity;
import dev.keywright.reports.output.Format;
import dev.keywright.reports.output.OutputFile;
import dev.keywright.reports.output.Redaction;
import dev.keywright.reports.output.Report;
import dev.keywright.reports.text.Medium;
import dev.keywright.reports.text.TerminalText;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import picocli.CommandLine.TypeConversionException;

/** Where and how a command writes its report, and which findings fail it. */
final class OutputOptions {
  /** The part of a command that may take long. */
  @FunctionalInterface
  interface Work {
    Report run() throws IOException, InterruptedException;
  }

  enum FailOn {
    ERROR,
    WARNING,
    NEVER;

    boolean isMetBy(Finding finding) {
      return this != NEVER
          && finding.accepted() == null
          && finding.severity().atLeast(this == ERROR ? Severity.ERROR : Severity.WARNING);
    }
  }

  @SuppressWarnings("NullAway.Init") // picocli sets it.
  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      converter = FormatName.class,
      description =
          "text, json, html or markdown; cql where the result is a schema. Default: by the extension of --output, else text.")
  private @Nullable Format format;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Write the result to this file instead of standard output.")
  private @Nullable Path output;

  @Option(
      names = "--fail-on",
      paramLabel = "error|warning|never",
      description = "Exit with 1 on a finding at least this bad. Default: error.")
  private FailOn failOn = FailOn.ERROR;

  @Option(names = "--redact", description = "Hide the values and tokens of partition keys.")
  private boolean redact;

  /** As {@link #writeWithCql}, for a command whose report never has CQL. */
  int write(Work work) throws IOException, InterruptedException {
    if (format() == Format.CQL) {
      throw new InputException(
          command.name() + " has no cql format: use --format text, json, html or markdown");
    }
    return writeWithCql(work);
  }

  /** Checks these options, does the work, writes its report and returns the exit code. */
  int writeWithCql(Work work) throws IOException, InterruptedException {
    OutputFile file = output == null || namesStandardOutput(output) ? null : OutputFile.at(output);
    Report result = work.run();
    Report report = redact ? result.redacted(new Redaction()) : result;
    if (file == null) {
      print(report);
    } else {
      file.write(report, format());
      command.commandLine().getErr().println(TerminalText.safe("Wrote " + output));
    }
    if (report.partial()) {
      return ExitCode.PARTIAL;
    }
    return report.findings().stream().anyMatch(failOn::isMetBy) ? ExitCode.FINDINGS : ExitCode.FINE;
  }

  boolean redacts() {
    return redact;
  }

  /** The format that was named or implied. */
  Format format() {
    if (format != null) {
      return format;
    }
    return output == null ? Format.TEXT : Format.of(output);
  }

  private void print(Report report) throws IOException {
    PrintWriter out = command.commandLine().getOut();
    format().write(report, out, medium());
    requireWritten(out);
  }

  /** Flushes standard output, whose writer keeps its failures to itself until asked. */
  static void requireWritten(PrintWriter out) {
    if (out.checkError()) {
      throw new InputException(
          "cannot write to standard output: the pipe is closed or the disk is full");
    }
  }

  static Medium medium() {
    if (!Installation.stdoutIsTerminal()) {
      return Medium.FILE;
    }
    boolean plain =
        !System.getenv().getOrDefault("NO_COLOR", "").isEmpty()
            || "dumb".equals(System.getenv("TERM"));
    return Medium.terminal(Integer.getInteger("keywright.terminal.columns", 0), !plain);
  }

  private static boolean namesStandardOutput(Path path) {
    return List.of("-", "/dev/stdout").contains(path.toString());
  }

  static final class FormatName implements ITypeConverter<Format> {
    @Override
    public Format convert(String name) {
      return Format.named(name)
          .orElseThrow(() ->
              new TypeConversionException(
                  "'" + name + "' is not text, json, html, markdown or cql"));
    }
  }
}
