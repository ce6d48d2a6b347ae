package dev.keywright.benchmarks;

import dev.keywright.sandbox.Node;
import dev.keywright.sandbox.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The rates of {@code load} beside a bare loop of single inserts, on one warm node. Each process
 * reports the rate of its own writing, which leaves out connecting and creating tables.
 */
record LoadBenchmark(Bench bench) {
  /** The default length of live traffic. */
  private static final int SECONDS = 30;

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
    Samples baseline = Samples.NONE;
    Samples random = Samples.NONE;
    Samples history = Samples.NONE;
    Samples live = Samples.NONE;
    try (Sandbox sandbox = bench.sandbox(false).start()) {
      Node node = sandbox.node(0);
      // The node takes about a minute to compile what these run.
      bareRate(node, false);
      historyRate(node, workload);
      liveRate(node, workload);
      for (int run = 0; run < bench.runs(); run++) {
        baseline = baseline.and(bareRate(node, false));
        random = random.and(bareRate(node, true));
        history = history.and(historyRate(node, workload));
        live = live.and(liveRate(node, workload));
      }
    }
    Bench.heading("Job", "Rows a second", "Range", "Ratio");
    row("Bare loop", baseline, baseline);
    row("Bare loop, random payloads", random, baseline);
    row("`load` history", history, baseline);
    row("`load` live traffic", live, baseline);
  }

  private double bareRate(Node node, boolean random) throws IOException, InterruptedException {
    return Double.parseDouble(
        bench.run(Bench.peerOn(node, BaselineInserts.class, SECONDS, 100, random)));
  }

  private double historyRate(Node node, Path workload) throws IOException, InterruptedException {
    String json = load(node, workload, "1d", "0");
    return number(json, "writtenRows") / number(json, "elapsedSeconds");
  }

  private double liveRate(Node node, Path workload) throws IOException, InterruptedException {
    return number(load(node, workload, "0", SECONDS + "s"), "throughput");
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

  private static void row(String job, Samples rates, Samples baseline) {
    Bench.row(
        job,
        Math.round(rates.median()),
        rates.range("%.0f"),
        Bench.times(rates.median() / baseline.median()));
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
