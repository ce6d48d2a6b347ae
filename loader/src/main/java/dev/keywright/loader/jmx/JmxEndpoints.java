package dev.keywright.loader.jmx;

import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import com.datastax.oss.driver.api.core.metadata.Node;
import dev.keywright.core.failure.ClusterException;
import dev.keywright.loader.connection.Connection;
import dev.keywright.loader.connection.ContactPoints;
import dev.keywright.loader.connection.JmxSettings;
import java.net.InetSocketAddress;
import java.util.Objects;
import java.util.Optional;
import javax.management.ObjectName;

/** Finds the JMX server of each node of a cluster. */
public record JmxEndpoints(Connection connection, JmxSettings settings) {
  private static final int DEFAULT_PORT = 7199;
  private static final String PORT_QUERY =
      "SELECT value FROM system_views.system_properties"
          + " WHERE name IN ('cassandra.jmx.remote.port', 'cassandra.jmx.local.port')";

  /** Connects to the node at an address of the cluster, and makes sure that it is that node. */
  public JmxNode connect(String address) throws InterruptedException {
    InetSocketAddress endpoint = endpointOf(address);
    JmxNode jmx = JmxNode.connect(endpoint, settings);
    try {
      Object hostId =
          jmx.call(server ->
              server.getAttribute(
                  new ObjectName("org.apache.cassandra.db:type=StorageService"), "LocalHostId"));
      if (!String.valueOf(connection.node(address).getHostId()).equals(hostId)) {
        throw new ClusterException(
            "JMX at %s:%d belongs to another node. Check --jmx-port."
                .formatted(endpoint.getHostString(), endpoint.getPort()));
      }
      return jmx;
    } catch (ClusterException e) {
      jmx.close();
      throw e;
    }
  }

  private InetSocketAddress endpointOf(String address) throws InterruptedException {
    String mapped = settings.addresses().get(address);
    if (mapped != null) {
      return ContactPoints.parse(mapped, portOf(address));
    }
    if (connection.settings().contactPointOnly() && !connection.reaches(address)) {
      throw new ClusterException("JMX is tried on the contact point only; see --jmx-address.");
    }
    return InetSocketAddress.createUnresolved(hostOf(connection.node(address)), portOf(address));
  }

  /** One given port cannot be right for several nodes on one host, so those are asked. */
  private int portOf(String address) throws InterruptedException {
    String host = hostOf(connection.node(address));
    long onHost =
        connection.cluster().nodes().stream()
            .filter(node -> hostOf(connection.node(node.address())).equals(host))
            .count();
    Integer given = settings.port();
    return given != null && onHost == 1
        ? given
        : announcedPort(address).orElse(Objects.requireNonNullElse(given, DEFAULT_PORT));
  }

  private Optional<Integer> announcedPort(String address) throws InterruptedException {
    try {
      return connection
          .rows(SimpleStatement.newInstance(PORT_QUERY).setNode(connection.node(address)))
          .stream()
          .map(row -> row.getString(0))
          .filter(port -> port != null && port.matches("\\d{1,5}"))
          .map(Integer::valueOf)
          .findFirst();
    } catch (ClusterException notAllowedOrTooOld) {
      return Optional.empty();
    }
  }

  private static String hostOf(Node node) {
    return ((InetSocketAddress) node.getEndPoint().resolve()).getHostString();
  }
}
