package dev.keywright.loader.plugin;

import static java.util.Objects.requireNonNull;

import com.datastax.oss.driver.api.core.cql.AsyncResultSet;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import dev.keywright.core.failure.ClusterException;
import dev.keywright.core.measurement.Sizes;
import dev.keywright.core.progress.Progress;
import dev.keywright.core.ring.Node;
import dev.keywright.core.ring.Replication;
import dev.keywright.core.ring.Ring;
import dev.keywright.core.ring.Token;
import dev.keywright.core.ring.TokenRange;
import dev.keywright.core.schema.Table;
import dev.keywright.loader.connection.Connection;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletionStage;

/**
 * Sizes tables inside the nodes. Each token range goes to one of its replicas, so every partition
 * counts once and each node walks only its share.
 */
public final class PluginSizes {
  private static final int MOST_TOP = 1000;
  private static final int PROGRESS_STEPS = 1000;
  private static final String JOB =
      "done, progress, may_hold_deletions, split_partitions, largest, histogram, range_partitions,"
          + " range_bytes FROM keywright.size_jobs WHERE keyspace_name = ? AND table_name = ?"
          + " AND job = ? AND top = ? AND ranges = ?";

  private final Connection connection;
  private final Ring ring;
  private final Map<String, PluginNode> plugins;

  private PluginSizes(Connection connection, Ring ring, Map<String, PluginNode> plugins) {
    this.connection = connection;
    this.ring = ring;
    this.plugins = plugins;
  }

  /** Finds the nodes whose plugin this connection may use. */
  public static PluginSizes of(Connection connection) throws InterruptedException {
    Ring ring = connection.ring();
    Map<String, PluginNode> plugins = new HashMap<>();
    for (Node node : ring.nodes()) {
      PluginNode plugin = new PluginNode(connection, node.address());
      if (connection.reaches(node.address()) && plugin.isOn()) {
        plugins.put(node.address(), plugin);
      }
    }
    return new PluginSizes(connection, ring, plugins);
  }

  /**
   * The table's stored bytes and partitions; indexes do not count rows. The ranges of a node that
   * is lost on the way go to other replicas. Empty, so that the caller can scan instead, if some
   * range has no replica with the plugin or a job fails.
   */
  public Optional<Sizes> measure(Table table, int top, Progress progress)
      throws InterruptedException {
    if (plugins.isEmpty() || top > MOST_TOP) {
      return Optional.empty();
    }
    var keyspace = connection.catalog().described(table.name().keyspace());
    List<List<Node>> replicas =
        ring.replicas(new Replication(keyspace.getReplication())).orElse(List.of());
    List<SimpleStatement> jobs = new ArrayList<>();
    shareOut(replicas).forEach((plugin, ranges) -> jobs.add(job(plugin, table, top, ranges)));
    if (jobs.isEmpty()) {
      return Optional.empty();
    }
    String label = "Sizing " + table.name().dotted();
    try (Progress.Task task = progress.start(label, PROGRESS_STEPS)) {
      return Optional.of(new JobResults(ring, replicas, await(jobs, task)).sizes(table, top));
    } catch (ClusterException e) {
      progress.say(label + " with the plugin failed. " + e.getMessage());
    }
    return forgetLostNodes() ? measure(table, top, progress) : Optional.empty();
  }

  private boolean forgetLostNodes() throws InterruptedException {
    int before = plugins.size();
    for (PluginNode plugin : List.copyOf(plugins.values())) {
      if (!plugin.isOn()) {
        plugins.remove(plugin.address());
      }
    }
    return plugins.size() < before;
  }

  /**
   * Gives each range to the replica with the fewest so far, in the connection's datacenter if it
   * can; nothing if one finds no taker.
   */
  private Map<PluginNode, List<TokenRange>> shareOut(List<List<Node>> replicas) {
    Map<PluginNode, List<TokenRange>> shares = new HashMap<>();
    for (int range = 0; range < replicas.size(); range++) {
      Optional<PluginNode> taker =
          replicas.get(range).stream()
              .flatMap(node -> Optional.ofNullable(plugins.get(node.address())).stream())
              .min(
                  Comparator.comparing(this::isRemote)
                      .thenComparingInt(node -> shares.getOrDefault(node, List.of()).size()));
      if (taker.isEmpty()) {
        return Map.of();
      }
      shares.computeIfAbsent(taker.get(), _ -> new ArrayList<>()).add(ring.ranges().get(range));
    }
    return Collections.unmodifiableMap(shares);
  }

  private boolean isRemote(PluginNode plugin) {
    return !connection.datacenter().equals(connection.node(plugin.address()).getDatacenter());
  }

  private static SimpleStatement job(
      PluginNode plugin, Table table, int top, List<TokenRange> ranges) {
    List<Long> bounds = new ArrayList<>();
    for (TokenRange range : ranges) {
      bounds.add(((Token.Murmur3) range.start()).value());
      bounds.add(((Token.Murmur3) range.end()).value());
    }
    String id = UUID.randomUUID().toString();
    return plugin.statement(
        JOB, table.name().keyspace(), table.name().name(), id, Math.max(1, top), bounds);
  }

  /** Repeats each job's query until it is done. The nodes hold each query for a moment. */
  private List<Row> await(List<SimpleStatement> jobs, Progress.Task task)
      throws InterruptedException {
    List<Row> results = new ArrayList<>();
    long reported = 0;
    for (List<SimpleStatement> pending = jobs; !pending.isEmpty(); ) {
      List<CompletionStage<AsyncResultSet>> answers =
          pending.stream().map(connection.session()::executeAsync).toList();
      List<SimpleStatement> unfinished = new ArrayList<>();
      double underWay = 0;
      for (int i = 0; i < pending.size(); i++) {
        Row row = requireNonNull(connection.await(answers.get(i)).one());
        if (row.getBoolean("done")) {
          results.add(row);
        } else {
          unfinished.add(pending.get(i));
          underWay += row.getDouble("progress");
        }
      }
      long reached = Math.round(PROGRESS_STEPS * (results.size() + underWay) / jobs.size());
      task.advance(reached - reported);
      reported = reached;
      pending = unfinished;
    }
    return results;
  }
}
