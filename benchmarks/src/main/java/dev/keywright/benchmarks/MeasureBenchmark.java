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

  private record Entrant(String label, Job job) {}

  void files(List<Fixture> fixtures) throws Exception {
    run(fixtures, this::compareFiles);
  }

  void live(List<Fixture> fixtures) throws Exception {
    run(fixtures, this::compareLive);
  }

  void rekey(List<Fixture> fixtures) throws Exception {
    run(fixtures, this::timeRekey);
  }

  private void run(List<Fixture> fixtures, Race race) throws Exception {
    try (Sandbox sandbox = bench.sandbox(true).startIn(bench.work().resolve("sandbox"))) {
      for (Fixture fixture : fixtures) {
        fixture.fill(sandbox);
      }
      Bench.heading("Job", "Table", "Time", "Range", "Node's CPU", "Speed-up");
      for (Fixture fixture : fixtures) {
        race.run(sandbox.node(0), fixture);
      }
      sandbox.stop();
    }
  }

  /** Not through the sandbox's own tool runner, which gives up the optimising compiler. */
  private void compareFiles(Node node, Fixture fixture) throws Exception {
    Path folder = fixture.folder(node);
    String java = ProcessHandle.of(node.pid()).flatMap(its -> its.info().command()).orElseThrow();
    String options = "@" + node.dataDir().resolveSibling("conf/common.options");
    String tool = "org.apache.cassandra.tools.SSTablePartitions";
    var peer =
        new Job(
            List.of(java, options, tool, "-y", "--min-size", "100MiB", folder.toString()),
            Set.of(0));
    compare(
        node,
        fixture,
        List.of(
            new Entrant("`sstablepartitions -y`", peer),
            new Entrant(
                "`measure --sstables`",
                bench.keywright("measure", "--sstables", folder, "--format", "json"))));
  }

  private void compareLive(Node node, Fixture fixture) throws Exception {
    String table = fixture.table();
    compare(
        node,
        fixture,
        List.of(
            dsbulk == null
                ? new Entrant("Baseline scan", Bench.peerOn(node, BaselineScan.class, table))
                : new Entrant("`dsbulk count`", dsbulk(dsbulk, node, fixture)),
            new Entrant(
                "`measure`, plugin installed",
                bench.keywrightOn(node, "measure", table, "--format=json")),
            new Entrant(
                "`measure --rows-only`",
                bench.keywrightOn(node, "measure", table, "--format=json", "--rows-only")),
            new Entrant(
                "`measure --source scan`",
                bench.keywrightOn(node, "measure", table, "--format=json", "--source=scan"))));
  }

  private void timeRekey(Node node, Fixture fixture) throws Exception {
    Timing timing =
        bench.race(node, List.of(bench.keywrightOn(node, "rekey", fixture.table()))).getFirst();
    print("`rekey`", fixture, timing, "");
  }

  /** The first entrant is the peer. Its extra run fills the page cache and warms the node. */
  private void compare(Node node, Fixture fixture, List<Entrant> entrants) throws Exception {
    bench.run(entrants.getFirst().job());
    List<Timing> timings = bench.race(node, entrants.stream().map(Entrant::job).toList());
    print(entrants.getFirst().label(), fixture, timings.getFirst(), "");
    var count = Pattern.compile("\"partitions\" ?: ?" + fixture.partitions() + ",");
    for (int i = 1; i < entrants.size(); i++) {
      String label = entrants.get(i).label();
      Timing timing = timings.get(i);
      if (!count.matcher(timing.output()).find()) {
        throw new IllegalStateException(
            label + " did not find " + fixture.partitions() + " partitions");
      }
      print(label, fixture, timing, Bench.times(timings.getFirst().seconds() / timing.seconds()));
    }
  }

  private static void print(String label, Fixture fixture, Timing timing, String speedUp) {
    Bench.row(
        label,
        fixture.name(),
        Bench.seconds(timing.seconds()),
        timing.wall().range("%.2f"),
        Bench.seconds(timing.nodeCpu().median()),
        speedUp);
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
