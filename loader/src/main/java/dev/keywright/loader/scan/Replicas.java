package dev.keywright.loader.scan;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.datastax.oss.driver.api.core.cql.AsyncResultSet;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import dev.keywright.core.failure.ClusterException;
import dev.keywright.core.ring.Node;
import dev.keywright.core.ring.Replication;
import dev.keywright.core.ring.Ring;
import dev.keywright.core.schema.Table;
import dev.keywright.loader.connection.Connection;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Chooses the node and the consistency level for each request of a scan. Thread-safe. */
final class Replicas {
  /*
   * A read above ONE makes Cassandra write to any replica that is behind, and a read of keys alone
   * plants rows there without their cells. So by default a piece is counted through each local
   * replica at ONE, and read through the one that has the most. Only where the table's read_repair
   * is NONE is ALL both true and harmless, and used.
   *
   * CQL cannot name the replica that answers. A coordinator that is a replica reads its own copy,
   * unless the dynamic snitch finds another much faster. SimpleSnitch has no such preference, so
   * under it equal counts prove nothing.
   */
  private final Connection connection;
  private final Counting counting;
  private final @Nullable ConsistencyLevel chosenLevel;
  private final List<Node> nodes;
  private final List<List<Node>> byRange;

  private final boolean reconcilesHarmlessly;
  private final AtomicInteger turn = new AtomicInteger();
  private final AtomicReference<Agreement> agreement = new AtomicReference<>(Agreement.AGREED);

  Replicas(
      Connection connection,
      Ring ring,
      Replication replication,
      Table table,
      Counting counting,
      @Nullable ConsistencyLevel chosenLevel) {
    this.connection = connection;
    this.counting = counting;
    this.chosenLevel = chosenLevel;
    nodes = ring.nodes();

    // Each node has its own copy of a local system table, so one node is read throughout.
    List<Node> first =
        nodes.stream().filter(node -> connection.reaches(node.address())).limit(1).toList();
    byRange =
        ring.replicas(replication)
            .orElseGet(() -> Collections.nCopies(ring.ranges().size(), first));
    reconcilesHarmlessly =
        "'NONE'".equalsIgnoreCase(table.options().get("read_repair"))
            && nodes.stream().allMatch(this::isLocal);
  }

  Agreement agreement() {
    return Objects.requireNonNull(agreement.get());
  }

  /** The nodes through which to read a piece, the best first. Empty if its replicas are down. */
  List<String> choose(Piece piece) throws InterruptedException {
    List<String> coordinators = coordinators(piece);
    List<Node> peers = nearest(byRange.get(piece.ringRange()));
    ConsistencyLevel level = level(piece);
    boolean single = level.equals(ConsistencyLevel.ONE) || level.equals(ConsistencyLevel.LOCAL_ONE);
    if (!single || peers.size() < 2 || coordinators.isEmpty()) {
      return coordinators;
    }
    List<String> live = reached(peers);
    Map<String, Long> counts =
        chosenLevel == null && live.size() > 1 ? compare(piece, live) : Map.of();
    if (counts.size() < peers.size() || !prefersOwnCopy()) {
      record(Agreement.UNCHECKED);
    }
    coordinators.sort(Comparator.comparingLong(node -> -counts.getOrDefault(node, -1L)));
    return coordinators;
  }

  /** The nodes that can serve a piece now: local replicas, else remote ones, else any node. */
  List<String> coordinators(Piece piece) {
    List<Node> replicas = byRange.get(piece.ringRange());
    List<String> live = new ArrayList<>(reached(nearest(replicas)));
    if (live.isEmpty()) {
      live.addAll(reached(replicas));
    }
    boolean seenToDie = replicas.stream().map(Node::address).allMatch(connection::lost);
    if (live.isEmpty() && !seenToDie) {
      // A replica that this client never reached may be alive behind NAT.
      live.addAll(reached(nearest(nodes)));
    }
    Collections.rotate(live, turn.getAndIncrement());
    return live;
  }

  /** Why a piece has no coordinator. */
  String absence(Piece piece) {
    List<Node> replicas = byRange.get(piece.ringRange());
    return replicas.isEmpty()
        ? "the keyspace's replication places no replica here"
        : replicas.stream()
            .map(Node::address)
            .collect(Collectors.joining(", ", "no replica is up (", ")"));
  }

  CompletionStage<AsyncResultSet> send(SimpleStatement statement, Piece piece, String coordinator) {
    return connection
        .session()
        .executeAsync(
            statement.setNode(connection.node(coordinator)).setConsistencyLevel(level(piece)));
  }

  private ConsistencyLevel level(Piece piece) {
    if (chosenLevel != null) {
      return chosenLevel;
    }
    List<Node> replicas = byRange.get(piece.ringRange());
    return reconcilesHarmlessly && reached(replicas).size() == replicas.size()
        ? ConsistencyLevel.ALL
        : ConsistencyLevel.ONE;
  }

  /** Rows that arrive between two counts make them differ too, but a second round catches up. */
  private Map<String, Long> compare(Piece piece, List<String> replicas)
      throws InterruptedException {
    Map<String, Long> counts = count(piece, replicas);
    if (Set.copyOf(counts.values()).size() > 1) {
      long most = Collections.max(counts.values());
      if (count(piece, replicas).values().stream().anyMatch(later -> later < most)) {
        record(Agreement.DISAGREED);
      }
    }
    return counts;
  }

  private Map<String, Long> count(Piece piece, List<String> replicas) throws InterruptedException {
    Map<String, CompletionStage<AsyncResultSet>> sent = new LinkedHashMap<>();
    SimpleStatement count = counting.rows(piece.range());
    replicas.forEach(node -> sent.put(node, send(count, piece, node)));
    Map<String, Long> counts = new LinkedHashMap<>();
    for (var request : sent.entrySet()) {
      try {
        AsyncResultSet answer = connection.await(request.getValue());
        counts.put(request.getKey(), Objects.requireNonNull(answer.one()).getLong(0));
      } catch (ClusterException _) {
        record(Agreement.UNCHECKED);
      }
    }
    return counts;
  }

  /** Without the setting, the one datacenter and rack that SimpleSnitch reports give it away. */
  private boolean prefersOwnCopy() throws InterruptedException {
    return connection
        .setting("endpoint_snitch")
        .map(snitch -> !snitch.endsWith("SimpleSnitch"))
        .orElseGet(() ->
            !nodes.stream()
                .allMatch(node ->
                    "datacenter1".equals(node.datacenter()) && "rack1".equals(node.rack())));
  }

  private void record(Agreement found) {
    agreement.accumulateAndGet(found, Agreement::worst);
  }

  /** Those in the local datacenter, or all if it has none. */
  private List<Node> nearest(List<Node> candidates) {
    List<Node> local = candidates.stream().filter(this::isLocal).toList();
    return local.isEmpty() ? candidates : local;
  }

  private boolean isLocal(Node node) {
    return connection.datacenter().equals(node.datacenter());
  }

  private List<String> reached(List<Node> candidates) {
    return candidates.stream().map(Node::address).filter(connection::reaches).toList();
  }
}
