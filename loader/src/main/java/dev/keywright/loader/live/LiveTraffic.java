package dev.keywright.loader.live;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import dev.keywright.core.measurement.Traffic;
import dev.keywright.core.progress.Progress;
import dev.keywright.core.ring.Node;
import dev.keywright.core.ring.Replication;
import dev.keywright.core.ring.Ring;
import dev.keywright.core.schema.Table;
import dev.keywright.core.schema.TableName;
import dev.keywright.loader.connection.Connection;
import dev.keywright.loader.executor.PlanExecutor;
import dev.keywright.loader.generate.Dataset;
import dev.keywright.modeler.design.Design;
import dev.keywright.modeler.run.LiveResult;
import dev.keywright.modeler.workload.Entity;
import dev.keywright.modeler.workload.Query;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.simple.RandomSource;

/** Runs a workload's inserts and queries at their stated rates, on tables that hold its history. */
public record LiveTraffic(
    Connection connection, Dataset dataset, Replication replication, ConsistencyLevel consistency) {
  /** The reason that a result gives for an interrupt. */
  public static final String INTERRUPTED = "It was interrupted.";

  private static final int PARTITIONS_TALLIED = 200_000;
  private static final int HOTTEST = 20;

  /** Calls that are under way at the end get this long to finish, and less after a fatal answer. */
  private static final Duration GRACE = TallyingSender.TIMEOUT.plusMillis(500);

  private static final Duration SHORT_GRACE = Duration.ofMillis(200);

  /**
   * Runs for a time, with every rate multiplied by a factor. Once calls have begun, an interrupt
   * gives the result so far and stays set.
   */
  public LiveResult run(Duration duration, double factor, Progress progress)
      throws InterruptedException {
    Design design = dataset.design();
    Ring ring = connection.ring();
    Map<String, TableTally> tallies = tallies(design.schema(), ring);
    var sender = new TallyingSender(connection.session(), consistency, tallies);
    PlanExecutor executor =
        connection.await(PlanExecutor.prepare(connection.session(), design, sender));
    var outcomes = new Outcomes();
    var schedule = new Schedule(flows(executor, factor), outcomes);
    String stopped;
    try (Progress.Task task = progress.start("Live traffic", duration.toMillis())) {
      schedule.run(duration, task);
      stopped = Thread.currentThread().isInterrupted() ? INTERRUPTED : outcomes.fatal();
      schedule.awaitAnswers(stopped == null ? GRACE : SHORT_GRACE);
    } finally {
      sender.close();
    }
    List<List<Node>> replicas = ring.replicas(replication).orElseThrow();
    Map<TableName, Traffic> tables = new LinkedHashMap<>();
    Map<TableName, Duration> medians = new LinkedHashMap<>();
    tallies.forEach((name, tally) -> {
      var table = new TableName(design.workload().keyspace(), name);
      tables.put(table, tally.traffic(schedule.window(sender.lastSent()), replicas, HOTTEST));
      tally.medianLatency().ifPresent(median -> medians.put(table, median));
    });
    return new LiveResult(schedule.window(), schedule.results(), tables, medians, stopped);
  }

  private List<Flow> flows(PlanExecutor executor, double factor) {
    Design design = dataset.design();
    UniformRandomProvider random = RandomSource.SPLIT_MIX_64.create(dataset.scale().seed());
    List<Flow> flows = new ArrayList<>();
    for (Entity entity : design.workload().entities()) {
      if (design.tables().stream().anyMatch(next -> next.layout().entity().equals(entity.name()))) {
        flows.addAll(new InsertFlows(dataset.of(entity.name()), executor, random).flows(factor));
      }
    }
    for (Query query : design.workload().queries()) {
      if (design.reads().containsKey(query.name()) || design.changes().containsKey(query.name())) {
        flows.addAll(new QueryFlows(query, dataset, executor, random).flows(factor));
      }
    }
    return flows;
  }

  private static Map<String, TableTally> tallies(List<Table> tables, Ring ring) {
    int ranges = ring.ranges().size();
    int capacity = Math.max(100, PARTITIONS_TALLIED / Math.max(1, tables.size()));
    Map<String, TableTally> tallies = new LinkedHashMap<>();
    for (Table table : tables) {
      tallies.put(table.name().name(), new TableTally(table, ring, ranges, capacity));
    }
    return tallies;
  }
}
