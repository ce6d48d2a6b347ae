package dev.keywright.loader.connection;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How to reach the nodes over JMX.
 *
 * @param port null where the user named none
 * @param addresses for a node's address, the {@code host} or {@code host:port} to dial instead
 */
public record JmxSettings(
    @Nullable Integer port,
    @Nullable Credentials credentials,
    @Nullable Tls tls,
    Map<String, String> addresses) {

  /** Cassandra's own JMX settings: each node's address, the usual port, no password, no TLS. */
  public static final JmxSettings DEFAULT = new JmxSettings(null, null, null, Map.of());

  /** The defaults on another port. */
  public static JmxSettings onPort(int port) {
    return new JmxSettings(port, null, null, Map.of());
  }
}
