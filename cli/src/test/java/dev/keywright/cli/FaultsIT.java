package dev.keywright.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.BatchStatement;
import com.datastax.oss.driver.api.core.cql.BatchType;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import dev.keywright.sandbox.Sandbox;
import dev.keywright.testkit.TestClusters;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;

/**
 * The table in docs/faults.md, through the launcher. For each fault every job is started and frozen
 * midway; then the fault strikes, and all go on. The two nodes hold one replica of each row, so a
 * lost node is lost data, and the node that is lost is the one that the commands contacted.
 */
@Tag("fault")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class FaultsIT {
  private static final int ROWS = 6000;
  private static final int PARTITIONS = 200;

  /** No file may grow. Nothing else stops the history here, so it is short. */
  private static final String FULL_DISK = "echo earlier >result.json; ulimit -f 0; KEYS=2";

  private static final String WORKLOAD =
      """
      keyspace: unused
      cluster: {nodes: 2, replication: 1}
      entities:
        event:
          id: [k, at]
          columns: {k: int, at: timestamp, v: text}
          time: at
          volume: [{per: [k], keys: 1k, typical: 1k/day, largest: 2k/day}]
      queries:
        latest: {sql: 'SELECT * FROM event WHERE k = ? LIMIT 1', rate: 40/s, table: t}
      """;

  private enum Fault {
    INTERRUPT,
    FULL_DISK,
    DROP,
    PAUSE,
    KILL
  }

  /**
   * A command, the line after which it is struck, and its exit codes in the order of the faults.
   */
  private enum Job {
    HISTORY("load ../w.yaml --history 1d --keys ${KEYS-500} --duration 0", "Writing", "4 2 4 4 4"),
    LIVE("load ../w.yaml --history 0 --keys 40 --duration 2s", "Live", "4 2 4 1|4 1|4"),
    SCAN("measure data.t --source scan --parallel 1", "Scanning", "4 2 3 4 4"),
    // The nodes size a small table so fast that they may be done before the fault.
    PLUGIN("measure data.t --source plugin", "Sizing", "4|0 2 3|0 3|0 3|0"),
    TRAFFIC("measure data.t --source none --traffic 2s", "Counting", "4 2 4 4 4"),
    WATCH("watch data.t --interval 1s --count 3", "Counted", "0 2 3 4 4"),
    TRIAL("rekey data.t --parallel 1", "Trying", "130 2 3 4 4"),
    COPY("rekey data.t --salt 2 --copy-to twin --rate 2k", "Copying", "4 2 3 3|4 3|4");

    final String command;
    final String line;
    final String codes;

    Job(String command, String line, String codes) {
      this.command = command;
      this.line = line;
      this.codes = codes;
    }
  }

  @TempDir static Path work;
  private static Sandbox cluster;
  private static CqlSession session;

  @BeforeAll
  static void start() throws Exception {
    Files.writeString(work.resolve("w.yaml"), WORKLOAD);
    Path plugin = Path.of(System.getProperty("keywright.home"), "plugin/keywright-plugin.jar");
    // The first run prepares the launcher's class archive.
    try (var version = new Launched(work, "", "--version").unhindered()) {
      cluster =
          TestClusters.cassandra50()
              .nodes(2)
              .everyNode(TestClusters::neverRestarted)
              .everyNode(node -> node.plugin(plugin))
              .start();
      assertThat(version.awaitExit()).isZero();
    }
    session = TestClusters.sessionBuilder(cluster.node(1).contactPoint()).build();
    session.execute(
        "CREATE KEYSPACE data WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}");
    fill();
  }

  @AfterAll
  static void stop() {
    cluster.close();
    session.close();
  }

  @Order(1)
  @Test
  void should_resume_a_copy_that_was_killed() throws Exception {
    Path folder = work.resolve("killed");
    try (Launched copy =
        launch(Job.COPY, folder, "").freezeAt("Copying", () -> isMidway(Job.COPY))) {
      copy.awaitFrozen();
      copy.signal("KILL");
      assertThat(copy.awaitExit()).isEqualTo(137);
    }
    assertThat(folder.resolve("result.json")).doesNotExist();
    assertCopyResumes(folder);
  }

  @Order(2)
  @TestFactory
  Stream<DynamicTest> should_end_with_a_true_result_or_none() {
    return Stream.of(Fault.values())
        .map(fault ->
            dynamicTest(
                fault.name(),
                () -> assertTimeoutPreemptively(Duration.ofMinutes(5), () -> runAllInto(fault))));
  }

  private static void runAllInto(Fault fault) throws Exception {
    Map<Job, Launched> running = new EnumMap<>(Job.class);
    session.execute("DROP TABLE IF EXISTS data.twin");
    try {
      for (Job job : Job.values()) {
        Path folder = folder(fault, job);
        running.put(
            job,
            fault == Fault.FULL_DISK
                ? launch(job, folder, FULL_DISK).unhindered()
                : launch(job, folder, "").freezeAt(job.line, () -> isMidway(job)));
      }
      if (fault != Fault.FULL_DISK) {
        strike(fault, List.copyOf(running.values()));
      }
      Map<Job, Integer> codes = new EnumMap<>(Job.class);
      for (Job job : Job.values()) {
        codes.put(job, running.get(job).awaitExit());
      }
      mend(fault);
      assertThat(Job.values())
          .allSatisfy(job -> check(fault, job, codes.get(job), running.get(job).err()));
    } finally {
      running.values().forEach(Launched::close);
    }
  }

  private static void strike(Fault fault, List<Launched> running) throws Exception {
    for (Launched command : running) {
      command.awaitFrozen();
    }

    switch (fault) {
      case KILL -> cluster.node(0).kill();
      case PAUSE -> cluster.node(0).pause();
      case DROP ->
          Stream.of("data", keyspace(Job.HISTORY), keyspace(Job.LIVE))
              .forEach(keyspace -> session.execute("DROP TABLE " + keyspace + ".t"));
      default -> {
        for (Launched command : running) {
          // The JVM treats it as Ctrl-C's INT, which a build in the background would ignore.
          command.signal("TERM");
        }
      }
    }
    for (Launched command : running) {
      command.signal("CONT");
    }
  }

  private static void mend(Fault fault) throws Exception {
    if (fault == Fault.DROP) {
      fill();
    } else if (fault == Fault.PAUSE) {
      cluster.node(0).resume();
      awaitBothNodes();
    }
  }

  /** Each node must again coordinate a read of the whole ring. */
  private static void awaitBothNodes() throws InterruptedException {
    for (var node : session.getMetadata().getNodes().values()) {
      var read = SimpleStatement.newInstance("SELECT count(*) FROM data.t").setNode(node);
      while (session.executeAsync(read).handle((_, e) -> e != null).toCompletableFuture().join()) {
        Thread.sleep(100);
      }
    }
  }

  private static void check(Fault fault, Job job, int code, String err) throws Exception {
    Path folder = folder(fault, job);
    Path result = folder.resolve("result.json");
    assertThat(Integer.toString(code))
        .as(err)
        .matches(job.codes.split(" ", -1)[List.of(Fault.values()).indexOf(fault)]);
    assertThat(err).doesNotContain("Exception", "\tat ", "a bug");
    assertThat(folder).isDirectoryNotContaining("glob:**.tmp");
    if (fault == Fault.FULL_DISK) {
      assertThat(err).contains("keywright: cannot write");
      assertThat(result).hasContent("earlier");
    } else if (job == Job.WATCH) {
      assertThat(folder.resolve("out")).content().contains(" total ").endsWith("\n");
    } else if (code == ExitCode.CLUSTER_FAILED || code == ExitCode.INTERRUPTED) {
      assertThat(err).contains("keywright: ");
      assertThat(result).doesNotExist();
    } else {
      checkResult(fault, job, code, new ObjectMapper().readTree(result.toFile()));
    }
  }

  private static void checkResult(Fault fault, Job job, int code, JsonNode json) throws Exception {
    switch (job) {
      case HISTORY -> {
        long written = json.at("/history/writtenRows").asLong();
        assertThat(written).isLessThan(json.at("/history/plannedRows").asLong());
        assertThat(json.at("/tables/0/rows").isNull()).isTrue();
        if (fault == Fault.INTERRUPT) {
          assertThat(count(keyspace(job) + ".t")).isGreaterThanOrEqualTo(written);
        }
      }
      case LIVE ->
          assertThat(json.get("stopped").isString() || json.toString().contains("failed-requests"))
              .isTrue();
      case SCAN, PLUGIN -> {
        long partitions = json.at("/tables/0/partitions").asLong();
        assertThat(partitions).isLessThanOrEqualTo(PARTITIONS);
        assertThat(partitions == PARTITIONS).isEqualTo(code == ExitCode.FINE);
        assertThat(gaps(json).isEmpty()).isEqualTo(code == ExitCode.FINE);
      }
      case COPY -> assertThat(json.at("/copy/verified").asBoolean(true)).isFalse();
      case TRIAL ->
          assertThat(json.get("candidates").findValues("recommended"))
              .isNotEmpty()
              .noneMatch(JsonNode::asBoolean);
      default -> assertThat(gaps(json)).isNotEmpty();
    }
  }

  private static void assertCopyResumes(Path folder) throws Exception {
    try (Launched copy = launch(Job.COPY, folder, "").unhindered()) {
      assertThat(copy.awaitExit()).as(copy.err()).isZero();
    }
    JsonNode copy = new ObjectMapper().readTree(folder.resolve("result.json").toFile()).get("copy");
    assertThat(copy.get("verified").asBoolean()).isTrue();

    assertThat(copy.get("rowsWritten").asInt()).isBetween(1, ROWS - 1);
    assertThat(count("data.twin")).isEqualTo(ROWS);
  }

  private static List<JsonNode> gaps(JsonNode json) {
    return json.findValues("gaps").stream().flatMap(JsonNode::valueStream).toList();
  }

  private static Launched launch(Job job, Path folder, String first) throws IOException {
    String arguments =
        "%s --host %s:%s".formatted(job.command, cluster.node(0).address(), cluster.node(0).port())
            + (job.command.startsWith("load") ? " --keyspace " + keyspace(job) : "")
            + (job == Job.WATCH ? "" : " --output result.json");
    return new Launched(folder, first, arguments);
  }

  private static boolean isMidway(Job job) {
    return switch (job) {
      case HISTORY -> count(keyspace(job) + ".t") > 1000;
      case COPY -> count("data.twin") > ROWS / 3;
      default -> true;
    };
  }

  private static Path folder(Fault fault, Job job) {
    return work.resolve(fault + "-" + job);
  }

  private static String keyspace(Job job) {
    return job.name().toLowerCase(Locale.ROOT);
  }

  private static long count(String table) {
    return session.execute("SELECT count(*) FROM " + table).one().getLong(0);
  }

  private static void fill() {
    session.execute("CREATE TABLE data.t (k int, c int, v text, PRIMARY KEY (k, c))");
    PreparedStatement insert = session.prepare("INSERT INTO data.t (k, c, v) VALUES (?, ?, 'v')");
    for (int k = 0; k < PARTITIONS; k++) {
      var batch = BatchStatement.builder(BatchType.UNLOGGED);
      for (int c = 0; c < ROWS / PARTITIONS; c++) {
        batch.addStatement(insert.bind(k, c));
      }
      session.execute(batch.build());
    }
  }
}
