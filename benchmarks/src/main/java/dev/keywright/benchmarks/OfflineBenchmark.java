package dev.keywright.benchmarks;

import dev.keywright.benchmarks.Bench.Job;
import dev.keywright.benchmarks.Bench.Timing;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The commands that need no cluster, on ordinary and on large inputs, beside {@code --version}. */
record OfflineBenchmark(Bench bench) {
  private static final int SHORT_RUNS = 15;

  private record Use(String input, String command, Job job) {}

  void run() throws IOException, InterruptedException {
    var inputs = new LargeInputs(bench.work());
    Path examples = bench.checkout().resolve("examples");
    Bench.heading("Command", "Input", "Time", "Range", "Against `--version`");
    time(
        new Bench(bench.checkout(), bench.work(), SHORT_RUNS),
        use("chat.yaml", "design", examples.resolve("chat.yaml")),
        use("sensors.yaml, as JSON", "design", examples.resolve("sensors.yaml"), "--format=json"),
        use("10 tables", "review", inputs.schema(10)),
        use("3 nodes", "report", inputs.bundle(3)));
    for (int scale : List.of(1, 10)) {
      time(
          bench,
          use(500 * scale + " queries", "design", inputs.workload(500 * scale)),
          use(1000 * scale + " tables", "review", inputs.schema(1000 * scale)),
          use(100 * scale + " nodes", "report", inputs.bundle(100 * scale)));
    }
  }

  private Use use(String input, Object... args) {
    return new Use(input, "`" + args[0] + "`", bench.keywright(args));
  }

  private void time(Bench timer, Use... others) throws IOException, InterruptedException {
    List<Use> uses = Stream.concat(Stream.of(use("", "--version")), Stream.of(others)).toList();
    List<Timing> timings = timer.race(null, uses.stream().map(Use::job).toList());
    for (int i = 0; i < uses.size(); i++) {
      Timing timing = timings.get(i);
      Bench.row(
          uses.get(i).command(),
          uses.get(i).input(),
          Bench.seconds(timing.seconds()),
          timing.wall().range("%.2f"),
          Bench.times(timing.seconds() / timings.getFirst().seconds()));
    }
  }
}
