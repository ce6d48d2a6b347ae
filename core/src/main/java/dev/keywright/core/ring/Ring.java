package dev.keywright.core.ring;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The ranges into which the nodes' tokens cut the ring, and the nodes that hold each. */
public final class Ring {
  private final Partitioner partitioner;
  private final List<Node> nodes;
  private final List<Token> tokens = new ArrayList<>();
  private final List<Node> owners = new ArrayList<>();

  /** The ring of these nodes, of which at least one must have a token. */
  public Ring(Partitioner partitioner, List<Node> nodes) {
    List<Map.Entry<Token, Node>> claims = new ArrayList<>();
    nodes.forEach(node -> node.tokens().forEach(token -> claims.add(Map.entry(token, node))));
    if (claims.isEmpty()) {
      throw new IllegalArgumentException("a ring needs a token");
    }
    claims.sort(Map.Entry.comparingByKey());
    for (int i = 0; i < claims.size(); i++) {
      // Of two nodes that claim one token, the later has it.
      if (i + 1 == claims.size() || !claims.get(i).getKey().equals(claims.get(i + 1).getKey())) {
        tokens.add(claims.get(i).getKey());
        owners.add(claims.get(i).getValue());
      }
    }
    this.partitioner = partitioner;
    this.nodes = nodes.stream().filter(node -> !node.tokens().isEmpty()).toList();
  }

  /** How keys are placed on this ring. */
  public Partitioner partitioner() {
    return partitioner;
  }

  /** The nodes that have tokens. */
  public List<Node> nodes() {
    return nodes;
  }

  /** The range that ends at each token, in token order. The first wraps. */
  public List<TokenRange> ranges() {
    return IntStream.range(0, tokens.size())
        .mapToObj(
            i -> new TokenRange(tokens.get(Math.floorMod(i - 1, tokens.size())), tokens.get(i)))
        .toList();
  }

  /** The node whose token ends each of {@link #ranges}. */
  public List<Node> owners() {
    return Collections.unmodifiableList(owners);
  }

  /** The index in {@link #ranges} of the range that holds a token. */
  public int indexOf(Token token) {
    int found = Collections.binarySearch(tokens, token);
    return (found >= 0 ? found : -found - 1) % tokens.size();
  }

  /**
   * The replicas of each of {@link #ranges}. Empty for a strategy that the ring does not decide,
   * such as LocalStrategy, and where a node's datacenter is needed but unknown.
   */
  public Optional<List<List<Node>>> replicas(Replication replication) {
    return switch (replication.strategy()) {
      case "SimpleStrategy" ->
          Optional.of(new ReplicaWalk(_ -> true, _ -> "", replication.factor()).fromEach(owners));
      case "EverywhereStrategy" -> Optional.of(Collections.nCopies(tokens.size(), nodes));
      case "NetworkTopologyStrategy" ->
          nodes.stream().allMatch(node -> node.datacenter() != null)
              ? Optional.of(byDatacenter(replication))
              : Optional.empty();
      default -> Optional.empty();
    };
  }

  /** Each datacenter places its replicas on the ring of its own nodes. */
  private List<List<Node>> byDatacenter(Replication replication) {
    return nodes.stream()
        .map(node -> String.valueOf(node.datacenter()))
        .distinct()
        .sorted()
        .map(datacenter ->
            new ReplicaWalk(
                    node -> datacenter.equals(node.datacenter()),
                    node -> String.valueOf(node.rack()),
                    replication.factor(datacenter))
                .fromEach(owners))
        .reduce(Ring::joined)
        .orElseThrow();
  }

  private static List<List<Node>> joined(List<List<Node>> one, List<List<Node>> other) {
    return IntStream.range(0, one.size())
        .mapToObj(i -> Stream.concat(one.get(i).stream(), other.get(i).stream()).toList())
        .toList();
  }
}
