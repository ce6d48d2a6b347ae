package dev.keywright.core.measurement;

import dev.keywright.core.ring.Node;
import dev.keywright.core.ring.Partitioner;
import dev.keywright.core.ring.Ring;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The cluster that a measurement describes, as far as it is known. It is a value, and is no record
 * only because it keeps its ring, which takes a sort of every token to build.
 */
public final class Cluster {
  private final @Nullable String name;
  private final @Nullable Partitioner partitioner;
  private final List<Node> nodes;
  private @Nullable Ring ring;

  /** Null means unknown. */
  public Cluster(@Nullable String name, @Nullable Partitioner partitioner, List<Node> nodes) {
    this.name = name;
    this.partitioner = partitioner;
    this.nodes = List.copyOf(nodes);
  }

  /** Its name, where known. */
  public @Nullable String name() {
    return name;
  }

  /** How it places keys, where known. */
  public @Nullable Partitioner partitioner() {
    return partitioner;
  }

  /** The nodes that are known. */
  public List<Node> nodes() {
    return nodes;
  }

  /** The ring, where the partitioner and tokens are known. */
  public synchronized Optional<Ring> ring() {
    if (ring == null
        && partitioner != null
        && nodes.stream().anyMatch(node -> !node.tokens().isEmpty())) {
      ring = new Ring(partitioner, nodes);
    }
    return Optional.ofNullable(ring);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Cluster that
        && Objects.equals(name, that.name)
        && partitioner == that.partitioner
        && nodes.equals(that.nodes);
  }

  @Override
  public int hashCode() {
    return Objects.hash(name, partitioner, nodes);
  }

  @Override
  public String toString() {
    return "Cluster[name=" + name + ", partitioner=" + partitioner + ", nodes=" + nodes + "]";
  }
}
