package dev.keywright.benchmarks;

import dev.keywright.benchmarks.Bench.Timing;
import java.nio.file.Path;
import java.util.List;

/** The commands that need no cluster, on ordinary and on large inputs, beside {@code --version}. */
record OfflineBenchmark(Bench bench) {
  private static final int SHORT_RUNS = 15;

  void run() throws Exception {
    var often = new Bench(bench.checkout(), bench.work(), SHORT_RUNS);
    var inputs = new LargeInputs(bench.work());
    Path examples = bench.checkout().resolve("examples");
    Timing version = often.time(bench.keywright("--version"));
    Bench.heading("Command", "Input", "Time", "Against `--version`");
    Bench.row("`--version`", "none", Bench.seconds(version), Bench.times(1));
    time(often, version, "chat.yaml", "design", examples.resolve("chat.yaml"));
    time(
        often,
        version,
        "sensors.yaml, as JSON",
        "design",
        examples.resolve("sensors.yaml"),
        "--format",
        "json");
    time(often, version, "10 tables", "review", inputs.schema(10));
    time(often, version, "3 nodes", "report", inputs.bundle(3));
    for (int scale : List.of(1, 10)) {
      time(bench, version, 500 * scale + " queries", "design", inputs.workload(500 * scale));
      time(bench, version, 1000 * scale + " tables", "review", inputs.schema(1000 * scale));
      time(bench, version, 100 * scale + " nodes", "report", inputs.bundle(100 * scale));
    }
  }

  private static void time(Bench bench, Timing version, String input, Object... args)
      throws Exception {
    Timing timing = bench.time(bench.keywright(args));
    Bench.row(
        "`" + args[0] + "`",
        input,
        Bench.seconds(timing),
        Bench.times(timing.seconds() / version.seconds()));
  }
}
