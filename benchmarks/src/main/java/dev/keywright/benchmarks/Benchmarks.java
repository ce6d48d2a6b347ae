package dev.keywright.benchmarks;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs the benchmarks from the root of a checkout and prints Markdown tables. */
@Command(name = "benchmarks/run", mixinStandardHelpOptions = true, showDefaultValues = true)
public final class Benchmarks implements Callable<Integer> {
  enum Group {
    OFFLINE,
    SSTABLES,
    MEASURE,
    REKEY,
    LOAD,
    PLUGIN
  }

  @Parameters(
      paramLabel = "GROUP",
      description = "Any of ${COMPLETION-CANDIDATES}; all by default.")
  List<Group> groups = List.of(Group.values());

  @Option(names = "--runs", description = "How many times to time each command; the median counts.")
  int runs = 3;

  @Option(names = "--work", description = "Holds the tables (4 GB), which later runs reuse.")
  Path work = Path.of("benchmarks/target/work");

  @Option(names = "--tables", split = ",", description = "The tables to measure.")
  List<String> tables = Fixture.ALL.stream().map(Fixture::name).toList();

  @Option(
      names = "--dsbulk",
      description = "A DSBulk launcher to time instead of the baseline scan.")
  @Nullable Path dsbulk;

  /** Exits 1 if a command fails or gives a wrong count. */
  public static void main(String[] args) {
    System.exit(
        new CommandLine(new Benchmarks()).setCaseInsensitiveEnumValuesAllowed(true).execute(args));
  }

  @Override
  public Integer call() throws Exception {
    var bench =
        new Bench(
            Path.of("").toAbsolutePath(), Files.createDirectories(work).toAbsolutePath(), runs);
    List<Fixture> fixtures =
        Fixture.ALL.stream().filter(table -> tables.contains(table.name())).toList();
    bench.run(bench.keywright("--version")); // The first run makes the start-up cache.
    for (Group group : groups) {
      switch (group) {
        case OFFLINE -> new OfflineBenchmark(bench).run();
        case SSTABLES -> new MeasureBenchmark(bench, dsbulk).files(fixtures);
        case MEASURE -> new MeasureBenchmark(bench, dsbulk).live(fixtures);
        case REKEY -> new MeasureBenchmark(bench, dsbulk).rekey(fixtures);
        case PLUGIN -> new PluginBenchmark(bench).run();
        case LOAD -> new LoadBenchmark(bench).run();
      }
    }
    return 0;
  }
}
