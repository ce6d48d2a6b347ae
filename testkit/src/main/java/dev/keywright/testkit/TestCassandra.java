package dev.keywright.testkit;

import com.datastax.oss.driver.api.core.CqlSession;
import dev.keywright.sandbox.Node;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Assumptions;

/**
 * The one Cassandra 5.0 node that the tests of a JVM share, each in a keyspace of its own.
 *
 * <p>It starts on first use and ends with the JVM. It is a sandbox node, or a container with {@code
 * -Dcassandra.runtime=docker}, and has the plugin if {@link TestClusters#pluginJar} names one.
 */
public final class TestCassandra {
  private static final AtomicInteger KEYSPACES = new AtomicInteger();
  private static final String SANDBOX = "sandbox";
  private static final Map<String, TestCassandra> BY_RUNTIME = new HashMap<>();

  private final Server server;
  private final CqlSession session;

  private TestCassandra(Server server) {
    Runtime.getRuntime().addShutdownHook(new Thread(server::stop));
    this.server = server;
    this.session = TestClusters.sessionBuilder(server.contactPoint()).build();
  }

  /** The shared node, for code that {@link CassandraExtension} cannot reach, such as properties. */
  public static TestCassandra shared() {
    return on(System.getProperty("cassandra.runtime", SANDBOX));
  }

  /** The shared node, or under Docker a sandbox node beside it: its {@link #node} never skips. */
  public static TestCassandra sharedLocal() {
    return on(SANDBOX);
  }

  /** A keyspace name that no other test in this JVM has. */
  public static String freshKeyspaceName() {
    return "test_" + KEYSPACES.incrementAndGet();
  }

  /** The shared session. Do not close it or change its keyspace. */
  public CqlSession session() {
    return session;
  }

  /** Creates an empty keyspace with replication 1 and returns its name. */
  public String createKeyspace() {
    return TestClusters.createKeyspace(session, 1);
  }

  public InetSocketAddress contactPoint() {
    return server.contactPoint();
  }

  public String address() {
    return contactPoint().getHostString();
  }

  /** The CQL port. */
  public int port() {
    return contactPoint().getPort();
  }

  /**
   * The node's JMX port, files and tools. Do not kill or pause it. A container offers none of
   * these, so under Docker this skips the calling test. A jqwik property cannot be skipped that
   * way, and needs {@link #sharedLocal}.
   */
  public Node node() {
    return server.localNode().orElseGet(() -> Assumptions.abort("needs the sandbox runtime"));
  }

  /** Writes memtables to SSTables; with no tables named, those of the whole keyspace. */
  public void flush(String keyspace, String... tables) {
    server.flush(keyspace, tables);
  }

  /** Runs a major compaction; with no tables named, of the whole keyspace. Does not flush. */
  public void compact(String keyspace, String... tables) {
    server.compact(keyspace, tables);
  }

  private static synchronized TestCassandra on(String runtime) {
    return BY_RUNTIME.computeIfAbsent(runtime, name -> new TestCassandra(startServer(name)));
  }

  private static Server startServer(String runtime) {
    try {
      return switch (runtime) {
        case SANDBOX -> SandboxServer.start();
        case "docker" -> DockerServer.start();
        default ->
            throw new IllegalArgumentException(
                "cassandra.runtime must be sandbox or docker, not " + runtime);
      };
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("interrupted while starting Cassandra", e);
    }
  }
}
