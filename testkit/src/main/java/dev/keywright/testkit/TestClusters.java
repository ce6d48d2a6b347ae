package dev.keywright.testkit;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.CqlSessionBuilder;
import com.datastax.oss.driver.api.core.config.DefaultDriverOption;
import com.datastax.oss.driver.api.core.config.DriverConfigLoader;
import dev.keywright.sandbox.NodeSettings;
import dev.keywright.sandbox.Sandbox;
import dev.keywright.sandbox.SandboxBuilder;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;

/**
 * Throwaway clusters, for tests that need several nodes, other settings or a node to kill.
 *
 * <pre>{@code
 * try (Sandbox cluster = TestClusters.cassandra50().nodes(3).start();
 *     CqlSession session = TestClusters.connect(cluster)) {
 *   String keyspace = TestClusters.createKeyspace(session, 2);
 * }
 * }</pre>
 */
public final class TestClusters {
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  private TestClusters() {}

  public static SandboxBuilder cassandra50() {
    return Sandbox.builder(serverJars("5.0")).quickStart();
  }

  /** On the {@link #olderJdk}, if there is one. */
  public static SandboxBuilder cassandra41() {
    SandboxBuilder builder = Sandbox.builder(serverJars("4.1")).quickStart();
    olderJdk().ifPresent(builder::java);
    return builder;
  }

  /** The JDK from 11 to 21 that the system property {@code keywright.olderJdk} names. */
  public static Optional<Path> olderJdk() {
    return Optional.ofNullable(System.getProperty("keywright.olderJdk")).map(Path::of);
  }

  /**
   * For {@code everyNode}: keeps a node's schema off the disk, which speeds up its start and its
   * DDL. Such a node may be killed but not restarted.
   */
  public static void neverRestarted(NodeSettings node) {
    node.jvmOptions(
        "-Dcassandra.unsafesystem=true", "-Dcassandra.test.flush_local_schema_changes=false");
  }

  /** The folder in which the build leaves the jars of a release line, 5.0 or 4.1. */
  public static Path serverJars(String line) {
    String jars = "sandbox/cassandra-" + line + "/target/jars";
    for (Path dir = Path.of("").toAbsolutePath(); dir != null; dir = dir.getParent()) {
      if (Files.isDirectory(dir.resolve(jars))) {
        return dir.resolve(jars);
      }
    }
    throw new IllegalStateException(jars + " is missing: run mvn package in the project's root");
  }

  /** The jar that the system property {@code keywright.plugin} names. */
  public static Optional<Path> pluginJar() {
    return Optional.ofNullable(System.getProperty("keywright.plugin")).map(Path::of);
  }

  /** Opens a session on a cluster that needs no credentials. */
  public static CqlSession connect(Sandbox cluster) {
    return sessionBuilder(cluster.node(0).contactPoint()).build();
  }

  /** A session that bears with a busy machine, and sees schema changes and closes at once. */
  public static CqlSessionBuilder sessionBuilder(InetSocketAddress contactPoint) {
    DriverConfigLoader config =
        DriverConfigLoader.programmaticBuilder()
            .withClass(DefaultDriverOption.LOAD_BALANCING_POLICY_CLASS, ControlNodeFirst.class)
            .withDuration(DefaultDriverOption.REQUEST_TIMEOUT, PATIENCE)
            .withDuration(DefaultDriverOption.CONNECTION_INIT_QUERY_TIMEOUT, PATIENCE)
            .withDuration(DefaultDriverOption.CONTROL_CONNECTION_TIMEOUT, PATIENCE)
            .withDuration(DefaultDriverOption.METADATA_SCHEMA_REQUEST_TIMEOUT, PATIENCE)
            .withDuration(DefaultDriverOption.METADATA_SCHEMA_WINDOW, Duration.ofMillis(1))
            .withDuration(
                DefaultDriverOption.CONTROL_CONNECTION_AGREEMENT_INTERVAL, Duration.ofMillis(20))
            .withInt(DefaultDriverOption.NETTY_IO_SHUTDOWN_QUIET_PERIOD, 0)
            .withInt(DefaultDriverOption.NETTY_ADMIN_SHUTDOWN_QUIET_PERIOD, 0)
            .withBoolean(DefaultDriverOption.NETTY_DAEMON, true)
            .build();
    return CqlSession.builder().addContactPoint(contactPoint).withConfigLoader(config);
  }

  /** Creates an empty keyspace with this many replicas in each datacenter and returns its name. */
  public static String createKeyspace(CqlSession session, int replication) {
    String name = TestCassandra.freshKeyspaceName();
    session.execute(
        "CREATE KEYSPACE %s WITH replication = {'class': 'NetworkTopologyStrategy', 'replication_factor': %s}"
            .formatted(name, replication));
    return name;
  }
}
