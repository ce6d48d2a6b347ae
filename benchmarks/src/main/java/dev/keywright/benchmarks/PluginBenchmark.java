package dev.keywright.benchmarks;

import dev.keywright.benchmarks.Bench.Job;
import dev.keywright.sandbox.Node;
import dev.keywright.sandbox.Sandbox;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import jdk.jfr.consumer.RecordedFrame;
import jdk.jfr.consumer.RecordingFile;

/**
 * What the plugin costs a saturated node. Rates with and without it differ by less than two nodes
 * do, so a profile of the node gives its share as well, and JMH times its hook alone.
 */
record PluginBenchmark(Bench bench) {
  private static final int SECONDS = 20;

  /** A saturated node on two cores takes this long to compile its write path. */
  private static final int WARM_UP_SECONDS = 60;

  void run() throws IOException, InterruptedException {
    Samples without = Samples.NONE;
    Samples with = Samples.NONE;
    Samples percent = Samples.NONE;
    for (int run = 0; run < bench.runs(); run++) {
      try (Sandbox sandbox = bench.sandbox(false).start()) {
        without = without.and(warmRate(sandbox.node(0)));
      }
      try (Sandbox sandbox = bench.sandbox(true).start()) {
        with = with.and(warmRate(sandbox.node(0)));
        percent = percent.and(100 * profiledShare(sandbox.node(0)));
      }
    }
    Bench.heading("Figure", "Median", "Range");
    Bench.row(
        "Inserts a second without the plugin", Math.round(without.median()), without.range("%.0f"));
    Bench.row("Inserts a second with it", Math.round(with.median()), with.range("%.0f"));
    Bench.row(
        "Its share of the node's samples",
        String.format(Locale.ROOT, "%.2f%%", percent.median()),
        percent.range("%.2f"));
    bench
        .run(hook())
        .lines()
        .dropWhile(line -> !line.startsWith("Benchmark "))
        .forEach(System.out::println);
  }

  private double warmRate(Node node) throws IOException, InterruptedException {
    rate(node, WARM_UP_SECONDS);
    return rate(node, SECONDS);
  }

  /** Every row has its own key, the worst case for the sketch. */
  private double rate(Node node, int seconds) throws IOException, InterruptedException {
    return Double.parseDouble(
        bench.run(Bench.peerOn(node, BaselineInserts.class, seconds, Long.MAX_VALUE, false)));
  }

  /** Flight Recorder samples only running Java code, so this overstates the share of all CPU. */
  private double profiledShare(Node node) throws IOException, InterruptedException {
    Path file = bench.work().resolve("plugin.jfr");
    jcmd(
        node,
        "JFR.start",
        "name=share",
        "settings=none",
        "+jdk.ExecutionSample#enabled=true",
        "+jdk.ExecutionSample#period=5ms");
    rate(node, SECONDS);
    jcmd(node, "JFR.stop", "name=share", "filename=" + file);
    return RecordingFile.readAllEvents(file).stream()
        .mapToInt(sample ->
            sample.getStackTrace().getFrames().stream().anyMatch(PluginBenchmark::inPlugin) ? 1 : 0)
        .average()
        .orElseThrow();
  }

  private static boolean inPlugin(RecordedFrame frame) {
    return frame.getMethod().getType().getName().startsWith("dev.keywright.");
  }

  private void jcmd(Node node, String... command) throws IOException, InterruptedException {
    var words =
        new ArrayList<>(
            List.of(Bench.JAVA.resolveSibling("jcmd").toString(), Long.toString(node.pid())));
    words.addAll(List.of(command));
    bench.run(new Job(words, Set.of(0)));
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
}
