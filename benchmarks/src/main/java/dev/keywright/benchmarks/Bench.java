package dev.keywright.benchmarks;

import dev.keywright.sandbox.Node;
import dev.keywright.sandbox.Sandbox;
import dev.keywright.sandbox.SandboxBuilder;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs commands as whole processes and prints each comparison as a row of a Markdown table.
 *
 * @param work a folder for generated inputs and the sandbox, kept from run to run
 * @param runs how many times each command is timed; the median counts
 */
record Bench(Path checkout, Path work, int runs) {
  static final Path JAVA = Path.of(System.getProperty("java.home"), "bin", "java");

  /** The seconds that a command took and that the node spent on it, and what it last printed. */
  record Timing(Samples wall, Samples nodeCpu, String output) {
    static final Timing NONE = new Timing(Samples.NONE, Samples.NONE, "");

    double seconds() {
      return wall.median();
    }
  }

  /** A program to time, and the exit codes that mean it did its job. */
  record Job(List<String> command, Set<Integer> goodCodes) {}

  Path home() {
    return checkout.resolve("cli/target/keywright");
  }

  /** One node, with the plugin or without. */
  SandboxBuilder sandbox(boolean plugin) {
    return Sandbox.builder(home().resolve("cassandra"))
        .everyNode(node -> {
          node.jvmOptions("-Xms4g", "-Xmx4g")
              .yaml("unlogged_batch_across_partitions_warn_threshold", "1000")
              .yaml("batch_size_warn_threshold", "40KiB")
              .yaml("write_request_timeout", "60s")
              .yaml("compaction_throughput", "0MiB/s");
          if (plugin) {
            node.plugin(home().resolve("plugin/keywright-plugin.jar"));
          }
        });
  }

  Job keywright(Object... args) {
    return new Job(words(List.of("sh", home().resolve("bin/keywright")), args), Set.of(0, 1));
  }

  Job keywrightOn(Node node, Object... args) {
    Job job = keywright(args);
    return new Job(
        words(job.command(), "--host", node.address(), "--port", node.port()), job.goodCodes());
  }

  /** A main class of this module, given the node's host and port and then these arguments. */
  static Job peerOn(Node node, Class<?> main, Object... args) {
    return new Job(
        words(
            List.of(
                JAVA,
                "-cp",
                System.getProperty("java.class.path"),
                main.getName(),
                node.address(),
                node.port()),
            args),
        Set.of(0));
  }

  /** Times jobs in turn, round after round, so that a drift of the machine falls on all alike. */
  List<Timing> race(@Nullable Node node, List<Job> jobs) throws IOException, InterruptedException {
    List<Timing> timings = new ArrayList<>(Collections.nCopies(jobs.size(), Timing.NONE));
    for (int round = 0; round < runs; round++) {
      for (int i = 0; i < jobs.size(); i++) {
        double cpu = cpuSeconds(node);
        long start = System.nanoTime();
        String output = run(jobs.get(i));
        Samples wall = timings.get(i).wall().and((System.nanoTime() - start) / 1e9);
        timings.set(
            i, new Timing(wall, timings.get(i).nodeCpu().and(cpuSeconds(node) - cpu), output));
      }
    }
    return timings;
  }

  /** Runs a job once and returns its stdout. Keywright gets a heap of 256 MB. */
  String run(Job job) throws IOException, InterruptedException {
    Path errors = work.resolve("stderr");
    var builder = new ProcessBuilder(job.command()).redirectError(errors.toFile());
    builder.environment().put("KEYWRIGHT_OPTS", "-Xmx256m");
    Process process = builder.start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    if (!job.goodCodes().contains(process.waitFor())) {
      throw new IllegalStateException(
          job.command() + " exited " + process.exitValue() + ": " + Files.readString(errors));
    }
    return output;
  }

  static void heading(String... columns) {
    System.out.println();
    row((Object[]) columns);
    System.out.println("|---".repeat(columns.length) + "|");
  }

  static void row(Object... cells) {
    System.out.println(
        Arrays.stream(cells).map(String::valueOf).collect(Collectors.joining(" | ", "| ", " |")));
  }

  static String seconds(double seconds) {
    return String.format(Locale.ROOT, "%.2f s", seconds);
  }

  static String times(double ratio) {
    return String.format(Locale.ROOT, "%.2f×", ratio);
  }

  private static double cpuSeconds(@Nullable Node node) {
    return node == null
        ? 0
        : ProcessHandle.of(node.pid())
                .flatMap(process -> process.info().totalCpuDuration())
                .orElseThrow()
                .toNanos()
            / 1e9;
  }

  private static List<String> words(List<?> first, Object... rest) {
    return Stream.concat(first.stream(), Arrays.stream(rest)).map(String::valueOf).toList();
  }
}
