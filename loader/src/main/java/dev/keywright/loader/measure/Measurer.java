package dev.keywright.loader.measure;

import dev.keywright.core.failure.ClusterException;
import dev.keywright.core.failure.InputException;
import dev.keywright.core.measurement.Measurement;
import dev.keywright.core.measurement.Sizes;
import dev.keywright.core.measurement.Source;
import dev.keywright.core.measurement.TableMeasurement;
import dev.keywright.core.measurement.Traffic;
import dev.keywright.core.progress.Progress;
import dev.keywright.core.ring.Node;
import dev.keywright.core.schema.Table;
import dev.keywright.core.schema.TableName;
import dev.keywright.loader.connection.Connection;
import dev.keywright.loader.connection.Keyspace;
import dev.keywright.loader.traffic.TrafficObserver;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Measures the tables of a live keyspace, and changes nothing there. Each figure names its source.
 *
 * <p>An interrupt gives a partial measurement, which {@link #resume} completes; the thread's flag
 * is then clear, so that the caller can still save it.
 */
public final class Measurer {
  private final Connection connection;
  private final MeasureOptions options;
  private final Progress progress;

  /** A measurer that reports to {@code progress}. */
  public Measurer(Connection connection, MeasureOptions options, Progress progress) {
    this.connection = connection;
    this.options = options;
    this.progress = progress;
  }

  /**
   * Measures the keyspace's tables; narrow it with {@link Keyspace#withTables}.
   *
   * @throws ClusterException if nothing at all could be read
   */
  public Measurement measure(Keyspace keyspace) throws InterruptedException {
    return measure(keyspace, Map.of(), new ArrayList<>());
  }

  /**
   * Measures only what an earlier measurement of these tables left out, and adds it.
   *
   * @throws InputException if the cluster, its ring or a table has changed since
   */
  public Measurement resume(Keyspace keyspace, Measurement saved) throws InterruptedException {
    Map<TableName, TableMeasurement> earlier =
        Earlier.tables(saved, keyspace, connection.cluster(), connection.ring());
    List<String> notes = new ArrayList<>();
    notes.add("This continues a measurement of " + saved.takenAt() + ", whose figures it keeps.");
    return measure(keyspace, earlier, notes);
  }

  private Measurement measure(
      Keyspace keyspace, Map<TableName, TableMeasurement> earlier, List<String> notes)
      throws InterruptedException {
    if (keyspace.tables().isEmpty()) {
      throw new InputException("Keyspace " + keyspace.name() + " has no tables.");
    }
    Instant takenAt = Instant.now().truncatedTo(ChronoUnit.SECONDS);
    // Traffic comes first, so that it holds none of the scan's own reads.
    Map<TableName, Traffic> traffic = traffic(keyspace);
    var sizer = new TableSizer(connection, keyspace.replication(), options, progress);
    List<TableMeasurement> tables = new ArrayList<>();
    for (Table table : keyspace.tables()) {
      Optional<TableMeasurement> before = Optional.ofNullable(earlier.get(table.name()));
      Sizes known = before.map(TableMeasurement::sizes).orElse(null);
      tables.add(
          new TableMeasurement(
              table.name(),
              table,
              keyspace.replication(),
              options.source() == SizeSource.NONE ? known : sizer.sizes(table, known),
              traffic.getOrDefault(
                  table.name(), before.map(TableMeasurement::traffic).orElse(null)),
              null,
              List.of()));
    }
    if (!sizer.interrupted() && traffic.isEmpty()) {
      requireSomething(tables);
    }
    notes.addAll(notes(keyspace, tables));
    // An interrupt that came after the last read has nothing left to stop.
    var _ = Thread.interrupted();
    return new Measurement(takenAt, connection.cluster(), tables, notes);
  }

  private Map<TableName, Traffic> traffic(Keyspace keyspace) throws InterruptedException {
    Duration window = options.traffic();
    if (window == null) {
      return Map.of();
    }
    try (TrafficObserver observer = TrafficObserver.connect(connection, options.jmx())) {
      List<TableName> names = keyspace.tables().stream().map(Table::name).toList();
      return observer.observe(names, window, options.top(), progress);
    }
  }

  private static void requireSomething(List<TableMeasurement> tables) {
    List<Sizes> sizes = sizes(tables);
    if (!sizes.isEmpty()
        && sizes.stream()
            .allMatch(one -> one.coverage().share() == 0 && one.partitions() == null)) {
      throw new ClusterException(
          "Nothing could be measured: " + sizes.getFirst().coverage().gaps().getFirst().reason());
    }
  }

  private List<String> notes(Keyspace keyspace, List<TableMeasurement> tables) {
    List<String> notes = new ArrayList<>();
    List<String> unreached =
        connection.cluster().nodes().stream()
            .map(Node::address)
            .filter(node -> !connection.reaches(node))
            .toList();
    if (!unreached.isEmpty()) {
      notes.add(
          connection.settings().contactPointOnly()
              ? "Only the contact point was dialled, not " + String.join(", ", unreached) + "."
              : "Out of reach: "
                  + String.join(", ", unreached)
                  + ". If that is because of Docker or NAT, add `--contact-point-only`.");
    }
    if (connection.ring().replicas(keyspace.replication()).isEmpty()) {
      notes.add(
          "The ring does not place this keyspace's data, so the figures are one node's view.");
    }
    if (options.source() == SizeSource.AUTO
        && sizes(tables).stream().anyMatch(sizes -> sizes.source() == Source.PLUGIN)) {
      notes.add(
          "The plugin sized the large tables, and counts no rows. For those, use `--source scan`.");
    }
    return notes;
  }

  private static List<Sizes> sizes(List<TableMeasurement> tables) {
    return tables.stream().flatMap(table -> Optional.ofNullable(table.sizes()).stream()).toList();
  }
}
