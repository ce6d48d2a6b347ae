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
  private static final int SECONDS = 10;
  private static final int TURNS_IN_A_RUN = 4;

  /** A saturated node on two cores takes this long to compile its write path. */
  private static final int WARM_UP_SECONDS = 120;

  void run() throws IOException, InterruptedException {
    try (Sandbox plain = bench.sandbox(false).start();
        Sandbox fitted = bench.sandbox(true).start()) {
      compare(plain.node(0), fitted.node(0));
    }
    bench
        .run(hook())
        .lines()
        .dropWhile(line -> !line.startsWith("Benchmark "))
        .forEach(System.out::println);
  }

  /** The nodes take short turns, so that a drift of the machine falls on both alike. */
  private void compare(Node plain, Node fitted) throws IOException, InterruptedException {
    rate(plain, WARM_UP_SECONDS);
    rate(fitted, WARM_UP_SECONDS);
    Samples without = Samples.NONE;
    Samples with = Samples.NONE;
    Samples ratios = Samples.NONE;
    for (int turn = 0; turn < TURNS_IN_A_RUN * bench.runs(); turn++) {
      double plainRate = rate(plain, SECONDS);
      double fittedRate = rate(fitted, SECONDS);
      without = without.and(plainRate);
      with = with.and(fittedRate);
      ratios = ratios.and(fittedRate / plainRate);
    }
    Samples percent = Samples.NONE;
    for (int run = 0; run < bench.runs(); run++) {
      percent = percent.and(100 * profiledShare(fitted));
    }
    Bench.heading("Figure", "Median", "Range");
    row("Inserts a second without the plugin", without, "%.0f");
    row("Inserts a second with it", with, "%.0f");
    row("Their ratio, turn by turn", ratios, "%.3f");
    row("Its share of the node's samples", percent, "%.2f%%");
  }

  private static void row(String figure, Samples samples, String format) {
    Bench.row(figure, String.format(Locale.ROOT, format, samples.median()), samples.range(format));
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
