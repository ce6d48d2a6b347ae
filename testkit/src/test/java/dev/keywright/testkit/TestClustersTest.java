package dev.keywright.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.DriverException;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import dev.keywright.sandbox.Node;
import dev.keywright.sandbox.Sandbox;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class TestClustersTest {
  @Test
  @Tag("fault")
  void should_form_a_cluster_on_one_address_and_survive_faults() throws Exception {
    Sandbox cluster =
        TestClusters.cassandra50().nodes(2).oneAddress().node(1, node -> node.rack("b")).start();
    Node second = cluster.node(1);
    try (cluster;
        CqlSession session = TestClusters.connect(cluster)) {
      assertThat(session.getMetadata().getNodes().values())
          .extracting(node -> node.getEndPoint().resolve(), node -> node.getRack())
          .containsExactlyInAnyOrder(
              tuple(cluster.node(0).contactPoint(), "rack1"), tuple(second.contactPoint(), "b"));
      String table = TestClusters.createKeyspace(session, 2) + ".t";
      session.execute("CREATE TABLE " + table + " (k int PRIMARY KEY)");
      session.execute(onAll("INSERT INTO " + table + " (k) VALUES (7)"));
      SimpleStatement read = onAll("SELECT k FROM " + table + " WHERE k = 7");

      second.pause();
      assertThatThrownBy(() -> session.execute(read.setTimeout(Duration.ofMillis(300))))
          .isInstanceOf(DriverException.class);
      second.resume();
      assertThat(session.execute(read).one().getInt(0)).isEqualTo(7);

      second.kill();
      assertThat(second.isRunning()).isFalse();
      cluster.restart(second);
      assertThat(session.execute(read).one().getInt(0)).isEqualTo(7);
    }
    assertThat(cluster.nodes()).noneMatch(Node::isRunning);
    assertThat(cluster.directory()).doesNotExist();
  }

  @Test
  void should_run_no_user_function_on_a_jdk_that_cannot_confine_it() throws Exception {
    try (Sandbox cluster =
            TestClusters.cassandra50()
                .java(Path.of(System.getProperty("java.home")))
                .everyNode(TestClusters::neverRestarted)
                .everyNode(node -> node.yaml("user_defined_functions_enabled", "true"))
                .start();
        CqlSession session = TestClusters.connect(cluster)) {
      String create =
          "CREATE FUNCTION %s.f (a int) CALLED ON NULL INPUT RETURNS int LANGUAGE java AS 'return a;'"
              .formatted(TestClusters.createKeyspace(session, 1));

      assertThatThrownBy(() -> session.execute(create)).hasStackTraceContaining("noPermissions");
    }
  }

  private static SimpleStatement onAll(String cql) {
    return SimpleStatement.newInstance(cql).setConsistencyLevel(ConsistencyLevel.ALL);
  }
}
