package dev.keywright.testkit;

import dev.keywright.sandbox.Node;
import dev.keywright.sandbox.Sandbox;
import dev.keywright.sandbox.SandboxBuilder;
import java.net.InetSocketAddress;
import java.util.Optional;

/** The shared node as a child JVM. */
record SandboxServer(Sandbox sandbox) implements Server {
  static SandboxServer start() throws InterruptedException {
    SandboxBuilder builder =
        TestClusters.cassandra50()
            .everyNode(TestClusters::neverRestarted)
            .everyNode(node -> node.yaml("materialized_views_enabled", "true"));
    TestClusters.pluginJar().ifPresent(jar -> builder.everyNode(node -> node.plugin(jar)));
    return new SandboxServer(builder.start());
  }

  @Override
  public InetSocketAddress contactPoint() {
    return sandbox.node(0).contactPoint();
  }

  @Override
  public Optional<Node> localNode() {
    return Optional.of(sandbox.node(0));
  }

  @Override
  public void flush(String keyspace, String... tables) {
    sandbox.flush(keyspace, tables);
  }

  @Override
  public void compact(String keyspace, String... tables) {
    sandbox.compact(keyspace, tables);
  }

  @Override
  public void stop() {
    sandbox.close();
  }
}
