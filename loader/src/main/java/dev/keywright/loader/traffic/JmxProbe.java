package dev.keywright.loader.traffic;

import dev.keywright.core.failure.ClusterException;
import dev.keywright.core.measurement.Source;
import dev.keywright.core.ring.Ring;
import dev.keywright.core.schema.Table;
import dev.keywright.core.schema.TableName;
import dev.keywright.loader.jmx.JmxEndpoints;
import dev.keywright.loader.jmx.JmxNode;
import dev.keywright.loader.jmx.Meters;
import dev.keywright.loader.jmx.TableSampler;
import dev.keywright.loader.jmx.TableSampler.Operation;
import dev.keywright.loader.jmx.TableSampler.Sample;
import dev.keywright.loader.traffic.NodeTraffic.Totals;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Observes a node through Cassandra's own samplers.
 *
 * <p>A sampler has no owner: whoever finishes it takes its data. So this finishes exactly those
 * that it began, and on every path, since one that is left running refuses everyone else.
 */
final class JmxProbe implements Probe {
  private static final Duration SPARE_TIME = Duration.ofSeconds(15);

  private final JmxEndpoints endpoints;
  private final String address;
  private final Ring ring;
  private @Nullable JmxNode connected;

  JmxProbe(JmxEndpoints endpoints, String address, Ring ring) {
    this.endpoints = endpoints;
    this.address = address;
    this.ring = ring;
  }

  @Override
  public void prepare() throws InterruptedException {
    node();
  }

  private JmxNode node() throws InterruptedException {
    if (connected == null) {
      connected = endpoints.connect(address);
    }
    return connected;
  }

  @Override
  public Observation start(List<Table> tables, Duration planned) throws InterruptedException {
    Sampling sampling = new Sampling(node(), planned.multipliedBy(2).plus(SPARE_TIME));
    try {
      sampling.begin(tables);
      return sampling;
    } catch (ClusterException e) {
      sampling.abandonAfter(e);
      // The node may have restarted, after which only a new connection can reach it.
      close();
      throw e;
    }
  }

  @Override
  public void close() {
    if (connected != null) {
      connected.close();
      connected = null;
    }
  }

  private record Begun(Table table, Totals before, long nanos) {}

  private record Ended(
      Table table, Duration length, Totals totals, List<Sample> writes, List<Sample> reads) {}

  private final class Sampling implements Observation {
    private final JmxNode node;
    private final Duration limit;
    private final List<Begun> tables = new ArrayList<>();
    private final Set<TableSampler> running = new HashSet<>();
    private long droppedBefore;

    Sampling(JmxNode node, Duration limit) {
      this.node = node;
      this.limit = limit;
    }

    void begin(List<Table> wanted) {
      droppedBefore = node.call(Meters::droppedSamples);
      for (Table table : wanted) {
        for (Operation operation : Operation.values()) {
          TableSampler sampler = new TableSampler(table.name(), operation);
          running.add(node.call(server -> sampler.begin(server, limit)));
        }
        tables.add(new Begun(table, totals(table.name()), System.nanoTime()));
      }
    }

    @Override
    public Map<TableName, NodeTraffic> finish() {
      List<Ended> ended = new ArrayList<>();
      try {
        tables.forEach(table -> ended.add(end(table)));
      } catch (ClusterException e) {
        abandonAfter(e);
        throw e;
      }
      long dropped = node.call(Meters::droppedSamples) - droppedBefore;
      long kept =
          ended.stream().mapToLong(e -> Samples.total(e.writes) + Samples.total(e.reads)).sum();
      double keptShare = dropped == 0 ? 1 : (double) kept / (kept + dropped);
      Map<TableName, NodeTraffic> traffic = new HashMap<>();
      for (Ended table : ended) {
        Samples samples = new Samples(table.writes, table.reads, dropped, keptShare);
        traffic.put(
            table.table.name(),
            new NodeTraffic(
                address,
                Source.JMX,
                table.length,
                table.totals,
                samples.detail(table.table, ring, table.totals.writes())));
      }
      return traffic;
    }

    /** Stops both samplers at once: fetching one's keys is slow, and the other would go on. */
    private Ended end(Begun begun) {
      TableName name = begun.table.name();
      Totals totals = totals(name).minus(begun.before);
      Duration length = Duration.ofNanos(System.nanoTime() - begun.nanos);
      if (length.compareTo(limit) > 0) {
        throw new ClusterException("The window outlasted the node's sampler.");
      }
      var writes = stop(new TableSampler(name, Operation.WRITES), TableSampler.CAPACITY);
      var reads = stop(new TableSampler(name, Operation.READS), TableSampler.CAPACITY);
      return new Ended(begun.table, length, totals, JmxNode.join(writes), JmxNode.join(reads));
    }

    @Override
    public void abandon() {
      stopAll().join();
    }

    /** A node that has just let a call time out is told to stop, but not waited for again. */
    void abandonAfter(ClusterException failure) {
      CompletableFuture<?> stopped = stopAll();
      if (!(failure.getCause() instanceof TimeoutException)) {
        stopped.join();
      }
    }

    private CompletableFuture<?> stopAll() {
      CompletableFuture<?>[] stops =
          List.copyOf(running).stream()
              .map(sampler -> stop(sampler, 1))
              .toArray(CompletableFuture<?>[]::new);
      // A sampler that cannot be reached stops by itself at its limit.
      return CompletableFuture.allOf(stops).exceptionally(_ -> null);
    }

    private CompletableFuture<List<Sample>> stop(TableSampler sampler, int top) {
      running.remove(sampler);
      return node.start(server -> sampler.finish(server, top));
    }

    private Totals totals(TableName table) {
      return node.call(server ->
          new Totals(
              Meters.ofTable(server, table, "WriteLatency"),
              Meters.ofTable(server, table, "ReadLatency"),
              Meters.ofTable(server, table, "CoordinatorReadLatency")));
    }
  }
}
