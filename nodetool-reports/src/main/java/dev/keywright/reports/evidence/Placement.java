package dev.keywright.reports.evidence;

import dev.keywright.core.ring.Node;
import dev.keywright.core.ring.Replication;
import dev.keywright.core.ring.Ring;
import dev.keywright.core.ring.Token;
import dev.keywright.core.ring.TokenRange;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One output of describering.
 *
 * @param keyspace which only a pasted command tells
 * @param replicas the addresses that hold the range that ends at each token, its owner first
 */
public record Placement(@Nullable String keyspace, Map<String, List<String>> replicas) {
  /** The replication that puts the replicas where they were printed, if a usual one does. */
  Optional<Replication> replication(Ring ring) {
    List<String> first = replicas.values().iterator().next();
    Map<String, String> byDatacenter = new TreeMap<>(Map.of("class", "NetworkTopologyStrategy"));
    ring.nodes().stream()
        .filter(node -> first.contains(node.address()))
        .collect(
            Collectors.groupingBy(node -> String.valueOf(node.datacenter()), Collectors.counting()))
        .forEach((datacenter, count) -> byDatacenter.put(datacenter, count.toString()));
    Map<String, String> simple =
        Map.of("class", "SimpleStrategy", "replication_factor", Integer.toString(first.size()));
    return Stream.of(byDatacenter, simple)
        .map(Replication::new)
        .filter(candidate -> fits(ring, candidate))
        .findFirst();
  }

  private boolean fits(Ring ring, Replication candidate) {
    List<TokenRange> ranges = ring.ranges();
    return ring.replicas(candidate)
        .filter(placed ->
            IntStream.range(0, ranges.size())
                .allMatch(i -> same(placed.get(i), ranges.get(i).end())))
        .isPresent();
  }

  private boolean same(List<Node> placed, Token end) {
    return placed.stream()
        .map(Node::address)
        .collect(Collectors.toSet())
        .equals(Set.copyOf(replicas.getOrDefault(end.text(), List.of())));
  }
}
