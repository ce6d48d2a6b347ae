package dev.keywright.loader.traffic;

import com.datastax.oss.driver.api.core.DriverTimeoutException;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import com.datastax.oss.driver.api.core.metadata.Node;
import com.datastax.oss.driver.api.core.metadata.NodeState;
import dev.keywright.core.failure.ClusterException;
import dev.keywright.loader.connection.Connection;
import java.time.Duration;
import java.util.Optional;

/** Asks once whether a node is alive, so that a paused one is not waited for by every probe. */
record Liveness(Connection connection, String address) {
  private static final Duration PATIENCE = Duration.ofSeconds(5);

  /** Why the node is not worth probing now; empty if it is. */
  Optional<String> trouble() throws InterruptedException {
    Node node = connection.node(address);
    if (node.getState() == NodeState.DOWN) {
      return Optional.of("The node is down.");
    }
    try {
      connection.rows(
          SimpleStatement.newInstance("SELECT key FROM system.local WHERE key = 'local'")
              .setNode(node)
              .setTimeout(PATIENCE));
      return Optional.empty();
    } catch (ClusterException e) {
      // A node that CQL merely cannot reach may still serve JMX.
      return e.getCause() instanceof DriverTimeoutException
          ? Optional.of("The node does not answer. It may be overloaded or paused.")
          : Optional.empty();
    }
  }
}
