package dev.keywright.loader.connection;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.config.OptionsMap;
import com.datastax.oss.driver.api.core.cql.AsyncResultSet;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import com.datastax.oss.driver.api.core.cql.Statement;
import com.datastax.oss.driver.api.core.loadbalancing.NodeDistance;
import com.datastax.oss.driver.api.core.metadata.Node;
import dev.keywright.core.cql.Literals;
import dev.keywright.core.failure.ClusterException;
import dev.keywright.core.failure.InputException;
import dev.keywright.core.measurement.Cluster;
import dev.keywright.core.ring.Ring;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;

/**
 * An open connection to a cluster. Thread-safe.
 *
 * <p>Unlike the driver's own blocking calls, these methods can be interrupted. They fail with a
 * {@link ClusterException} whose cause is the driver's exception.
 */
public final class Connection implements AutoCloseable {
  private static final Duration SCHEMA_CHANGE_TIMEOUT = Duration.ofSeconds(90);
  private static final long SCHEMA_POLL_MILLIS = 20;

  private final ConnectionSettings settings;
  private final CqlSession session;
  private final Topology topology;
  private final String datacenter;
  private final Catalog catalog;
  private final Set<String> reachedAtFirst;
  private final Map<String, Optional<String>> nodeSettings = new ConcurrentHashMap<>();

  private Connection(ConnectionSettings settings, CqlSession session, OptionsMap overrides) {
    this.settings = settings;
    this.session = session;
    topology = new Topology(session.getMetadata());
    datacenter = localDatacenter(session.getMetadata().getNodes().values());
    catalog = new Catalog(this, overrides);
    reachedAtFirst = Set.copyOf(topology.addresses().stream().filter(this::reaches).toList());
  }

  /** Connects, and learns the nodes and their tokens. */
  public static Connection open(ConnectionSettings settings) throws InterruptedException {
    OptionsMap overrides = Sessions.overrides(settings);
    CqlSession session;
    try {
      session = Sessions.open(settings, overrides).toCompletableFuture().get();
    } catch (ExecutionException e) {
      throw Sessions.misconfigured(e.getCause(), settings).orElseGet(() -> Failures.translate(e));
    }
    try {
      return new Connection(settings, session, overrides);
    } catch (RuntimeException e) {
      session.close();
      throw e;
    }
  }

  /** The settings with which it was opened. */
  public ConnectionSettings settings() {
    return settings;
  }

  /** The driver's session. Pass what it throws through {@link Failures#translate}. */
  public CqlSession session() {
    return session;
  }

  /** The keyspaces and their tables. */
  public Catalog catalog() {
    return catalog;
  }

  /** The datacenter to which statements are routed. */
  public String datacenter() {
    return datacenter;
  }

  /** The nodes that the cluster had when this connection opened, up or down as they are now. */
  public Cluster cluster() {
    return topology.cluster();
  }

  /** The ring of {@link #cluster}. Sorts the tokens on each call. */
  public Ring ring() {
    return new Ring(topology.partitioner(), cluster().nodes());
  }

  /** The driver's node at an address of {@link #cluster}, to pin a statement with setNode. */
  public Node node(String address) {
    return topology.node(address);
  }

  /** The address in {@link #cluster} of one of the driver's nodes. */
  public String address(Node node) {
    return topology.address(node);
  }

  /** Whether a statement pinned to this address of {@link #cluster} can be sent now. */
  public boolean reaches(String address) {
    Node node = node(address);
    return node.getDistance() != NodeDistance.IGNORED && node.getOpenConnections() > 0;
  }

  /**
   * A value from one node's cassandra.yaml; empty before 4.0, or for a role that may not see it.
   */
  public Optional<String> setting(String name) throws InterruptedException {
    Optional<String> value = nodeSettings.get(name);
    if (value == null) {
      String cql = "SELECT value FROM system_views.settings WHERE name = " + Literals.text(name);
      try {
        value =
            rows(SimpleStatement.newInstance(cql)).stream().findAny().map(row -> row.getString(0));
      } catch (ClusterException hidden) {
        value = Optional.empty();
      }
      nodeSettings.put(name, value);
    }
    return value;
  }

  /** Whether the nodes are known to write SSTables as {@code oa} or BTI, not as Cassandra 4 did. */
  public boolean writesNewFormat() throws InterruptedException {
    return !setting("storage_compatibility_mode").orElse("CASSANDRA_4").equals("CASSANDRA_4");
  }

  /** Whether a node answered when this connection opened, and no longer does. */
  public boolean lost(String address) {
    return reachedAtFirst.contains(address) && !reaches(address);
  }

  /** Prepares a statement. */
  public PreparedStatement prepare(String cql) throws InterruptedException {
    return await(session.prepareAsync(cql));
  }

  /** Runs a SELECT and returns the rows of all its pages, so it is for small results. */
  public List<Row> rows(Statement<?> statement) throws InterruptedException {
    List<Row> rows = new ArrayList<>();
    AsyncResultSet page = await(session.executeAsync(statement.setIdempotent(true)));
    page.currentPage().forEach(rows::add);
    while (page.hasMorePages()) {
      page = await(page.fetchNextPage());
      page.currentPage().forEach(rows::add);
    }
    return rows;
  }

  /** Runs DDL and waits until the live nodes agree on the schema. */
  public void changeSchema(String cql) throws InterruptedException {
    long deadline = System.nanoTime() + SCHEMA_CHANGE_TIMEOUT.toNanos();
    await(session.executeAsync(SimpleStatement.newInstance(cql).setTimeout(SCHEMA_CHANGE_TIMEOUT)));
    while (!schemasAgree()) {
      if (System.nanoTime() - deadline > 0) {
        throw new ClusterException(
            "The nodes disagree on the schema. See nodetool describecluster.");
      }
      Thread.sleep(SCHEMA_POLL_MILLIS);
    }
  }

  /**
   * Asks each node. The driver's check trusts one node's gossip, which lags by seconds and can
   * still agree on the old schema, so it serves only for the nodes that are out of reach.
   */
  private boolean schemasAgree() throws InterruptedException {
    var query = SimpleStatement.newInstance("SELECT schema_version FROM system.local");
    List<String> reached = topology.addresses().stream().filter(this::reaches).toList();
    Set<String> versions = new HashSet<>();
    for (var answer :
        reached.stream()
            .map(address -> session.executeAsync(query.setNode(node(address))))
            .toList()) {
      await(answer).currentPage().forEach(row -> versions.add(String.valueOf(row.getUuid(0))));
    }
    return versions.size() == 1
        && (reached.size() == topology.addresses().size()
            || await(session.checkSchemaAgreementAsync()));
  }

  /** Waits for one of the driver's asynchronous calls. */
  public <T> T await(CompletionStage<T> call) throws InterruptedException {
    try {
      return call.toCompletableFuture().get();
    } catch (ExecutionException e) {
      throw Failures.translate(e);
    }
  }

  /** Closes at once, abandoning requests in flight. */
  @Override
  public void close() {
    session.forceCloseAsync().toCompletableFuture().join();
  }

  private static String localDatacenter(Collection<Node> nodes) {
    List<String> all =
        nodes.stream().map(node -> String.valueOf(node.getDatacenter())).distinct().toList();
    return nodes.stream()
        .filter(node -> node.getDistance() == NodeDistance.LOCAL)
        .map(node -> String.valueOf(node.getDatacenter()))
        .findAny()
        .orElseThrow(() ->
            new InputException(
                "The cluster has no such datacenter. It has " + String.join(", ", all) + "."));
  }
}
