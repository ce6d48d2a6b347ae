package dev.keywright.loader.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keywright.core.measurement.Traffic;
import dev.keywright.core.progress.Progress;
import dev.keywright.loader.connection.Connection;
import dev.keywright.loader.connection.ConnectionSettings;
import dev.keywright.modeler.design.Designer;
import dev.keywright.modeler.reader.WorkloadReader;
import dev.keywright.modeler.run.HistoryResult;
import dev.keywright.modeler.run.LiveResult;
import dev.keywright.modeler.run.QueryResult;
import dev.keywright.sandbox.Partitioner;
import dev.keywright.sandbox.Sandbox;
import dev.keywright.testkit.TestClusters;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** Two nodes that keep keys in order. The last test loses one. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class LoadOnRingTest {
  private static Sandbox cluster;
  private static Connection connection;

  @BeforeAll
  static void start() throws InterruptedException {
    cluster =
        TestClusters.cassandra50()
            .nodes(2)
            .everyNode(TestClusters::neverRestarted)
            .partitioner(Partitioner.BYTE_ORDERED)
            .start();
    connection = Connection.open(ConnectionSettings.of(cluster.node(0).contactPoint()));
  }

  @AfterAll
  static void stop() {
    connection.close();
    cluster.close();
  }

  @Order(1)
  @Test
  void should_send_every_write_of_a_time_first_key_to_one_node()
      throws IOException, InterruptedException {
    var design = Designer.design(WorkloadReader.read(Path.of("../examples/time-first.yaml")));
    Load load = Loads.create(connection, design, 0, 50);

    LiveResult live = load.runTraffic(Duration.ofMillis(500), 0.5, Progress.SILENT);

    Traffic byTime = live.tables().get(design.table("events_by_minute").table().name());
    Traffic byDevice = live.tables().get(design.table("events_by_device").table().name());
    assertThat(byTime.writes()).isPositive();
    assertThat(byTime.nodes())
        .map(Traffic.OfNode::writes)
        .containsExactlyInAnyOrder(0L, byTime.writes());
    assertThat(byDevice.nodes()).allMatch(node -> node.writes() > 0);
  }

  @Tag("fault")
  @Order(2)
  @Test
  void should_tell_the_truth_when_a_node_is_paused_and_then_killed() throws InterruptedException {
    Load load = Loads.create(connection, Loads.chat("faults", 2, ""), 1, 2);

    cluster.node(1).pause();
    LiveResult live = load.runTraffic(Duration.ofMillis(300), 1, Progress.SILENT);
    cluster.node(1).kill();
    HistoryResult history = load.writeHistory(Progress.SILENT);

    assertThat(live.queries()).extracting(QueryResult::succeeded).containsOnly(0L);
    assertThat(live.queries()).allMatch(query -> query.timeouts() > 0);
    assertThat(history.stopped()).isNotBlank();
    assertThat(history.written()).isZero();
  }
}
