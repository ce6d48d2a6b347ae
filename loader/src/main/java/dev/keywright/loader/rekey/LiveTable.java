package dev.keywright.loader.rekey;

import dev.keywright.core.failure.ClusterException;
import dev.keywright.core.failure.InputException;
import dev.keywright.core.progress.Progress;
import dev.keywright.core.ring.Node;
import dev.keywright.core.ring.Replication;
import dev.keywright.core.ring.Ring;
import dev.keywright.core.schema.Column;
import dev.keywright.core.schema.Table;
import dev.keywright.core.schema.TableName;
import dev.keywright.core.unit.Counts;
import dev.keywright.loader.connection.Connection;
import dev.keywright.loader.connection.JmxSettings;
import dev.keywright.loader.connection.Keyspace;
import dev.keywright.loader.connection.LiveSchema;
import dev.keywright.loader.scan.RangeReader;
import dev.keywright.loader.scan.Reading;
import dev.keywright.loader.scan.ScanOptions;
import dev.keywright.loader.scan.SizeScan;
import dev.keywright.loader.traffic.TrafficObserver;
import dev.keywright.modeler.rekey.Brief;
import dev.keywright.modeler.rekey.Heat;
import dev.keywright.modeler.rekey.Trial;
import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The table of a cluster that is to be rekeyed. Nothing here writes to the cluster. */
public record LiveTable(Connection connection, Keyspace keyspace) {
  private static final int HOTTEST_KEPT = 20;

  /**
   * The table that a user means by {@code KEYSPACE.TABLE}.
   *
   * @throws InputException if there is none, or it is a view
   */
  public static LiveTable find(Connection connection, String typed) throws InterruptedException {
    var live = new LiveTable(connection, connection.catalog().resolveTable(typed));
    if (live.keyspace.views().contains(live.table().name().name())) {
      throw new InputException(
          live.table().name().dotted() + " is a materialized view; rekey works on tables.");
    }
    return live;
  }

  /** The table's definition. */
  public Table table() {
    return keyspace.tables().getFirst();
  }

  /** Where the table lies: in the datacenter of the connection, or else in one that holds it. */
  public Brief.Setting setting() {
    Ring ring = connection.ring();
    String datacenter =
        Stream.concat(
                Stream.of(connection.datacenter()),
                ring.nodes().stream().map(node -> String.valueOf(node.datacenter())))
            .filter(name -> !keyspace.isAbsentFrom(name))
            .findFirst()
            .orElse(connection.datacenter());
    Predicate<Node> local = node -> datacenter.equals(node.datacenter());
    long nodes = ring.nodes().stream().filter(local).count();
    long replicas =
        ring.replicas(keyspace.replication())
            .map(byRange -> byRange.getFirst().stream().filter(local).count())
            .orElse(1L);
    return new Brief.Setting(
        LiveSchema.of(connection, keyspace), (int) Math.max(1, nodes), (int) Math.max(1, replicas));
  }

  /**
   * Counts the table's requests for a while.
   *
   * @throws ClusterException if no node can tell which partitions take them
   */
  public Heat observe(JmxSettings jmx, Duration length, Progress progress)
      throws InterruptedException {
    TableName name = table().name();
    try (TrafficObserver observer = TrafficObserver.connect(connection, jmx)) {
      return Heat.of(observer.observe(List.of(name), length, HOTTEST_KEPT, progress).get(name))
          .orElseThrow(() ->
              new ClusterException(
                  "No node could count traffic by partition: that takes JMX or the plugin. Leave out --traffic to judge size alone."));
    }
  }

  /** The pass that tries keys on the table's rows. An interrupt ends it with no result. */
  public Trial.Pass pass(Brief brief, ScanOptions options, Progress progress) {
    Replication replication = keyspace.replication();
    Table table = table();
    List<String> selectors =
        table.columns().stream().skip(table.partitionKey().size()).map(Column::cql).toList();
    return keys -> {
      var models = SizeScan.sizeModels(connection, replication, table);
      try (var trial = new KeyTrial(brief, keys, connection.ring(), models)) {
        String label = "Trying " + Counts.of(keys.size(), "key");
        Reading<TrialSink> reading =
            new RangeReader(connection, replication, table, options)
                .read(selectors, trial::sink, label, progress);
        if (reading.interrupted()) {
          throw new InterruptedException();
        }
        return trial.result(reading, replication);
      }
    };
  }
}
