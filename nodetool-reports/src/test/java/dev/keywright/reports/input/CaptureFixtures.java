package dev.keywright.reports.input;

import static org.assertj.core.api.Assertions.assertThat;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import dev.keywright.sandbox.Node;
import dev.keywright.sandbox.Sandbox;
import dev.keywright.testkit.TestClusters;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Rewrites the fixtures under {@code src/test/resources/nodetool} from real nodes. It runs only
 * when named, with {@code -Dtest=CaptureFixtures}.
 *
 * <p>{@code shop.events} has one partition of 110 MiB among 200 small ones, {@code shop.likes} one
 * key that takes four writes in five, and {@code shop.jobs} a partition of 6,000 tombstones. The
 * keyspace has two replicas. {@code truth.txt} holds the tokens and replicas that Cassandra gave.
 */
class CaptureFixtures {
  private static final String SAMPLE_MILLIS = "3000";

  @Test
  void should_capture_cassandra_50() throws Exception {
    try (Sandbox cluster =
        TestClusters.cassandra50()
            .nodes(3)
            .tokensPerNode(4)
            .everyNode(node ->
                node.yaml("partition_size_warn_threshold", "100MiB")
                    .yaml("partition_tombstones_warn_threshold", "1000"))
            .start()) {
      Path folder = Path.of("src/test/resources/nodetool/5.0");
      Node holder = capture(cluster, folder);
      try (Stream<Path> tables = Files.list(holder.dataDir().resolve("shop"))) {
        Path events =
            tables
                .filter(table -> table.getFileName().toString().startsWith("events-"))
                .findAny()
                .orElseThrow();
        save(
            cluster,
            folder.resolve("forms/sstablepartitions.csv"),
            holder.tool("SSTablePartitions", "--csv", "--min-size", "20KiB", events.toString()));
      }
    }
  }

  @Test
  void should_capture_cassandra_41() throws Exception {
    try (Sandbox cluster = TestClusters.cassandra41().nodes(2).tokensPerNode(4).start()) {
      capture(cluster, Path.of("src/test/resources/nodetool/4.1"));
    }
  }

  /** Returns a node that holds the oversized partition. */
  private static Node capture(Sandbox cluster, Path folder) throws Exception {
    try (CqlSession session = TestClusters.connect(cluster)) {
      fill(session);
      cluster.flush("shop");
      cluster.compact("shop", "events");
      session.execute("SELECT * FROM shop.jobs WHERE queue = 'mail'");
      Node first = cluster.node(0);
      first.nodetool("repair", "--full", "shop");
      String large = first.nodetool("getendpoints", "shop", "events", "acme corp\\: eu:7").strip();
      String hot = first.nodetool("getendpoints", "shop", "likes", "42").strip();
      Node holder =
          cluster.nodes().stream()
              .filter(node -> large.contains(node.address()))
              .findFirst()
              .orElseThrow();
      Path bundle = folder.resolve("bundle");
      sample(cluster, session, bundle);
      for (Node node : cluster.nodes()) {
        Path own = bundle.resolve("nodes/" + node.address());
        save(cluster, own.resolve("nodetool/tablestats"), node.nodetool("tablestats", "shop"));
        save(
            cluster,
            own.resolve("logs/system.log"),
            Files.readAllLines(node.logFile()).stream()
                .filter(line ->
                    line.matches(
                        ".*(large partition|Guardrail partition|tombstone(s to| cells)|Cassandra version).*"))
                .collect(Collectors.joining("\n", "", "\n")));
      }
      Path own = bundle.resolve("nodes/" + holder.address() + "/nodetool");
      save(cluster, own.resolve("status"), holder.nodetool("status", "shop"));
      save(cluster, own.resolve("ring"), holder.nodetool("ring"));
      save(
          cluster,
          own.resolve("tablehistograms"),
          holder.nodetool("tablehistograms", "shop", "events"));
      save(
          cluster,
          bundle.resolve("schema.cql"),
          session.execute("DESCRIBE KEYSPACE shop").all().stream()
              .map(row -> row.getString("create_statement"))
              .collect(Collectors.joining("\n\n", "", "\n")));
      Path forms = folder.resolve("forms");
      save(cluster, forms.resolve("describering"), holder.nodetool("describering", "shop"));
      save(cluster, forms.resolve("tablestats-human"), holder.nodetool("tablestats", "-H", "shop"));
      save(
          cluster,
          forms.resolve("tablestats.json"),
          holder.nodetool("tablestats", "-F", "json", "shop"));
      save(
          cluster,
          forms.resolve("tablestats.yaml"),
          holder.nodetool("tablestats", "-F", "yaml", "shop"));
      save(
          cluster,
          folder.resolve("truth.txt"),
          "large.token=%d%nlarge.replicas=%s%nhot.token=%d%nhot.replicas=%s%n"
              .formatted(
                  session
                      .execute(
                          "SELECT token(tenant, shard) FROM shop.events WHERE tenant = 'acme corp: eu' AND shard = 7 LIMIT 1")
                      .one()
                      .getLong(0),
                  large.replace('\n', ' '),
                  session
                      .execute("SELECT token(post) FROM shop.likes WHERE post = 42 LIMIT 1")
                      .one()
                      .getLong(0),
                  hot.replace('\n', ' ')));
      return holder;
    }
  }

  private static void fill(CqlSession session) {
    session.execute(
        "CREATE KEYSPACE shop WITH replication = {'class': 'NetworkTopologyStrategy', 'datacenter1': 2}");
    session.execute(
        "CREATE TABLE shop.events (tenant text, shard int, at timestamp, body blob, PRIMARY KEY ((tenant, shard), at))");
    session.execute("CREATE TABLE shop.likes (post bigint, fan int, PRIMARY KEY (post, fan))");
    session.execute("CREATE TABLE shop.jobs (queue text, id int, PRIMARY KEY (queue, id))");
    PreparedStatement event =
        session.prepare("INSERT INTO shop.events (tenant, shard, at, body) VALUES (?, ?, ?, ?)");
    for (int i = 0; i < 440; i++) {
      session.execute(
          event.bind(
              "acme corp: eu",
              7,
              Instant.ofEpochSecond(3600L * i),
              ByteBuffer.allocate(256 << 10)));
    }
    for (int i = 0; i < 200; i++) {
      session.execute(event.bind("tenant" + i, 0, Instant.EPOCH, ByteBuffer.allocate(105 * i)));
    }
    for (int batch = 0; batch < 60; batch++) {
      session.execute(
          IntStream.range(100 * batch, 100 * batch + 100)
              .mapToObj(id -> "DELETE FROM shop.jobs WHERE queue = 'mail' AND id = " + id + ";")
              .collect(Collectors.joining(" ", "BEGIN UNLOGGED BATCH ", " APPLY BATCH")));
    }
  }

  private static void sample(Sandbox cluster, CqlSession session, Path bundle) throws Exception {
    PreparedStatement like = session.prepare("INSERT INTO shop.likes (post, fan) VALUES (?, ?)");
    PreparedStatement read = session.prepare("SELECT * FROM shop.likes WHERE post = ? LIMIT 1");
    CompletableFuture<?> samples =
        CompletableFuture.allOf(
            cluster.nodes().stream()
                .map(node ->
                    CompletableFuture.runAsync(
                        () -> sample(cluster, node, bundle), task -> new Thread(task).start()))
                .toArray(CompletableFuture[]::new));
    var inFlight = new Semaphore(128);
    Instant deadline = Instant.now().plusSeconds(60);
    for (int i = 0; !samples.isDone() && i < 500_000 && Instant.now().isBefore(deadline); i++) {
      inFlight.acquire();
      long post = i % 5 == 0 ? 100 + i % 499 : 42;
      var _ =
          session
              .executeAsync(i % 101 == 0 ? read.bind(post) : like.bind(post, i % 1000))
              .whenComplete((_, _) -> inFlight.release());
    }
    samples.get();
    inFlight.acquire(128);
  }

  private static void sample(Sandbox cluster, Node node, Path bundle) {
    try {
      save(
          cluster,
          bundle.resolve("nodes/" + node.address() + "/nodetool/toppartitions"),
          node.nodetool("toppartitions", "shop", "likes", SAMPLE_MILLIS));
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  private static void save(Sandbox cluster, Path file, String text) throws IOException {
    assertThat(text).isNotEmpty();
    for (Node node : cluster.nodes()) {
      text = text.replace(node.dataDir().toString(), "/var/lib/cassandra/data");
    }
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
  }
}
