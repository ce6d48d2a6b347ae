package dev.keywright.loader.traffic;

import static dev.keywright.loader.traffic.Requests.find;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import dev.keywright.core.measurement.Certainty;
import dev.keywright.core.measurement.Coverage;
import dev.keywright.core.measurement.Sizes;
import dev.keywright.core.measurement.Traffic;
import dev.keywright.core.progress.Progress;
import dev.keywright.loader.connection.Connection;
import dev.keywright.loader.connection.ConnectionSettings;
import dev.keywright.loader.connection.JmxSettings;
import dev.keywright.loader.plugin.PluginSizes;
import dev.keywright.sandbox.Sandbox;
import dev.keywright.testkit.TestClusters;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.commons.rng.sampling.distribution.RejectionInversionZipfSampler;
import org.apache.commons.rng.simple.RandomSource;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** Three nodes with the plugin, at replication 2. {@code -Dkeywright.writes=N} sets the load. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ZipfTrafficTest {
  private static final int WRITES = Integer.getInteger("keywright.writes", 30_000);
  private static final Duration PLANNED = Duration.ofMinutes(5);

  private static Sandbox cluster;
  private static CqlSession session;
  private static Connection connection;

  @BeforeAll
  static void start() throws InterruptedException {
    cluster =
        TestClusters.cassandra50()
            .nodes(3)
            .everyNode(node -> node.plugin(TestClusters.pluginJar().orElseThrow()))
            .everyNode(node -> node.yaml("write_request_timeout", "12s"))
            .everyNode(TestClusters::neverRestarted)
            .start();
    session = TestClusters.connect(cluster);
    connection = Connection.open(ConnectionSettings.of(cluster.node(0).contactPoint()));
  }

  @AfterAll
  static void stop() {
    connection.close();
    session.close();
    cluster.close();
  }

  @Test
  @Order(1)
  void should_name_the_true_top_ten_and_count_each_request_and_partition_once() throws Exception {
    Requests requests = new Requests(session, TestClusters.createKeyspace(session, 2));
    var random = RandomSource.XO_SHI_RO_256_PP.create(7L);
    int[] keys = RejectionInversionZipfSampler.of(random, 1_000_000, 0.7).samples(WRITES).toArray();
    Map<Integer, Long> truth =
        Arrays.stream(keys).boxed().collect(Collectors.groupingBy(k -> k, Collectors.counting()));

    Traffic traffic;
    try (TrafficObserver observer = TrafficObserver.connect(connection, JmxSettings.DEFAULT);
        TrafficWindow window = observer.open(List.of(requests.table()), PLANNED)) {
      requests.write(WRITES, i -> keys[i]);
      requests.read(300, 1, ConsistencyLevel.ALL);
      traffic = window.finish(12).get(requests.table());
    }

    truth.entrySet().stream()
        .sorted(Map.Entry.<Integer, Long>comparingByValue().reversed())
        .limit(10)
        .forEach(key -> {
          Traffic.Partition found = find(traffic, key.getKey());
          assertThat(found.writes()).isCloseTo(key.getValue(), withinPercentage(2));
          assertThat(key.getValue()).isBetween(found.writes(), found.writes() + found.error());
        });
    assertThat(find(traffic, 1).reads()).isEqualTo(300);
    assertThat(traffic.certainty()).isEqualTo(Certainty.EXACT);
    assertThat(traffic.writes()).isEqualTo(WRITES);
    assertThat(traffic.reads()).isEqualTo(300);
    for (Traffic.OfNode node : traffic.nodes()) {
      long inItsRanges =
          traffic.ranges().stream()
              .filter(range -> range.replicas().contains(node.node()))
              .mapToLong(Traffic.OfRange::writes)
              .sum();
      assertThat(inItsRanges).isEqualTo(node.writes()).isEqualTo(ownWrites(node.node(), requests));
    }

    var keyspace = connection.catalog().keyspace(requests.table().keyspace()).orElseThrow();
    Sizes sizes =
        PluginSizes.of(connection)
            .measure(keyspace.tables().getFirst(), 2, Progress.SILENT)
            .orElseThrow();
    assertThat(sizes.partitions()).isEqualTo(truth.size());
    assertThat(sizes.largest()).map(p -> p.key().display()).containsExactly("1", "2");
    assertThat(sizes.nodes().stream().mapToLong(Sizes.OfNode::bytes).sum())
        .isEqualTo(2 * sizes.bytes());
  }

  @Test
  @Order(2)
  @Tag("fault")
  void should_count_timeouts_by_key_and_report_a_node_that_dies_as_a_gap() throws Exception {
    Requests requests = new Requests(session, TestClusters.createKeyspace(session, 3));
    String read = "SELECT * FROM %s WHERE k = 9".formatted(requests.table().dotted());
    Traffic traffic;
    try (TrafficObserver observer = TrafficObserver.connect(connection, JmxSettings.DEFAULT);
        TrafficWindow window = observer.open(List.of(requests.table()), PLANNED)) {
      requests.write(20, _ -> 9);
      cluster.node(0).nodetool("settimeout", "read", "300");
      cluster.node(2).pause();
      var timedOut =
          connection
              .session()
              .executeAsync(
                  SimpleStatement.newInstance(read)
                      .setNode(connection.node(cluster.node(0).address()))
                      .setConsistencyLevel(ConsistencyLevel.ALL));
      assertThat(timedOut).failsWithin(PLANNED);
      try (TrafficWindow duringPause = observer.open(List.of(requests.table()), PLANNED)) {
        assertThat(duringPause.finish(1).get(requests.table()).coverage().gaps())
            .map(Coverage.Gap::node)
            .containsExactly(cluster.node(2).address());
      }
      cluster.node(2).kill();
      traffic = window.finish(1).get(requests.table());
    }

    assertThat(find(traffic, 9).writes()).isEqualTo(20);
    assertThat(find(traffic, 9).latency().timeouts()).isEqualTo(1);
    assertThat(traffic.certainty()).isEqualTo(Certainty.BOUND);
    assertThat(traffic.coverage().gaps())
        .map(Coverage.Gap::node)
        .containsExactly(cluster.node(2).address());
  }

  private static long ownWrites(String node, Requests requests) {
    String cql =
        "SELECT count FROM system_views.local_write_latency WHERE keyspace_name = ? AND table_name = 't'";
    return connection
        .session()
        .execute(
            SimpleStatement.newInstance(cql, requests.table().keyspace())
                .setNode(connection.node(node)))
        .one()
        .getLong(0);
  }
}
