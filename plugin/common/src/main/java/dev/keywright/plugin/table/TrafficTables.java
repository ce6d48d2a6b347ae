package dev.keywright.plugin.table;

import dev.keywright.plugin.traffic.Counter;
import dev.keywright.plugin.traffic.HotKeys;
import dev.keywright.plugin.traffic.KeyCount;
import dev.keywright.plugin.traffic.TableTraffic;
import dev.keywright.plugin.traffic.Window;
import dev.keywright.plugin.traffic.Windows;
import dev.keywright.tally.RangeIndex;
import java.time.Duration;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.apache.cassandra.db.marshal.BooleanType;
import org.apache.cassandra.db.marshal.BytesType;
import org.apache.cassandra.db.marshal.DoubleType;
import org.apache.cassandra.db.marshal.Int32Type;
import org.apache.cassandra.db.marshal.ListType;
import org.apache.cassandra.db.marshal.LongType;
import org.apache.cassandra.db.marshal.TimestampType;
import org.apache.cassandra.db.marshal.UTF8Type;
import org.apache.cassandra.db.virtual.SimpleDataSet;
import org.apache.cassandra.db.virtual.VirtualTable;
import org.apache.cassandra.schema.TableId;
import org.apache.cassandra.schema.TableMetadata;

/**
 * The tables that start, stop and show windows of traffic. Starting and stopping are reads, so that
 * a role that may only SELECT can observe; both can safely be repeated.
 */
final class TrafficTables {
  private final Windows windows;

  TrafficTables(Windows windows) {
    this.windows = windows;
  }

  List<VirtualTable> all() {
    return List.of(
        startWindow(),
        stopWindow(),
        windows(),
        tableTraffic(),
        rangeTraffic(),
        hotPartitions(),
        heatmap());
  }

  private VirtualTable startWindow() {
    return withWindowColumns(
            ofWindow("start_window", "reading a row starts a window of about that many seconds")
                .key(Int32Type.instance, "seconds"))
        .rows((key, rows) -> {
          Duration planned = Duration.ofSeconds((Integer) key.get(1));
          describe(windows.start((String) key.get(0), planned), rows.row(key.toArray()));
        });
  }

  private VirtualTable stopWindow() {
    return withWindowColumns(ofWindow("stop_window", "reading a row stops that window"))
        .rows((key, rows) ->
            windows
                .stop((String) key.get(0))
                .ifPresent(window -> describe(window, rows.row(key.toArray()))));
  }

  private VirtualTable windows() {
    return showing(
        withWindowColumns(ofWindow("windows", "when each window began and how long it counted")),
        (name, window, rows) -> describe(window, rows.row(name)));
  }

  private static Definition withWindowColumns(Definition table) {
    return table
        .columns(TimestampType.instance, "started_at")
        .columns(BooleanType.instance, "running")
        .columns(LongType.instance, "length_ms", "faults");
  }

  private static void describe(Window window, SimpleDataSet row) {
    row.column("started_at", Date.from(window.startedAt()))
        .column("running", window.running())
        .column("length_ms", window.length().toMillis())
        .column("faults", window.faults());
  }

  private VirtualTable tableTraffic() {
    return showing(
        ofTable("table_traffic", "exact requests by table")
            .columns(LongType.instance, "writes", "written_bytes", "reads", "replica_reads")
            .columns(LongType.instance, "unlisted_writes", "unlisted_reads"),
        (name, window, rows) -> {
          Function<TableId, HotKeys> hotKeys = window.hotKeys();
          var localReads = window.localReads();
          for (TableTraffic traffic : window.tables()) {
            TableMetadata table = traffic.table();
            HotKeys hot = hotKeys.apply(table.id);
            rows.row(name, table.keyspace, table.name)
                .column("writes", traffic.total(Counter.WRITES))
                .column("written_bytes", traffic.total(Counter.WRITTEN_BYTES))
                .column("reads", traffic.total(Counter.READS))
                .column("replica_reads", localReads.getOrDefault(table.id, 0L))
                .column("unlisted_writes", hot.unlistedWrites())
                .column("unlisted_reads", hot.unlistedReads());
          }
        });
  }

  private VirtualTable rangeTraffic() {
    return showing(
        ofTable("range_traffic", "exact requests by token range")
            .clustering(LongType.instance, "range_start", "range_end")
            .columns(LongType.instance, "writes", "written_bytes", "reads", "replica_reads"),
        (name, window, rows) -> window.tables().forEach(table -> addRanges(name, table, rows)));
  }

  private static void addRanges(String name, TableTraffic traffic, SimpleDataSet rows) {
    TableMetadata table = traffic.table();
    RangeIndex ranges = traffic.ranges();
    for (int range = 0; range < ranges.size(); range++) {
      if (traffic.tookRequests(range)) {
        rows.row(name, table.keyspace, table.name, ranges.start(range), ranges.end(range));
        for (Counter counter : Counter.values()) {
          rows.column(counter.name().toLowerCase(Locale.ROOT), traffic.count(counter, range));
        }
      }
    }
  }

  private VirtualTable hotPartitions() {
    return showing(
        ofTable("hot_partitions", "the busiest partitions; a count is too low by at most error")
            .clustering(Int32Type.instance, "rank")
            .columns(UTF8Type.instance, "key")
            .columns(BytesType.instance, "key_bytes")
            .columns(LongType.instance, "token_value", "error")
            .columns(LongType.instance, "writes", "written_bytes", "reads", "replica_reads")
            .columns(LongType.instance, "timed_requests", "max_ms", "timeouts")
            .columns(DoubleType.instance, "mean_ms"),
        (name, window, rows) -> {
          Function<TableId, HotKeys> hotKeys = window.hotKeys();
          for (TableTraffic traffic : window.tables()) {
            TableMetadata table = traffic.table();
            int rank = 0;
            for (KeyCount count : hotKeys.apply(table.id).listed()) {
              describe(table, count, rows.row(name, table.keyspace, table.name, ++rank));
            }
          }
        });
  }

  private static void describe(TableMetadata table, KeyCount count, SimpleDataSet row) {
    row.column("key", table.partitionKeyAsCQLLiteral(count.key()))
        .column("key_bytes", count.key())
        .column("token_value", count.token())
        .column("error", count.error())
        .column("writes", count.writes())
        .column("written_bytes", count.writtenBytes())
        .column("reads", count.reads())
        .column("replica_reads", count.replicaReads())
        .column("timed_requests", count.timedRequests())
        .column("timeouts", count.timeouts());
    if (count.timedRequests() > 0) {
      row.column("mean_ms", (double) count.totalMillis() / count.timedRequests())
          .column("max_ms", count.maxMillis());
    }
  }

  private VirtualTable heatmap() {
    return showing(
        ofTable("heatmap", "requests over time in equal slices of the ring, for started windows")
            .clustering(LongType.instance, "from_second")
            .columns(ListType.getInstance(LongType.instance, false), "writes", "reads"),
        (name, window, rows) -> {
          for (TableTraffic traffic : window.tables()) {
            TableMetadata table = traffic.table();
            for (int frame = 0; traffic.hasFrames() && frame < window.frames(); frame++) {
              rows.row(name, table.keyspace, table.name, frame * window.frame().toSeconds())
                  .column("writes", traffic.writesIn(frame))
                  .column("reads", traffic.readsIn(frame));
            }
          }
        });
  }

  private static Definition ofWindow(String name, String comment) {
    return new Definition(name, comment).key(UTF8Type.instance, "window_name");
  }

  private static Definition ofTable(String name, String comment) {
    return ofWindow(name, comment).clustering(UTF8Type.instance, "keyspace_name", "table_name");
  }

  /** Shows the window that a query names, and otherwise the node's own. */
  private VirtualTable showing(Definition table, WindowRows source) {
    BiConsumer<String, SimpleDataSet> show =
        (name, rows) -> windows.named(name).ifPresent(window -> source.add(name, window, rows));
    return table.rows(
        (key, rows) -> show.accept((String) key.get(0), rows),
        rows -> Windows.STANDING.forEach(name -> show.accept(name, rows)));
  }

  private interface WindowRows {
    void add(String name, Window window, SimpleDataSet rows);
  }
}
