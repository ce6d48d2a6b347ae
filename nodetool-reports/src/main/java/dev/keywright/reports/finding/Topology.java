package dev.keywright.reports.finding;

import dev.keywright.core.measurement.Cluster;
import dev.keywright.core.measurement.TableMeasurement;
import dev.keywright.core.ring.Node;
import dev.keywright.core.ring.Partitioner;
import dev.keywright.core.ring.Replication;
import dev.keywright.core.ring.Ring;
import dev.keywright.core.ring.Token;
import dev.keywright.core.ring.TokenRange;
import dev.keywright.core.unit.Counts;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Traces a token to its range and replicas, and tells what share of the data a node should hold.
 */
final class Topology {
  private static final int USUAL_FACTOR = 3;

  private final Cluster cluster;
  private final Optional<Ring> ring;
  private final List<TokenRange> ranges;
  private final Map<String, Node> nodes = new HashMap<>();
  private final Map<Replication, Optional<List<List<Node>>>> replicas = new HashMap<>();
  private final Map<Replication, Optional<Map<String, Double>>> shares = new HashMap<>();
  private double[] widths = {};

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
   * replication on a known ring leaves one. Each guess walks the ring, so it is made on demand.
   */
  List<Supplier<Ownership>> ownerships(List<String> addresses, @Nullable Replication replication) {
    boolean onRing = addresses.stream().anyMatch(address -> !node(address).tokens().isEmpty());
    Optional<Map<String, Double>> exact = Optional.ofNullable(replication).flatMap(this::shares);
    if (onRing && exact.isPresent()) {
      return List.of(
          () -> new Ownership(exact.get(), "Each node's ownership of the ring is allowed for."));
    }
    Map<String, Double> reported = new HashMap<>();
    Map<String, Double> equal = new HashMap<>();
    for (String address : addresses) {
      Optional.ofNullable(node(address).ownership())
          .ifPresent(share -> reported.put(address, share));
      equal.put(address, Double.valueOf(0).equals(reported.get(address)) ? 0.0 : 1.0);
    }
    if (reported.size() == addresses.size()) {
      return List.of(() -> new Ownership(reported, "Each node's ownership is allowed for."));
    }
    if (!onRing || shares(Replication.ofFactor(USUAL_FACTOR)).isEmpty()) {
      return List.of(() ->
          new Ownership(
              equal,
              "Ownership is unknown and taken as equal; `nodetool ring` or `nodetool status KEYSPACE` gives it."));
    }
    return List.of(() -> guess(USUAL_FACTOR), () -> guess(2), () -> guess(1));
  }

  private Ownership guess(int factor) {
    return new Ownership(
        shares(Replication.ofFactor(factor)).orElseThrow(),
        "The replication is unknown. Ownership is worked out from the ring for %s; fewer do not explain the gap either."
            .formatted(Counts.of(factor, "replica")));
  }

  private Optional<List<List<Node>>> replicas(Replication replication) {
    return replicas.computeIfAbsent(
        replication, _ -> ring.flatMap(known -> known.replicas(replication)));
  }

  /** Keeps only the sums: on a large ring, the replicas of three guesses would crowd the heap. */
  private Optional<Map<String, Double>> shares(Replication replication) {
    return shares.computeIfAbsent(
        replication, _ -> ring.flatMap(known -> known.replicas(replication)).map(this::shares));
  }

  private Map<String, Double> shares(List<List<Node>> replicasOfRanges) {
    Partitioner partitioner = ring.orElseThrow().partitioner();
    if (widths.length == 0) {
      widths =
          ranges.stream()
              .mapToDouble(
                  range -> partitioner.hashed() ? partitioner.share(range) : 1.0 / ranges.size())
              .toArray();
    }
    Map<String, Double> sums = new HashMap<>();
    for (int i = 0; i < widths.length; i++) {
      for (Node node : replicasOfRanges.get(i)) {
        sums.merge(node.address(), widths[i], Double::sum);
      }
    }
    return sums;
  }
}
