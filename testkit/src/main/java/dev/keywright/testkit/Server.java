package dev.keywright.testkit;

import dev.keywright.sandbox.Node;
import java.net.InetSocketAddress;
import java.util.Optional;

/** What runs the shared node: the sandbox or Docker. */
sealed interface Server permits SandboxServer, DockerServer {
  InetSocketAddress contactPoint();

  /** The node's process and files, where they are on this machine. */
  Optional<Node> localNode();

  void flush(String keyspace, String... tables);

  void compact(String keyspace, String... tables);

  void stop();
}
