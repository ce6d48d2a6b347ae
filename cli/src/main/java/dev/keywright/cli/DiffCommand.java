package dev.keywright.cli;

import dev.keywright.reports.diff.Diffs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "diff",
    description = "Compare two measurements, or two workloads.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  keywright diff before.json after.json --output change.html",
      "  keywright diff <(git show main:workload.yaml) workload.yaml"
    })
final class DiffCommand implements Callable<Integer> {
  @SuppressWarnings("NullAway.Init") // picocli sets it.
  @Parameters(index = "0", paramLabel = "OLD", description = "A saved measurement, or a workload.")
  private Path before;

  @SuppressWarnings("NullAway.Init") // picocli sets it.
  @Parameters(index = "1", paramLabel = "NEW", description = "A later file of the same kind.")
  private Path after;

  @Mixin private ThresholdOptions judging = new ThresholdOptions();
  @Mixin private OutputOptions output = new OutputOptions();

  @Override
  public Integer call() throws IOException, InterruptedException {
    return output.write(() -> Diffs.of(before, after, judging.thresholds()));
  }
}
