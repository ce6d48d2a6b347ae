package dev.keywright.loader.connection;

import com.datastax.oss.driver.api.core.metadata.Metadata;
import com.datastax.oss.driver.api.core.metadata.NodeState;
import com.datastax.oss.driver.api.core.metadata.TokenMap;
import com.datastax.oss.driver.internal.core.metadata.DefaultNode;
import dev.keywright.core.failure.ClusterException;
import dev.keywright.core.measurement.Cluster;
import dev.keywright.core.ring.Node;
import dev.keywright.core.ring.Partitioner;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** The nodes that a cluster had when the connection opened, each under its name in reports. */
final class Topology {
  private final Map<String, DefaultNode> nodes = new LinkedHashMap<>();
  private final Metadata metadata;
  private final Partitioner partitioner;

  Topology(Metadata metadata) {
    this.metadata = metadata;
    partitioner =
        metadata
            .getTokenMap()
            .map(TokenMap::getPartitionerName)
            .flatMap(Partitioner::named)
            .orElseThrow(() ->
                new ClusterException(
                    "The cluster's partitioner is not Murmur3, Random or ByteOrdered."));
    // The token map drops the trailing zeros of ordered tokens; DefaultNode has them as sent.
    List<DefaultNode> members =
        metadata.getNodes().values().stream()
            .map(DefaultNode.class::cast)
            .sorted(
                Comparator.comparing(
                        (DefaultNode node) -> gossip(node).getAddress().getAddress(),
                        Arrays::compareUnsigned)
                    .thenComparingInt(Topology::port))
            .toList();
    Map<String, Long> sharing =
        members.stream().collect(Collectors.groupingBy(Topology::ip, Collectors.counting()));
    for (DefaultNode node : members) {
      String ip = ip(node);
      String host = ip.contains(":") ? "[" + ip + "]" : ip;
      nodes.put(sharing.getOrDefault(ip, 1L) == 1 ? ip : host + ":" + port(node), node);
    }
  }

  Set<String> addresses() {
    return nodes.keySet();
  }

  DefaultNode node(String address) {
    return Objects.requireNonNull(nodes.get(address), address);
  }

  String address(com.datastax.oss.driver.api.core.metadata.Node node) {
    return nodes.entrySet().stream()
        .filter(known -> Objects.equals(known.getValue().getHostId(), node.getHostId()))
        .map(Map.Entry::getKey)
        .findAny()
        .orElseGet(() -> Failures.place(node));
  }

  Cluster cluster() {
    return new Cluster(
        metadata.getClusterName().orElse(null),
        partitioner,
        nodes.entrySet().stream().map(node -> describe(node.getKey(), node.getValue())).toList());
  }

  Partitioner partitioner() {
    return partitioner;
  }

  private Node describe(String address, DefaultNode node) {
    NodeState state = node.getState();
    return new Node(
        address,
        node.getDatacenter(),
        node.getRack(),
        node.getRawTokens().stream().map(partitioner::parse).sorted().toList(),
        state == NodeState.UNKNOWN ? null : state == NodeState.UP,
        Objects.toString(node.getCassandraVersion(), null),
        null,
        null);
  }

  private static String ip(DefaultNode node) {
    return gossip(node).getAddress().getHostAddress();
  }

  /** The address by which the other nodes, and nodetool, know a node. */
  private static InetSocketAddress gossip(DefaultNode node) {
    return node.getBroadcastAddress().orElseGet(() -> dialled(node));
  }

  private static int port(DefaultNode node) {
    return dialled(node).getPort();
  }

  private static InetSocketAddress dialled(DefaultNode node) {
    return (InetSocketAddress) node.getEndPoint().resolve();
  }
}
