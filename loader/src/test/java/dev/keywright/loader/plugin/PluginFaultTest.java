package dev.keywright.loader.plugin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.datastax.oss.driver.api.core.CqlSession;
import dev.keywright.loader.connection.Connection;
import dev.keywright.loader.connection.ConnectionSettings;
import dev.keywright.loader.connection.JmxSettings;
import dev.keywright.loader.traffic.Requests;
import dev.keywright.loader.traffic.TrafficObserver;
import dev.keywright.loader.traffic.TrafficWindow;
import dev.keywright.sandbox.Sandbox;
import dev.keywright.testkit.TestClusters;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("fault")
class PluginFaultTest {
  @Test
  void should_keep_serving_when_counting_fails_on_every_request(@TempDir Path folder)
      throws Exception {
    Path jar = Files.copy(TestClusters.pluginJar().orElseThrow(), folder.resolve("broken.jar"));
    try (FileSystem contents = FileSystems.newFileSystem(jar)) {
      Files.delete(contents.getPath("dev/keywright/plugin/traffic/TableTraffic.class"));
    }

    try (Sandbox cluster = TestClusters.cassandra50().everyNode(node -> node.plugin(jar)).start();
        Connection connection =
            Connection.open(ConnectionSettings.of(cluster.node(0).contactPoint()));
        TrafficObserver observer = TrafficObserver.connect(connection, JmxSettings.DEFAULT)) {
      CqlSession session = connection.session();
      Requests requests = new Requests(session, TestClusters.createKeyspace(session, 1));
      TrafficWindow window = observer.open(List.of(requests.table()), Duration.ofMinutes(1));
      requests.write(200, i -> i);
      requests.read(200, 1, ConsistencyLevel.ONE);

      assertThat(session.execute("SELECT * FROM " + requests.table().dotted())).hasSize(200);
      assertThat(session.execute("SELECT faults FROM keywright.status").one().getLong(0))
          .isGreaterThanOrEqualTo(600);
      assertThat(cluster.node(0).logFile()).content().containsOnlyOnce("Keywright failed to count");
      assertThatThrownBy(() -> window.finish(1)).hasMessageContaining("The plugin failed to count");
    }
  }
}
