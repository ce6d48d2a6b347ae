package dev.keywright.benchmarks;

import dev.keywright.benchmarks.Bench.Job;
import dev.keywright.sandbox.Sandbox;
import java.io.File;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** What the plugin costs: a saturated node with and without it, in turn, and its hook under JMH. */
record PluginBenchmark(Bench bench) {
  private static final int ROWS = 1_000_000;

  void run() throws IOException, InterruptedException {
    double[] without = new double[bench.runs()];
    double[] with = new double[bench.runs()];
    for (int run = 0; run < bench.runs(); run++) {
      without[run] = insertRate(false);
      with[run] = insertRate(true);
    }
    Bench.heading("Node", "Median inserts/s", "Slowest run", "Fastest run");
    row("without the plugin", without);
    row("with the plugin", with);
    bench
        .run(hook())
        .lines()
        .dropWhile(line -> !line.startsWith("Benchmark "))
        .forEach(System.out::println);
  }

  /** Every row has its own key, the worst case for the sketch. The first pass warms the node. */
  private double insertRate(boolean plugin) throws IOException, InterruptedException {
    try (Sandbox sandbox = bench.sandbox(plugin).start()) {
      bench.run(Bench.peerOn(sandbox.node(0), BaselineInserts.class, ROWS / 2, ROWS));
      return Double.parseDouble(
          bench.run(Bench.peerOn(sandbox.node(0), BaselineInserts.class, ROWS, ROWS)));
    }
  }

  /** The server's jars go first, as they do inside a node. */
  private Job hook() {
    String classPath =
        bench.home().resolve("cassandra")
            + "/*"
            + File.pathSeparator
            + System.getProperty("java.class.path");
    return new Job(
        List.of(Bench.JAVA.toString(), "-cp", classPath, "org.openjdk.jmh.Main", "HookBenchmark"),
        Set.of(0));
  }

  private static void row(String node, double[] rates) {
    var range = Arrays.stream(rates).summaryStatistics();
    Bench.row(
        node,
        Math.round(Bench.median(rates)),
        Math.round(range.getMin()),
        Math.round(range.getMax()));
  }
}
