package dev.keywright.benchmarks;

import dev.keywright.benchmarks.Bench.Job;
import dev.keywright.benchmarks.Bench.Timing;
import dev.keywright.sandbox.Node;
import dev.keywright.sandbox.Sandbox;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Each way of sizing a table beside its peer, on one compacted node. */
record MeasureBenchmark(Bench bench, @Nullable Path dsbulk) {
  /** One comparison on one table. */
  private interface Race {
    void run(Node node, Fixture fixture) throws Exception;
  }

  void files(List<Fixture> fixtures) throws Exception {
    run(fixtures, this::compareFiles);
  }

  void live(List<Fixture> fixtures) throws Exception {
    run(fixtures, this::compareLive);
  }

  private void run(List<Fixture> fixtures, Race race) throws Exception {
    try (Sandbox sandbox = bench.sandbox(true).startIn(bench.work().resolve("sandbox"))) {
      for (Fixture fixture : fixtures) {
        fixture.fill(sandbox);
      }
      Bench.heading("Job", "Table", "Keywright", "Peer", "Peer's time", "Speed-up");
      for (Fixture fixture : fixtures) {
        race.run(sandbox.node(0), fixture);
      }
      sandbox.stop();
    }
  }

  /** Not through the sandbox's own tool runner, which gives up the optimising compiler. */
  private void compareFiles(Node node, Fixture fixture) throws Exception {
    Path folder = fixture.folder(node);
    String options = "@" + node.dataDir().resolveSibling("conf/common.options");
    String tool = "org.apache.cassandra.tools.SSTablePartitions";
    var peer =
        new Job(
            List.of(
                Bench.JAVA.toString(),
                options,
                tool,
                "-y",
                "--min-size",
                "100MiB",
                folder.toString()),
            Set.of(0));
    bench.run(peer); // Fills the page cache for both sides.
    Timing files = bench.time(peer);
    row(
        "`measure --sstables`",
        fixture,
        bench.keywright("measure", "--sstables", folder, "--format", "json"),
        "`sstablepartitions -y`",
        files);
  }

  private void compareLive(Node node, Fixture fixture) throws Exception {
    Job count =
        dsbulk == null
            ? Bench.peerOn(node, BaselineScan.class, fixture.table())
            : dsbulk(dsbulk, node, fixture);
    bench.run(count); // Warms the node up for both sides.
    Timing peer = bench.time(count);
    String name = dsbulk == null ? "baseline scan" : "`dsbulk count`";
    row(
        "`measure`, plugin installed",
        fixture,
        bench.keywrightOn(node, "measure", fixture.table(), "--format", "json"),
        name,
        peer);
    row(
        "`measure --rows-only`",
        fixture,
        bench.keywrightOn(node, "measure", fixture.table(), "--rows-only", "--format", "json"),
        name,
        peer);
    row(
        "`measure --source scan`",
        fixture,
        bench.keywrightOn(node, "measure", fixture.table(), "--source", "scan", "--format", "json"),
        name,
        peer);
    Timing rekey = bench.time(bench.keywrightOn(node, "rekey", fixture.table()));
    print("`rekey`", fixture, rekey, name, peer);
  }

  private void row(String label, Fixture fixture, Job job, String peerName, Timing peer)
      throws Exception {
    Timing timing = bench.time(job);
    if (!Pattern.compile("\"partitions\" ?: ?" + fixture.partitions() + ",")
        .matcher(timing.output())
        .find()) {
      throw new IllegalStateException(
          label + " did not find " + fixture.partitions() + " partitions");
    }
    print(label, fixture, timing, peerName, peer);
  }

  private static void print(
      String label, Fixture fixture, Timing timing, String peerName, Timing peer) {
    Bench.row(
        label,
        fixture.name(),
        Bench.seconds(timing),
        peerName,
        Bench.seconds(peer),
        Bench.times(peer.seconds() / timing.seconds()));
  }

  private Job dsbulk(Path launcher, Node node, Fixture fixture) {
    return new Job(
        List.of(
            launcher.toString(),
            "count",
            "-h",
            node.address(),
            "-port",
            Integer.toString(node.port()),
            "-k",
            Fixture.KEYSPACE,
            "-t",
            fixture.name(),
            "-stats",
            "partitions,ranges",
            "-logDir",
            bench.work().resolve("dsbulk").toString()),
        Set.of(0));
  }
}
