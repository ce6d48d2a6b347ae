package dev.keywright.testkit;

import dev.keywright.sandbox.Node;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.testcontainers.cassandra.CassandraContainer;
import org.testcontainers.containers.Container.ExecResult;
import org.testcontainers.utility.MountableFile;

/** The shared node as a Testcontainers container. */
record DockerServer(CassandraContainer container) implements Server {
  static DockerServer start() {
    CassandraContainer container = new CassandraContainer("cassandra:5.0");
    TestClusters.pluginJar().ifPresent(jar -> install(jar, container));
    container.start();
    return new DockerServer(container);
  }

  private static void install(Path plugin, CassandraContainer container) {
    container
        .withCopyFileToContainer(
            MountableFile.forHostPath(plugin), "/opt/cassandra/lib/keywright-plugin.jar")
        .withEnv("JVM_EXTRA_OPTS", "-Dcassandra.storage_hook=dev.keywright.plugin.KeywrightHook");
  }

  @Override
  public InetSocketAddress contactPoint() {
    return container.getContactPoint();
  }

  @Override
  public Optional<Node> localNode() {
    return Optional.empty();
  }

  @Override
  public void flush(String keyspace, String... tables) {
    nodetool("flush", keyspace, tables);
  }

  @Override
  public void compact(String keyspace, String... tables) {
    nodetool("compact", keyspace, tables);
  }

  @Override
  public void stop() {
    container.stop();
  }

  private void nodetool(String verb, String keyspace, String... tables) {
    Stream<String> command =
        Stream.concat(Stream.of("nodetool", verb, keyspace), Stream.of(tables));
    try {
      ExecResult result = container.execInContainer(command.toArray(String[]::new));
      if (result.getExitCode() != 0) {
        throw new IllegalStateException("nodetool " + verb + " failed: " + result.getStderr());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("interrupted during nodetool " + verb, e);
    }
  }
}
