package dev.keywright.sandbox;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A local cluster of real Cassandra nodes.
 *
 * <pre>{@code
 * try (Sandbox sandbox = Sandbox.builder(serverJars).nodes(3).start()) {
 *   InetSocketAddress contactPoint = sandbox.node(0).contactPoint();
 * }
 * }</pre>
 *
 * <p>A throwaway sandbox, as above, ends with its data when it is closed or when this JVM dies. One
 * made by {@link SandboxBuilder#startIn} outlives this JVM, and {@link #find} finds it again.
 */
public final class Sandbox implements AutoCloseable {
  /** The datacenter of every node that is not given another. */
  public static final String DATACENTER = "datacenter1";

  private static final Duration GOSSIP_TIME = Duration.ofSeconds(90);
  private static final Duration STOP_TIME = Duration.ofSeconds(30);

  private final Path directory;
  private final List<Node> nodes;
  private final @Nullable ScratchFolder scratch;

  Sandbox(Path directory, int nodeCount, @Nullable ScratchFolder scratch) {
    this.directory = directory;
    this.scratch = scratch;
    this.nodes =
        IntStream.range(0, nodeCount)
            .mapToObj(index -> new Node(NodeFolder.of(directory, index), scratch != null))
            .toList();
  }

  /** Begins a sandbox that runs the server whose jars are in this folder. */
  public static SandboxBuilder builder(Path serverJars) {
    return new SandboxBuilder(serverJars);
  }

  /** The sandbox that is kept in this folder, running or not. */
  public static Optional<Sandbox> find(Path directory) {
    Path absolute = directory.toAbsolutePath().normalize();
    return RingShape.savedIn(absolute).map(shape -> new Sandbox(absolute, shape.nodes(), null));
  }

  public Path directory() {
    return directory;
  }

  public List<Node> nodes() {
    return nodes;
  }

  /** The node with this index, counted from 0. */
  public Node node(int index) {
    return nodes.get(index);
  }

  /** Flushes on every running node; see {@link Node#flush}. */
  public void flush(String keyspace, String... tables) {
    responsive().parallelStream().forEach(node -> node.flush(keyspace, tables));
  }

  /** Compacts on every running node; see {@link Node#compact}. */
  public void compact(String keyspace, String... tables) {
    responsive().parallelStream().forEach(node -> node.compact(keyspace, tables));
  }

  /** Stops a node if it is running, starts it on its data, and waits until the others see it. */
  public void restart(Node node) throws InterruptedException {
    stop(List.of(node));
    start(List.of(node));
  }

  /** Shuts the nodes down cleanly, killing any that takes over 30 seconds. The data stays. */
  public void stop() throws InterruptedException {
    stop(nodes);
  }

  /** Kills the nodes, and deletes the data of a throwaway sandbox. */
  @Override
  public void close() {
    nodes.forEach(Node::kill);
    if (scratch != null) {
      scratch.close();
    }
  }

  /** Starts these nodes together. If that fails or is interrupted, none of them is left running. */
  void start(List<Node> starting) throws InterruptedException {
    try {
      starting.forEach(Node::launch);
      for (Node node : starting) {
        node.awaitStartup();
      }
      awaitAgreement();
    } catch (InterruptedException | RuntimeException e) {
      starting.forEach(Node::kill);
      throw e;
    }
  }

  private void stop(List<Node> stopping) throws InterruptedException {
    stopping.forEach(Node::terminate);
    Poll.until(STOP_TIME, () -> stopping.stream().noneMatch(Node::isResponsive));
    stopping.forEach(Node::kill);
  }

  private void awaitAgreement() throws InterruptedException {
    List<Node> running = responsive();
    if (running.size() > 1 && !Poll.until(GOSSIP_TIME, () -> agree(running))) {
      throw SandboxException.failure(
          "the nodes started but did not find each other within 90 seconds."
              + " Check that no firewall blocks loopback connections, or start fewer nodes.");
    }
  }

  /** Whether each node sees all of the others alive and in the ring, and has the same schema. */
  private static boolean agree(List<Node> running) {
    List<String> names = running.stream().map(node -> node.endpoint().gossipName()).toList();
    String schemaVersion = null;
    for (Node node : running) {
      NodeJmx.View view = node.jmx().view();
      if (!view.live().containsAll(names)
          || !view.inRing().containsAll(names)
          || (schemaVersion != null && !schemaVersion.equals(view.schemaVersion()))) {
        return false;
      }
      schemaVersion = view.schemaVersion();
    }
    return true;
  }

  private List<Node> responsive() {
    return nodes.stream().filter(Node::isResponsive).toList();
  }
}
