package dev.keywright.loader.load;

import dev.keywright.core.failure.ClusterException;
import dev.keywright.core.failure.InputException;
import dev.keywright.core.measurement.Measurement;
import dev.keywright.core.measurement.TableMeasurement;
import dev.keywright.core.progress.Progress;
import dev.keywright.core.schema.Table;
import dev.keywright.core.unit.ByteSizes;
import dev.keywright.core.unit.Counts;
import dev.keywright.core.unit.Durations;
import dev.keywright.loader.connection.Connection;
import dev.keywright.loader.connection.Keyspace;
import dev.keywright.loader.executor.PlanExecutor;
import dev.keywright.loader.generate.Dataset;
import dev.keywright.loader.generate.DefaultScale;
import dev.keywright.loader.generate.HotKeys;
import dev.keywright.loader.live.LiveTraffic;
import dev.keywright.loader.measure.MeasureOptions;
import dev.keywright.loader.measure.Measurer;
import dev.keywright.loader.measure.SizeSource;
import dev.keywright.modeler.design.Design;
import dev.keywright.modeler.design.TableDesign;
import dev.keywright.modeler.run.Forecast;
import dev.keywright.modeler.run.HistoryResult;
import dev.keywright.modeler.run.LiveResult;
import dev.keywright.modeler.run.LoadResult;
import dev.keywright.modeler.run.Scale;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A design's tables on a cluster, created empty and ready for load. Call {@link #run} for the whole
 * of {@code keywright load}, or its steps one by one.
 */
public final class Load {
  private final Connection connection;
  private final LoadOptions options;
  private final Dataset dataset;
  private final Keyspace keyspace;
  private final List<Forecast> forecasts;
  private final PlanExecutor executor;

  private Load(
      Connection connection,
      LoadOptions options,
      Dataset dataset,
      Keyspace keyspace,
      List<Forecast> forecasts,
      PlanExecutor executor) {
    this.connection = connection;
    this.options = options;
    this.dataset = dataset;
    this.keyspace = keyspace;
    this.forecasts = forecasts;
    this.executor = executor;
  }

  /**
   * Says how much will be written, creates the design's tables and records their hot keys.
   *
   * @throws InputException if the keyspace is not Keywright's, or the history is too large
   */
  public static Load create(
      Connection connection, Design design, LoadOptions options, Progress progress)
      throws InterruptedException {
    if (design.tables().isEmpty()) {
      throw new InputException("The design has no table to load. `keywright design` says why.");
    }
    Scale scale =
        DefaultScale.of(design, options.history(), options.keys(), options.seed(), options.end());
    var dataset = new Dataset(design, scale);
    int replicas = fitReplication(connection, design, progress);
    List<Forecast> forecasts = dataset.forecasts(replicas, connection.writesNewFormat());
    String amount = amount(scale, forecasts, options.mostBytes());
    Keyspace keyspace =
        new OwnKeyspace(connection, design.workload().keyspace(), replicas, design.schema())
            .create(
                () ->
                    progress.say(
                        "Will write " + (rows(forecasts) == 0 ? "no history" : amount) + "."),
                progress);
    PlanExecutor executor =
        connection.await(
            PlanExecutor.prepare(
                connection.session(),
                design,
                (_, _, statement) ->
                    connection
                        .session()
                        .executeAsync(statement.setConsistencyLevel(options.consistency()))));
    for (TableDesign table : design.tables()) {
      for (HotKeys.Key key : HotKeys.of(dataset, table.layout())) {
        connection.await(executor.markHot(table.layout().entity(), key.values(), key.share()));
      }
    }
    return new Load(connection, options, dataset, keyspace, forecasts, executor);
  }

  /** The keyspace with the design's tables alone, as {@link Measurer} takes it. */
  public Keyspace keyspace() {
    List<Table> tables = new ArrayList<>();
    for (Table designed : dataset.design().schema()) {
      keyspace.table(designed.name().name()).ifPresent(tables::add);
    }
    return keyspace.withTables(tables);
  }

  /** What the history should make of each of the design's tables. */
  public List<Forecast> forecasts() {
    return forecasts;
  }

  /**
   * Writes the history, once. A failure or an interrupt, which stays set, gives a partial result.
   */
  public HistoryResult writeHistory(Progress progress) {
    long planned = rows(forecasts);
    try (Progress.Task task = progress.start("Writing history", planned)) {
      var pipeline = new Pipeline(connection.session(), options.consistency(), task);
      return new HistoryWriter(dataset, executor, pipeline).write(planned);
    }
  }

  /**
   * Runs live traffic for a time, with each of the workload's rates multiplied by a factor. A
   * failure of the cluster or an interrupt, which stays set, gives a partial result.
   */
  public LiveResult runTraffic(Duration duration, double factor, Progress progress)
      throws InterruptedException {
    return new LiveTraffic(connection, dataset, keyspace.replication(), options.consistency())
        .run(duration, factor, progress);
  }

  /**
   * Writes the history, measures it, and runs live traffic. The first step that ends early is the
   * last; the result says why, and the thread's interrupt flag is clear.
   *
   * @throws ClusterException if not a row could be written
   */
  public LoadResult run(Duration duration, double factor, Progress progress) {
    HistoryResult history = writeHistory(progress);
    String stopped = history.stopped();
    if (stopped != null && history.written() == 0 && !Thread.currentThread().isInterrupted()) {
      throw new ClusterException(stopped);
    }
    Measurement measurement = unmeasured();
    LiveResult live = null;
    try {
      if (stopped == null && !dataset.scale().history().isZero()) {
        measurement =
            new Measurer(connection, MeasureOptions.sizesFrom(SizeSource.SCAN), progress)
                .measure(keyspace());
        stopped = firstGap(measurement);
      }
      if (stopped == null && !duration.isZero()) {
        live = runTraffic(duration, factor, progress);
        measurement = withTraffic(measurement, live);
        stopped = live.stopped();
      }
    } catch (ClusterException e) {
      stopped = e.getMessage();
    } catch (InterruptedException _) {
      stopped = LiveTraffic.INTERRUPTED;
    }
    var _ = Thread.interrupted();
    int replicas = keyspace.replication().factor(connection.datacenter());
    return new LoadResult(
        dataset.design(),
        dataset.scale(),
        replicas,
        forecasts,
        history,
        measurement,
        live,
        stopped);
  }

  private static int fitReplication(Connection connection, Design design, Progress progress) {
    int wanted = design.workload().cluster().replication();
    long nodes =
        connection.cluster().nodes().stream()
            .filter(node -> connection.datacenter().equals(node.datacenter()))
            .count();
    if (nodes < wanted) {
      progress.say(
          "The workload asks for replication %d, but %s has %s: using replication %d."
              .formatted(wanted, connection.datacenter(), Counts.of(nodes, "node"), nodes));
    }
    return (int) Math.min(wanted, nodes);
  }

  /** How much the history is, in words; refuses too much. */
  private static String amount(Scale scale, List<Forecast> forecasts, long mostBytes) {
    double bytes = forecasts.stream().mapToDouble(Forecast::bytes).sum();
    String amount =
        "%s, about %s uncompressed on each replica (%s of history, up to %s)"
            .formatted(
                Counts.of(rows(forecasts), "row"),
                ByteSizes.format(bytes),
                Durations.format(scale.history()),
                Counts.of(scale.keys(), "key"));
    if (bytes > mostBytes) {
      throw new InputException(
          "This load would write %s, which is over %s. Shorten --history, lower --keys, or raise --max-size."
              .formatted(amount, ByteSizes.format(mostBytes)));
    }
    return amount;
  }

  private static long rows(List<Forecast> forecasts) {
    return forecasts.stream().mapToLong(Forecast::rows).sum();
  }

  private Measurement unmeasured() {
    List<TableMeasurement> tables =
        keyspace().tables().stream()
            .map(table ->
                new TableMeasurement(
                    table.name(), table, keyspace.replication(), null, null, null, List.of()))
            .toList();
    Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);
    return new Measurement(now, connection.cluster(), tables, List.of());
  }

  private static @Nullable String firstGap(Measurement measurement) {
    for (TableMeasurement table : measurement.tables()) {
      if (table.sizes() != null && table.sizes().coverage().partial()) {
        return "Measuring was cut short: " + table.sizes().coverage().gaps().getFirst().reason();
      }
    }
    return null;
  }

  private static Measurement withTraffic(Measurement sizes, LiveResult live) {
    return new Measurement(
        sizes.takenAt(),
        sizes.cluster(),
        sizes.tables().stream().map(t -> t.withTraffic(live.tables().get(t.name()))).toList(),
        sizes.notes());
  }
}
