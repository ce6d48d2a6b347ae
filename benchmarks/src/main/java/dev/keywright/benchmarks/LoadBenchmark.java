package dev.keywright.benchmarks;

import dev.keywright.sandbox.Node;
import dev.keywright.sandbox.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The rates of {@code load} beside a bare loop of single inserts, on one warm node. Each process
 * reports the rate of its own writing, which leaves out connecting and creating tables.
 */
record LoadBenchmark(Bench bench) {
  private static final int BASELINE_ROWS = 1_000_000;

  /** 4M rows a day in 100 partitions, and a rate of inserts that no laptop reaches. */
  private static final String WORKLOAD =
      """
      keyspace: loaded
      cluster: {nodes: 1, replication: 1}
      entities:
        wide:
          id: [key, at]
          columns: {key: bigint, at: timestamp, payload: blob}
          sizes: {payload: 116 B}
          time: at
          volume: [{per: [key], keys: 100, typical: 40k/day, largest: 40k/day}]
      queries:
        all: {sql: 'SELECT * FROM wide WHERE key = ? LIMIT 1', rate: 1/day, bucket: none}
      """;

  void run() throws IOException, InterruptedException {
    Path workload = Files.writeString(bench.work().resolve("load.yaml"), WORKLOAD);
    double[] baseline = new double[bench.runs()];
    double[] history = new double[bench.runs()];
    double[] live = new double[bench.runs()];
    try (Sandbox sandbox = bench.sandbox(false).start()) {
      Node node = sandbox.node(0);
      // Run -1 warms the node; its figures are overwritten.
      for (int run = -1; run < bench.runs(); run++) {
        int at = Math.max(0, run);
        baseline[at] =
            Double.parseDouble(
                bench.run(Bench.peerOn(node, BaselineInserts.class, BASELINE_ROWS, 100)));
        String json = load(node, workload, "1d", "0");
        history[at] = number(json, "writtenRows") / number(json, "elapsedSeconds");
        json = load(node, workload, "0", "20s");
        live[at] = number(json, "throughput");
      }
    }
    Bench.heading("Job", "Bare loop", "Keywright", "Ratio", "Target");
    compare("`load` history", baseline, history, "4×");
    compare("`load` live traffic", baseline, live, "0.9×");
  }

  private String load(Node node, Path workload, String history, String duration)
      throws IOException, InterruptedException {
    return bench.run(
        bench.keywrightOn(
            node,
            "load",
            workload,
            "--keys=100",
            "--history=" + history,
            "--duration=" + duration,
            "--rate=9000",
            "--format=json"));
  }

  private static void compare(String job, double[] baseline, double[] ours, String target) {
    double peer = Bench.median(baseline);
    double own = Bench.median(ours);
    Bench.row(job, rate(peer), rate(own), Bench.times(own / peer), target);
  }

  private static String rate(double rows) {
    return String.format(Locale.ROOT, "%,.0f rows/s", rows);
  }

  /** The first value of a field among the load's own, which follow the tables. */
  private static double number(String json, String field) {
    String own = json.substring(json.indexOf("\"lengthSeconds\""));
    Matcher value = Pattern.compile('"' + field + "\"\\s*:\\s*([-+.\\dE]+)").matcher(own);
    if (!value.find()) {
      throw new IllegalStateException("load printed no " + field);
    }
    return Double.parseDouble(value.group(1));
  }
}
