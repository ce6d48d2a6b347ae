package dev.keywright.sandbox;

import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import javax.management.JMException;
import javax.management.JMX;
import javax.management.MBeanServerConnection;
import javax.management.ObjectName;
import javax.management.remote.JMXConnector;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXServiceURL;

/** The few JMX operations that a sandbox needs from a node. */
record NodeJmx(Endpoint endpoint) {
  /** The part of Cassandra's StorageServiceMBean that is used here. */
  public interface StorageService {
    List<String> getLiveNodesWithPort();

    Map<String, String> getTokenToEndpointWithPortMap();

    String getSchemaVersion();

    void forceKeyspaceFlush(String keyspace, String[] tables) throws IOException;

    void forceKeyspaceCompaction(boolean split, String keyspace, String[] tables)
        throws IOException;
  }

  private interface Call<T> {
    T on(StorageService storage) throws IOException;
  }

  /** What one node believes about the cluster. */
  record View(Collection<String> live, Collection<String> inRing, String schemaVersion) {}

  View view() {
    return call(storage ->
        new View(
            storage.getLiveNodesWithPort(),
            storage.getTokenToEndpointWithPortMap().values(),
            storage.getSchemaVersion()));
  }

  void flush(String keyspace, String[] tables) {
    call(storage -> {
      storage.forceKeyspaceFlush(keyspace, tables);
      return true;
    });
  }

  void compact(String keyspace, String[] tables) {
    call(storage -> {
      storage.forceKeyspaceCompaction(false, keyspace, tables);
      return true;
    });
  }

  @SuppressWarnings("BanJNDI") // The registry is that of a loopback node that this module started.
  private <T> T call(Call<T> call) {
    String place = endpoint.address() + ":" + endpoint.jmxPort();
    String url = "service:jmx:rmi:///jndi/rmi://" + place + "/jmxrmi";
    try (JMXConnector connector = JMXConnectorFactory.connect(new JMXServiceURL(url))) {
      MBeanServerConnection server = connector.getMBeanServerConnection();
      ObjectName name = new ObjectName("org.apache.cassandra.db:type=StorageService");
      return call.on(JMX.newMBeanProxy(server, name, StorageService.class));
    } catch (IOException | JMException | RuntimeException e) {
      throw SandboxException.failure("JMX call to " + place + " failed", e);
    }
  }
}
