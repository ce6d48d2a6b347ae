package dev.keywright.loader.traffic;

import static dev.keywright.loader.traffic.Requests.find;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.datastax.oss.driver.api.core.CqlSession;
import dev.keywright.core.measurement.Certainty;
import dev.keywright.core.measurement.Coverage;
import dev.keywright.core.measurement.Traffic;
import dev.keywright.core.progress.Progress;
import dev.keywright.loader.connection.Connection;
import dev.keywright.loader.connection.ConnectionSettings;
import dev.keywright.loader.connection.JmxSettings;
import dev.keywright.loader.plugin.PluginNode;
import dev.keywright.loader.plugin.PluginSizes;
import dev.keywright.sandbox.Sandbox;
import dev.keywright.testkit.TestClusters;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One node with the plugin, and one whose plugin is off because it claims an unknown version. */
class MixedClusterTest {
  private static final Duration PLANNED = Duration.ofSeconds(60);

  private static Sandbox cluster;
  private static CqlSession session;
  private static Connection connection;
  private static String without;

  @BeforeAll
  static void start(@TempDir Path overlay) throws Exception {
    Path config = Files.createDirectories(overlay.resolve("org/apache/cassandra/config"));
    Files.writeString(config.resolve("version.properties"), "CassandraVersion=5.9.0");
    Path jar = TestClusters.pluginJar().orElseThrow();
    cluster =
        TestClusters.cassandra50()
            .nodes(2)
            .everyNode(TestClusters::neverRestarted)
            .everyNode(node -> node.plugin(jar))
            .node(1, node -> node.jvmOptions("-Xbootclasspath/a:" + overlay))
            .start();
    session = TestClusters.connect(cluster);
    connection = Connection.open(ConnectionSettings.of(cluster.node(0).contactPoint()));
    without = cluster.node(1).address();
  }

  @AfterAll
  static void stop() {
    connection.close();
    session.close();
    cluster.close();
  }

  @Test
  void should_say_plainly_that_a_version_is_unsupported() throws Exception {
    var status = new PluginNode(connection, without).select("state FROM keywright.status");

    assertThat(status.getFirst().getString(0))
        .isEqualTo("off: it supports Cassandra 4.1, 5.0, 6.0, and this is 5.9.0");
    assertThat(cluster.node(1).logFile()).content().contains("The Keywright plugin is off");
  }

  @Test
  void should_sample_over_jmx_where_there_is_no_plugin_and_count_client_requests()
      throws Exception {
    for (int replication = 1; replication <= 2; replication++) {
      Requests requests = new Requests(session, TestClusters.createKeyspace(session, replication));
      Traffic traffic = observe(requests, JmxSettings.DEFAULT);

      assertThat(traffic.basis()).contains("plugin on 1 node", "JMX on 1 node");
      assertThat(traffic.coverage()).isEqualTo(Coverage.COMPLETE);
      assertThat(traffic.certainty()).isEqualTo(Certainty.ESTIMATE);
      assertThat(traffic.writes()).isEqualTo(400);
      assertThat(traffic.reads()).isEqualTo(400);
      assertThat(traffic.hottest())
          .hasSize(8)
          .allSatisfy(key -> assertThat(List.of(key.writes(), key.reads())).containsOnly(50L));
      assertThat(traffic.nodes().stream().mapToLong(Traffic.OfNode::writes).sum())
          .isEqualTo(400L * replication);
    }
  }

  @Test
  void should_give_totals_and_name_the_gap_where_jmx_is_not_to_be_had() throws Exception {
    Requests requests = new Requests(session, TestClusters.createKeyspace(session, 2));
    String otherNode = cluster.node(0).address() + ":" + cluster.node(0).jmxPort();
    Traffic traffic =
        observe(requests, new JmxSettings(null, null, null, Map.of(without, otherNode)));

    assertThat(traffic.nodes()).map(Traffic.OfNode::writes).containsExactly(400L, 400L);
    assertThat(find(traffic, 3).writes()).isEqualTo(50);
    assertThat(find(traffic, 3).reads()).isCloseTo(50, within(find(traffic, 3).error()));
    assertThat(traffic.coverage().gaps())
        .singleElement()
        .satisfies(gap -> assertThat(gap.reason()).contains("belongs to another node"));
  }

  @Test
  void should_leave_anothers_sampler_alone_and_release_its_own() throws Exception {
    Requests requests = new Requests(session, TestClusters.createKeyspace(session, 2));
    try (TrafficObserver first = TrafficObserver.connect(connection, JmxSettings.DEFAULT)) {
      first.open(List.of(requests.table()), PLANNED).close();
      try (TrafficWindow window = first.open(List.of(requests.table()), PLANNED)) {
        assertThat(observe(requests, JmxSettings.DEFAULT).basis()).contains("already sampling");

        Traffic undisturbed = window.finish(8).get(requests.table());
        assertThat(undisturbed.basis()).contains("JMX on 1 node");
        assertThat(find(undisturbed, 3).reads()).isEqualTo(50);
      }
    }
  }

  @Test
  void should_size_with_the_plugin_only_if_it_reaches_every_range() throws Exception {
    for (int replication = 1; replication <= 2; replication++) {
      String keyspace = TestClusters.createKeyspace(session, replication);
      new Requests(session, keyspace).write(100, i -> i);
      var table = connection.catalog().keyspace(keyspace).orElseThrow().tables().getFirst();

      var sizes = PluginSizes.of(connection).measure(table, 1, Progress.SILENT);

      assertThat(sizes.map(found -> found.partitions()).orElse(null))
          .isEqualTo(replication == 2 ? Long.valueOf(100) : null);
    }
  }

  /** Fifty writes, and fifty reads from all replicas, for each of eight keys. */
  private static Traffic observe(Requests requests, JmxSettings jmx) throws InterruptedException {
    try (TrafficObserver observer = TrafficObserver.connect(connection, jmx);
        TrafficWindow window = observer.open(List.of(requests.table()), PLANNED)) {
      requests.write(400, i -> i % 8);
      for (int key = 0; key < 8; key++) {
        requests.read(50, key, ConsistencyLevel.ALL);
      }
      return window.finish(10).get(requests.table());
    }
  }
}
