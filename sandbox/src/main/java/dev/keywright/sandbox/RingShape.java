package dev.keywright.sandbox;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** What is fixed once a sandbox holds data: the settings from which its tokens follow. */
record RingShape(int nodes, Partitioner partitioner, int tokensPerNode) {
  static final RingShape DEFAULT = new RingShape(1, Partitioner.MURMUR3, 16);

  private static final int MAX_NODES = 6;
  private static final int MAX_TOKENS = 256;

  RingShape {
    if (nodes < 1 || nodes > MAX_NODES) {
      throw SandboxException.badRequest("a sandbox has 1 to " + MAX_NODES + " nodes, not " + nodes);
    }
    if (tokensPerNode < 1 || tokensPerNode > MAX_TOKENS) {
      throw SandboxException.badRequest(
          "a sandbox node has 1 to " + MAX_TOKENS + " tokens, not " + tokensPerNode);
    }
  }

  static Optional<RingShape> savedIn(Path directory) {
    PropertiesFile file = file(directory);
    if (!file.exists()) {
      return Optional.empty();
    }
    return Optional.of(
        new RingShape(
            file.read("nodes", Integer::valueOf),
            file.read("partitioner", Partitioner::valueOf),
            file.read("tokensPerNode", Integer::valueOf)));
  }

  void saveIn(Path directory) throws IOException {
    file(directory)
        .write(
            Map.of(
                "nodes", nodes, "partitioner", partitioner.name(), "tokensPerNode", tokensPerNode));
  }

  String describe() {
    return "%s with %s tokens each and %s"
        .formatted(
            nodes == 1 ? "1 node" : nodes + " nodes", tokensPerNode, partitioner.className());
  }

  private static PropertiesFile file(Path directory) {
    return new PropertiesFile(directory.resolve("sandbox.properties"));
  }
}
