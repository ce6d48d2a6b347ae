package dev.keywright.cli;

import dev.keywright.modeler.design.Designer;
import dev.keywright.modeler.reader.WorkloadReader;
import dev.keywright.reports.design.DesignReport;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "design", description = "Derive tables, keys and plans from a workload.")
final class DesignCommand implements Callable<Integer> {
  @SuppressWarnings("NullAway.Init") // picocli sets it.
  @Parameters(
      paramLabel = "WORKLOAD",
      description = "A YAML file of entities, volumes and queries.")
  private Path file;

  @Mixin private final OutputOptions output = new OutputOptions();

  @Override
  public Integer call() throws IOException, InterruptedException {
    return output.writeWithCql(() -> new DesignReport(Designer.design(WorkloadReader.read(file))));
  }
}
