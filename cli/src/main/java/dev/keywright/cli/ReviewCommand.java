package dev.keywright.cli;

import dev.keywright.core.failure.InputException;
import dev.keywright.core.schema.Schema;
import dev.keywright.loader.connection.Connection;
import dev.keywright.loader.connection.LiveSchema;
import dev.keywright.modeler.reader.WorkloadReader;
import dev.keywright.modeler.review.Review;
import dev.keywright.modeler.review.SchemaFiles;
import dev.keywright.modeler.workload.Workload;
import dev.keywright.reports.finding.Accepted;
import dev.keywright.reports.finding.AcceptedFile;
import dev.keywright.reports.output.Format;
import dev.keywright.reports.review.ReviewReport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "review",
    description = "Find the faults of existing tables.",
    sortOptions = false,
    footer = {
      "%nExamples:",
      "  keywright review schema.cql",
      "  keywright review migrations/ --workload workload.yaml",
      "  keywright review --keyspace shop --host db1"
    })
final class ReviewCommand implements Callable<Integer> {
  @SuppressWarnings("NullAway.Init") // picocli sets it.
  @Spec
  private CommandSpec spec;

  @Parameters(
      paramLabel = "SCHEMA",
      description = "CQL files, folders of them, or - for standard input; or a live keyspace.")
  private List<Path> paths = new ArrayList<>();

  @Option(
      names = {"-w", "--workload"},
      paramLabel = "FILE",
      description = "Check the tables against these queries and volumes, and propose better ones.")
  private @Nullable Path workloadFile;

  @Option(
      names = {"-k", "--keyspace"},
      paramLabel = "KEYSPACE[.TABLE]",
      description = "Review this on a cluster, even if a file has the same name.")
  private @Nullable String keyspace;

  @Option(
      names = "--accept",
      paramLabel = "FILE",
      description = "YAML list of findings that fail no run, each with rule, table and reason.")
  private @Nullable Path acceptFile;

  @Mixin private final OutputOptions output = new OutputOptions();
  @Mixin private final ConnectionOptions cluster = new ConnectionOptions();

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (workloadFile == null && output.format() == Format.CQL) {
      throw new InputException("--format cql prints the proposed tables, which need --workload.");
    }
    return output.writeWithCql(() -> {
      Accepted accepted = acceptFile == null ? Accepted.NONE : AcceptedFile.read(acceptFile);
      Workload workload = workloadFile == null ? null : WorkloadReader.read(workloadFile);
      Optional<String> live = liveKeyspace();
      Schema schema = live.isPresent() ? fetch(live.get()) : SchemaFiles.read(paths, System.in);
      Review review = workload == null ? Review.of(schema) : Review.of(schema, workload);
      return new ReviewReport(
          review, live.orElseGet(this::files), accepted.applyTo(review.findings()));
    });
  }

  private Optional<String> liveKeyspace() {
    if (paths.isEmpty() == (keyspace == null)) {
      throw new InputException("Name either CQL files or a --keyspace to review.");
    } else if (keyspace != null) {
      return Optional.of(keyspace);
    }
    String only = paths.getFirst().toString();
    boolean isName = only.matches("(?i)[\\w\"]+(\\.(?!(cql|cdl|sql|txt|ya?ml)$)[\\w\"]+)?");
    if (paths.size() > 1 || !isName || Files.exists(paths.getFirst())) {
      return Optional.empty();
    }
    TerminalProgress.of(spec).say("No file is named " + only + ", so it is taken for a keyspace.");
    return Optional.of(only);
  }

  private Schema fetch(String target) throws IOException, InterruptedException {
    try (Connection connection = cluster.open()) {
      return LiveSchema.of(connection, connection.catalog().resolve(target));
    }
  }

  private String files() {
    String first =
        paths.getFirst().toString().equals("-") ? "standard input" : paths.getFirst().toString();
    return first + (paths.size() > 1 ? " and " + (paths.size() - 1) + " more" : "");
  }
}
