package dev.keywright.reports.finding;

import dev.keywright.core.measurement.Cluster;
import dev.keywright.core.measurement.TableMeasurement;
import dev.keywright.core.ring.Node;
import dev.keywright.core.ring.Partitioner;
import dev.keywright.core.ring.Replication;
import dev.keywright.core.ring.Ring;
import dev.keywright.core.ring.Token;
import dev.keywright.core.ring.TokenRange;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Traces a token to its range and replicas, and tells what share of the data a node should hold.
 */
final class Topology {
  private static final int USUAL_FACTORS = 3;

  private final Cluster cluster;
  private final Optional<Ring> ring;
  private final List<TokenRange> ranges;
  private final Map<String, Node> nodes = new HashMap<>();
  private final Map<Replication, Optional<List<List<Node>>>> replicas = new HashMap<>();
  private final Map<Replication, Optional<Ownership>> ownerships = new HashMap<>();

  /**
   * Each node's share of the data, replicas included.
   *
   * @param basis where the shares came from, as a sentence
   */
  record Ownership(Map<String, Double> shares, String basis) {}

  /** Where a partition lives. The replicas are empty where the replication is unknown. */
  record Place(TokenRange range, List<String> replicas) {
    String sentence() {
      return "Its token lies in the range "
          + range.display()
          + (replicas.isEmpty() ? "." : ", held by " + Phrases.list(replicas, 9) + ".");
    }
  }

  Topology(Cluster cluster) {
    this.cluster = cluster;
    ring = cluster.ring();
    ranges = ring.map(Ring::ranges).orElse(List.of());
    cluster.nodes().forEach(node -> nodes.put(node.address(), node));
  }

  @Nullable Partitioner partitioner() {
    return cluster.partitioner();
  }

  int size() {
    return nodes.size();
  }

  Node node(String address) {
    return nodes.getOrDefault(address, Node.at(address));
  }

  Optional<Place> place(TableMeasurement table, @Nullable Token token) {
    if (token == null || ring.isEmpty()) {
      return Optional.empty();
    }
    int index = ring.get().indexOf(token);
    List<Node> holders =
        Optional.ofNullable(table.replication())
            .flatMap(this::replicas)
            .map(all -> all.get(index))
            .orElse(List.of());
    return Optional.of(new Place(ranges.get(index), holders.stream().map(Node::address).toList()));
  }

  /**
   * The ownerships that could apply to these nodes, the likeliest first; never none. A known
   * replication on a known ring leaves one.
   */
  List<Ownership> ownerships(List<String> addresses, @Nullable Replication replication) {
    Optional<Ownership> exact = Optional.ofNullable(replication).flatMap(this::ownership);
    if (exact.isPresent()) {
      return List.of(exact.get());
    }
    Map<String, Double> reported = new HashMap<>();
    Map<String, Double> equal = new HashMap<>();
    for (String address : addresses) {
      Optional.ofNullable(node(address).ownership())
          .ifPresent(share -> reported.put(address, share));
      equal.put(address, Double.valueOf(0).equals(reported.get(address)) ? 0.0 : 1.0);
    }
    if (reported.size() == addresses.size()) {
      return List.of(new Ownership(reported, "Each node's ownership is allowed for."));
    }
    List<Ownership> guesses = new ArrayList<>();
    for (int factor = USUAL_FACTORS; factor > 0; factor--) {
      String basis =
          "The replication is unknown. Ownership is worked out from the ring for %d replicas;"
                  .formatted(factor)
              + " fewer do not explain the gap either.";
      ownership(Replication.ofFactor(factor))
          .ifPresent(guess -> guesses.add(new Ownership(guess.shares(), basis)));
    }
    return guesses.isEmpty()
        ? List.of(
            new Ownership(
                equal,
                "Ownership is unknown and taken as equal; `nodetool ring` or `nodetool status KEYSPACE` gives it."))
        : guesses;
  }

  private Optional<List<List<Node>>> replicas(Replication replication) {
    return replicas.computeIfAbsent(
        replication, unused -> ring.flatMap(known -> known.replicas(replication)));
  }

  private Optional<Ownership> ownership(Replication replication) {
    return ownerships.computeIfAbsent(
        replication, unused -> replicas(replication).map(this::ownership));
  }

  private Ownership ownership(List<List<Node>> replicasOfRanges) {
    Partitioner partitioner = ring.orElseThrow().partitioner();
    Map<String, Double> shares = new HashMap<>();
    for (int i = 0; i < ranges.size(); i++) {
      double share = partitioner.hashed() ? partitioner.share(ranges.get(i)) : 1.0 / ranges.size();
      replicasOfRanges.get(i).forEach(node -> shares.merge(node.address(), share, Double::sum));
    }
    return new Ownership(shares, "Each node's ownership of the ring is allowed for.");
  }
}
