package dev.keywright.cli;

import dev.keywright.core.failure.InputException;
import dev.keywright.core.progress.Progress;
import dev.keywright.loader.connection.Connection;
import dev.keywright.loader.connection.ConnectionSettings;
import dev.keywright.reports.demo.DemoReport;
import dev.keywright.reports.demo.DemoSummary;
import dev.keywright.reports.output.Format;
import dev.keywright.reports.output.OutputFile;
import dev.keywright.reports.output.Report;
import dev.keywright.reports.text.TerminalText;
import dev.keywright.sandbox.Sandbox;
import dev.keywright.sandbox.SandboxBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "demo",
    description = "See a bad key found, fixed and proven on a throwaway cluster.")
final class DemoCommand implements Callable<Integer> {
  private static final int NODES = 3;
  private static final String PAGE = "report.html";

  @SuppressWarnings("NullAway.Init") // picocli sets it.
  @Spec
  private CommandSpec spec;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "The folder for report.html and report.json. Default: keywright-demo.")
  private Path folder = Path.of("keywright-demo");

  @Option(
      names = "--java",
      paramLabel = "DIR",
      description = "Run the nodes on this JDK, 17 or 21.")
  private @Nullable Path java;

  @Mixin private final OutputOptions output = new OutputOptions();

  private boolean proven;

  /** The faults that it finds are the point, so only a failure to show them exits with 1. */
  @Override
  public Integer call() throws IOException, InterruptedException {
    output.write(this::demonstrate);
    spec.commandLine()
        .getErr()
        .println(
            "\n" + TerminalText.safe("The full report: " + folder.resolve(PAGE).toAbsolutePath()));
    return proven ? ExitCode.FINE : ExitCode.FINDINGS;
  }

  private Report demonstrate() throws IOException, InterruptedException {
    if (Files.exists(folder) && !Files.isDirectory(folder)) {
      throw new InputException("--out: " + folder + " is a file; name a folder");
    }
    OutputFile page = OutputFile.at(Files.createDirectories(folder).resolve(PAGE));
    OutputFile json = OutputFile.at(folder.resolve("report.json"));
    Progress progress = TerminalProgress.of(spec);
    try (Sandbox sandbox = start(progress);
        Connection connection =
            Connection.open(ConnectionSettings.of(sandbox.node(0).contactPoint()))) {
      DemoReport report = new Demo(connection, progress).run();
      page.write(report, Format.HTML);
      json.write(report, Format.JSON);
      proven = report.proven();
      return output.format() == Format.TEXT ? new DemoSummary(report) : report;
    }
  }

  private Sandbox start(Progress progress) throws InterruptedException {
    SandboxBuilder builder = Sandbox.builder(Installation.cassandra()).nodes(NODES).quickStart();
    builder.everyNode(node -> node.plugin(Installation.pluginJar()));
    Optional.ofNullable(java).ifPresent(builder::java);
    Progress.Task starting = progress.start("Starting " + NODES + " Cassandra nodes", 0);
    try (starting) {
      return builder.start();
    }
  }
}
