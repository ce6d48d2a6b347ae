package dev.keywright.core.measurement;

import dev.keywright.core.ring.Node;
import dev.keywright.core.ring.Partitioner;
import dev.keywright.core.ring.Ring;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The cluster that a measurement describes, as far as it is known. */
public record Cluster(@Nullable String name, @Nullable Partitioner partitioner, List<Node> nodes) {
  /** The ring, where the partitioner and tokens are known. Sorts the tokens on each call. */
  public Optional<Ring> ring() {
    return partitioner != null && nodes.stream().anyMatch(node -> !node.tokens().isEmpty())
        ? Optional.of(new Ring(partitioner, nodes))
        : Optional.empty();
  }
}
