package dev.keywright.sandbox;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Describes a {@link Sandbox} and starts it. By default: one node, Murmur3, 16 tokens. */
public final class SandboxBuilder {
  private final Path serverJars;
  private final List<BiConsumer<Integer, NodeSettings>> customizers = new ArrayList<>();
  private @Nullable Integer nodes;
  private @Nullable Partitioner partitioner;
  private @Nullable Integer tokensPerNode;
  private @Nullable Path java;
  private boolean oneAddress;
  private boolean quickStart;

  SandboxBuilder(Path serverJars) {
    this.serverJars = serverJars;
  }

  /** From 1 to 6. */
  public SandboxBuilder nodes(int count) {
    nodes = count;
    return this;
  }

  public SandboxBuilder partitioner(Partitioner value) {
    partitioner = value;
    return this;
  }

  /** From 1 to 256. */
  public SandboxBuilder tokensPerNode(int count) {
    tokensPerNode = count;
    return this;
  }

  /** Runs the nodes on another JDK, given as its folder or its {@code java} binary. */
  public SandboxBuilder java(Path jdk) {
    java = jdk;
    return this;
  }

  /** Puts all nodes on 127.0.0.1 with distinct ports, as happens anyway on macOS. */
  public SandboxBuilder oneAddress() {
    oneAddress = true;
    return this;
  }

  /** Trades peak speed and safety from power cuts for start-up time. For tests. */
  public SandboxBuilder quickStart() {
    quickStart = true;
    return this;
  }

  /** Changes the settings of every node. Changes apply in the order in which they are given. */
  public SandboxBuilder everyNode(Consumer<NodeSettings> change) {
    customizers.add((_, settings) -> change.accept(settings));
    return this;
  }

  /** Changes the settings of the node with this index, counted from 0. */
  public SandboxBuilder node(int index, Consumer<NodeSettings> change) {
    customizers.add((candidate, settings) -> {
      if (candidate == index) {
        change.accept(settings);
      }
    });
    return this;
  }

  /** Starts a throwaway sandbox in a temporary folder and waits until it is ready. */
  public Sandbox start() throws InterruptedException {
    RingShape shape = shape(RingShape.DEFAULT);
    ScratchFolder scratch;
    try {
      scratch = new ScratchFolder();
    } catch (IOException e) {
      throw SandboxException.failure("cannot create a temporary folder", e);
    }
    try (var ports = new PortClaims()) {
      Blueprint blueprint = blueprint(shape, ports.claimFree(shape.nodes(), oneAddress));
      return launch(blueprint, scratch.path(), scratch);
    } catch (InterruptedException | RuntimeException e) {
      scratch.close();
      throw e;
    }
  }

  /**
   * Starts a sandbox that outlives this JVM and waits until it is ready. If the folder holds a
   * stopped sandbox, that one starts again with its data, and with its ports if they are free.
   */
  public Sandbox startIn(Path folder) throws InterruptedException {
    Path directory = folder.toAbsolutePath().normalize();
    if (directory.toString().contains(":")) {
      throw SandboxException.badRequest(
          directory + " has a colon, which a Java class path cannot hold. Use another --dir.");
    }
    Optional<RingShape> saved = RingShape.savedIn(directory);
    RingShape shape = shape(saved.orElse(RingShape.DEFAULT));
    if (saved.isPresent() && !saved.get().equals(shape)) {
      throw SandboxException.badRequest(
          "%s holds a sandbox of %s, which cannot become %s. Use another --dir, or stop it and delete the folder."
              .formatted(directory, saved.get().describe(), shape.describe()));
    }
    try (var ports = new PortClaims()) {
      Blueprint blueprint = blueprint(shape, endpoints(directory, shape, ports));
      Files.createDirectories(directory);
      try (FileChannel lock = FileChannel.open(directory.resolve("sandbox.lock"), CREATE, WRITE)) {
        if (lock.tryLock() == null) {
          throw SandboxException.badRequest("a sandbox is already starting in " + directory);
        }
        requireVacant(directory, shape);
        return launch(blueprint, directory, null);
      }
    } catch (IOException e) {
      throw SandboxException.badRequest(
          "cannot write to " + directory + " (" + e + "). Name a writable folder with --dir.");
    }
  }

  private RingShape shape(RingShape defaults) {
    return new RingShape(
        requireNonNullElse(nodes, defaults.nodes()),
        requireNonNullElse(partitioner, defaults.partitioner()),
        requireNonNullElse(tokensPerNode, defaults.tokensPerNode()));
  }

  private List<Endpoint> endpoints(Path directory, RingShape shape, PortClaims ports) {
    return Sandbox.find(directory)
        .map(stopped -> stopped.nodes().stream().map(Node::endpoint).toList())
        .filter(previous -> previous.stream().allMatch(ports::claim))
        .orElseGet(() -> ports.claimFree(shape.nodes(), oneAddress));
  }

  private Blueprint blueprint(RingShape shape, List<Endpoint> endpoints) {
    return new Blueprint(
        ServerJars.in(serverJars), JavaRuntime.choose(java), shape, endpoints, quickStart);
  }

  private static void requireVacant(Path directory, RingShape shape) {
    Optional<Sandbox> existing = Sandbox.find(directory);
    if (existing.isPresent()) {
      if (existing.get().nodes().stream().anyMatch(Node::isRunning)) {
        throw SandboxException.badRequest(
            "a sandbox is already running in " + directory + ". Stop it, or use another --dir.");
      }
      return;
    }
    for (int index = 0; index < shape.nodes(); index++) {
      Path node = NodeFolder.of(directory, index).root();
      if (Files.exists(node)) {
        throw SandboxException.badRequest(
            node + " exists and is not part of a sandbox. Use another --dir.");
      }
    }
  }

  private Sandbox launch(Blueprint blueprint, Path directory, @Nullable ScratchFolder scratch)
      throws InterruptedException {
    RingShape shape = blueprint.shape();
    try {
      for (int index = 0; index < shape.nodes(); index++) {
        blueprint.write(index, settings(index), NodeFolder.of(directory, index));
      }
      shape.saveIn(directory);
    } catch (IOException e) {
      throw SandboxException.failure("cannot write the sandbox's files in " + directory, e);
    }
    Sandbox sandbox = new Sandbox(directory, shape.nodes(), scratch);
    sandbox.start(sandbox.nodes());
    return sandbox;
  }

  private NodeSettings settings(int index) {
    NodeSettings settings = new NodeSettings();
    customizers.forEach(customizer -> customizer.accept(index, settings));
    if (settings.plugin != null && !Files.isRegularFile(settings.plugin)) {
      throw SandboxException.badRequest(
          "the plugin jar " + settings.plugin + " is missing. Build or unpack Keywright again.");
    }
    return settings;
  }
}
