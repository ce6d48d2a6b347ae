package dev.keywright.reports.evidence;

import dev.keywright.core.failure.InputException;
import dev.keywright.core.measurement.Cluster;
import dev.keywright.core.ring.Node;
import dev.keywright.core.ring.Partitioner;
import dev.keywright.core.ring.Token;
import dev.keywright.core.unit.Counts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What the inputs say of the nodes and the ring. The first word on each fact stands. */
public final class ClusterEvidence {
  private static final int MAX_NODES = 20_000;
  private static final int MAX_TOKENS = 1_000_000;

  private final Map<String, Node> nodes = new LinkedHashMap<>();
  private final Map<String, String> owners = new HashMap<>();
  private final List<String> printed = new ArrayList<>();
  private final Map<String, Integer> tokenCounts = new HashMap<>();
  private final Map<String, String> addressByHostId = new HashMap<>();
  private final Map<String, String> hostIdByName = new HashMap<>();
  private final Map<String, String> versions = new HashMap<>();
  private final List<Set<String>> clusters = new ArrayList<>();
  private @Nullable String name;
  private @Nullable Partitioner partitioner;

  ClusterEvidence() {}

  /** A node's address as reports write it: without a host name, or the default storage port. */
  public static String address(String printed) {
    String address = printed.substring(printed.lastIndexOf('/') + 1);
    if (address.startsWith("[") && address.endsWith("]:7000")) {
      return address.substring(1, address.length() - "]:7000".length());
    }
    boolean usualPort =
        address.endsWith(":7000") && address.indexOf(':') == address.lastIndexOf(':');
    return usualPort ? address.substring(0, address.indexOf(':')) : address;
  }

  /** Adds what is known of a node to what was known; its tokens go to {@link #token}. */
  public void node(Node node) {
    nodes.merge(node.address(), node, ClusterEvidence::fill);
    refuseOver(MAX_NODES, nodes.size(), "node");
  }

  /** The tokens so far, in the order in which they were first printed. */
  public List<String> tokens() {
    return Collections.unmodifiableList(printed);
  }

  /** A token, as printed, and its owner. */
  public void token(String token, String address) {
    if (owners.putIfAbsent(token, address) == null) {
      printed.add(token);
    }
    refuseOver(MAX_TOKENS, owners.size(), "token");
  }

  /** Whether an earlier line of nodetool status described this node. */
  public boolean hasStatus(String address) {
    return tokenCounts.containsKey(address);
  }

  /** What only nodetool status says of a node. */
  public void status(String address, int tokens, String hostId) {
    tokenCounts.put(address, tokens);
    addressByHostId.put(hostId, address);
  }

  /** The nodes that one output listed. Outputs with no node in common are of different clusters. */
  public void listed(Set<String> addresses) {
    if (addresses.isEmpty()) {
      return;
    }
    Set<String> members = new HashSet<>(addresses);
    clusters.removeIf(cluster -> {
      boolean same = !Collections.disjoint(cluster, addresses);
      if (same) {
        members.addAll(cluster);
      }
      return same;
    });
    clusters.add(members);
  }

  /** Ties a folder's host name to an address, through the host ID in nodetool status. */
  public void hostId(Reporter node, String hostId) {
    hostIdByName.putIfAbsent(node.name(), hostId);
  }

  /** A node's release. */
  public void version(Reporter node, String version) {
    versions.putIfAbsent(node.name(), version);
  }

  /** The cluster's name. */
  public void name(String clusterName) {
    name = name == null ? clusterName : name;
  }

  /** The cluster's partitioner; without it, the tokens tell. */
  public void partitioner(Partitioner stated) {
    partitioner = partitioner == null ? stated : partitioner;
  }

  /** Takes in the cluster of a saved measurement. */
  void add(Cluster saved) {
    Optional.ofNullable(saved.name()).ifPresent(this::name);
    Optional.ofNullable(saved.partitioner()).ifPresent(this::partitioner);
    for (Node node : saved.nodes()) {
      node(node);
      node.tokens().forEach(token -> token(token.text(), node.address()));
    }
    listed(
        saved.nodes().stream()
            .filter(node -> !node.tokens().isEmpty())
            .map(Node::address)
            .collect(Collectors.toSet()));
  }

  boolean isEmpty() {
    return nodes.isEmpty();
  }

  boolean hasTokens() {
    return !owners.isEmpty();
  }

  boolean isSeveralClusters() {
    return clusters.size() > 1;
  }

  /** The address of the node that printed under this name, or else the name. */
  String addressOf(String reporter) {
    return addressByHostId.getOrDefault(hostIdByName.get(reporter), reporter);
  }

  Cluster build(Consumer<String> notes) {
    if (isSeveralClusters()) {
      notes.accept(
          "The inputs list %d groups of nodes with none in common, so they seem to be of several clusters and no ring is drawn. Report on each cluster by itself."
              .formatted(clusters.size()));
      return new Cluster(null, null, describe(Map.of(), notes));
    }
    Partitioner used = partitioner != null || owners.isEmpty() ? partitioner : infer();
    Map<String, List<Token>> tokens = new HashMap<>();
    try {
      if (used != null) {
        owners.forEach((token, owner) ->
            tokens.computeIfAbsent(owner, _ -> new ArrayList<>()).add(used.parse(token)));
      }
    } catch (IllegalArgumentException _) {
      notes.accept(
          "The tokens are not those of a partitioner that Keywright knows, so no ring is drawn.");
      return new Cluster(name, null, describe(Map.of(), notes));
    }
    tokens.values().forEach(Collections::sort);
    return new Cluster(name, used, describe(tokens, notes));
  }

  /** Murmur3's tokens fit 64 bits, Random's 127, and ByteOrdered's are hex. */
  private Partitioner infer() {
    int longestMurmur3 = Long.toString(Long.MAX_VALUE).length();
    if (owners.keySet().stream().anyMatch(token -> token.startsWith("-"))) {
      return Partitioner.MURMUR3;
    }
    if (owners.keySet().stream().anyMatch(token -> !token.matches("0|[1-9]\\d{0,38}"))) {
      return Partitioner.BYTE_ORDERED;
    }
    return owners.keySet().stream().anyMatch(token -> token.length() > longestMurmur3)
        ? Partitioner.RANDOM
        : Partitioner.MURMUR3;
  }

  private List<Node> describe(Map<String, List<Token>> tokens, Consumer<String> notes) {
    Map<String, String> releases = new HashMap<>();
    versions.forEach((reporter, version) -> releases.put(addressOf(reporter), version));
    Map<String, Double> shares = tokens.isEmpty() ? sharesByTokenCount(notes) : Map.of();
    return nodes.values().stream()
        .map(node ->
            fill(
                new Node(
                    node.address(),
                    null,
                    null,
                    tokens.getOrDefault(node.address(), List.of()),
                    null,
                    releases.get(node.address()),
                    null,
                    shares.get(node.address())),
                node))
        .toList();
  }

  /** Where status shows no ownership, nodes with more tokens are still meant to hold more. */
  private Map<String, Double> sharesByTokenCount(Consumer<String> notes) {
    Map<String, Double> shares = new HashMap<>();
    nodes.values().stream()
        .filter(node -> node.ownership() == null && hasStatus(node.address()))
        .collect(
            Collectors.groupingBy(
                node -> String.valueOf(node.datacenter()),
                TreeMap::new,
                Collectors.toMap(
                    Node::address, node -> tokenCounts.getOrDefault(node.address(), 0))))
        .forEach((datacenter, counts) -> {
          if (Set.copyOf(counts.values()).size() > 1) {
            double all = counts.values().stream().mapToLong(count -> count).sum();
            counts.forEach((address, count) -> shares.put(address, count / all));
            notes.accept(
                "Ownership in "
                    + datacenter
                    + " is estimated from the nodes' token counts, for one replica.");
          }
        });
    return shares;
  }

  private static Node fill(Node known, Node more) {
    return new Node(
        known.address(),
        known.datacenter() != null ? known.datacenter() : more.datacenter(),
        known.rack() != null ? known.rack() : more.rack(),
        known.tokens(),
        known.up() != null ? known.up() : more.up(),
        known.version() != null ? known.version() : more.version(),
        known.loadBytes() != null ? known.loadBytes() : more.loadBytes(),
        known.ownership() != null ? known.ownership() : more.ownership());
  }

  static void refuseOver(int limit, int count, String noun) {
    if (count > limit) {
      throw new InputException(
          "the inputs name more than " + Counts.of(limit, noun) + "; report on a part of them");
    }
  }
}
