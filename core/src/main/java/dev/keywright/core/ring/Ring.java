package dev.keywright.core.ring;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The ranges into which the nodes' tokens cut the ring, and the nodes that hold each. */
public final class Ring {
  private final Partitioner partitioner;
  private final List<Node> nodes;
  private final List<Token> tokens;
  private final List<Node> owners;

  /** The ring of these nodes, of which at least one must have a token. */
  public Ring(Partitioner partitioner, List<Node> nodes) {
    var ownerByToken = new TreeMap<Token, Node>();
    nodes.forEach(node -> node.tokens().forEach(token -> ownerByToken.put(token, node)));
    if (ownerByToken.isEmpty()) {
      throw new IllegalArgumentException("a ring needs a token");
    }
    this.partitioner = partitioner;
    this.nodes = nodes.stream().filter(node -> !node.tokens().isEmpty()).toList();
    tokens = List.copyOf(ownerByToken.keySet());
    owners = List.copyOf(ownerByToken.values());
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
      case "SimpleStrategy" -> Optional.of(walkFromEachToken(replication.factor(), node -> ""));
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
    List<List<Node>> replicas =
        Stream.<List<Node>>generate(ArrayList::new).limit(tokens.size()).toList();
    nodes.stream()
        .collect(
            Collectors.groupingBy(
                node -> String.valueOf(node.datacenter()), TreeMap::new, Collectors.toList()))
        .forEach(
            (datacenter, members) -> {
              var local = new Ring(partitioner, members);
              List<List<Node>> placed =
                  local.walkFromEachToken(
                      replication.factor(datacenter), node -> String.valueOf(node.rack()));
              for (int i = 0; i < tokens.size(); i++) {
                replicas.get(i).addAll(placed.get(local.indexOf(tokens.get(i))));
              }
            });
    return replicas;
  }

  /** Walks clockwise, repeating a rack only as often as there are more replicas than racks. */
  private List<List<Node>> walkFromEachToken(int factor, Function<Node, String> rack) {
    int wanted = Math.min(factor, nodes.size());
    long racks = nodes.stream().map(rack).distinct().count();
    List<List<Node>> replicas = new ArrayList<>();
    for (int first = 0; first < tokens.size(); first++) {
      Map<String, Node> chosen = new LinkedHashMap<>();
      Set<String> seenRacks = new HashSet<>();
      long repeats = factor - racks;
      for (int step = 0; step < tokens.size() && chosen.size() < wanted; step++) {
        Node node = owners.get((first + step) % tokens.size());
        if (!chosen.containsKey(node.address())
            && (seenRacks.add(rack.apply(node)) || repeats-- > 0)) {
          chosen.put(node.address(), node);
        }
      }
      replicas.add(List.copyOf(chosen.values()));
    }
    return replicas;
  }
}
