package dev.keywright.loader.connection;

import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How to reach a cluster. What is set here wins over the driver's configuration file.
 *
 * @param contactPoints resolved or not; empty for those of the configuration file, else for
 *     127.0.0.1:9042
 * @param datacenter the one to work in; null for that of the contact points
 * @param contactPointOnly never dial another node, as behind Docker or NAT
 */
public record ConnectionSettings(
    List<InetSocketAddress> contactPoints,
    @Nullable String datacenter,
    @Nullable Credentials credentials,
    @Nullable Tls tls,
    @Nullable Path driverConfig,
    boolean contactPointOnly) {

  /** Cassandra's default port for CQL. */
  public static final int DEFAULT_PORT = 9042;

  /** A node that asks for neither a password nor TLS. */
  public static ConnectionSettings of(InetSocketAddress contactPoint) {
    return new ConnectionSettings(List.of(contactPoint), null, null, null, null, false);
  }

  /** These settings for another role. */
  public ConnectionSettings withCredentials(@Nullable Credentials role) {
    return new ConnectionSettings(
        contactPoints, datacenter, role, tls, driverConfig, contactPointOnly);
  }
}
