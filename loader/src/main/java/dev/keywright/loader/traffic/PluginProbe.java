package dev.keywright.loader.traffic;

import static java.util.Objects.requireNonNull;

import com.datastax.oss.driver.api.core.cql.Row;
import dev.keywright.core.failure.ClusterException;
import dev.keywright.core.key.KeyCodec;
import dev.keywright.core.key.PartitionKey;
import dev.keywright.core.measurement.Heatmap;
import dev.keywright.core.measurement.Source;
import dev.keywright.core.ring.Ring;
import dev.keywright.core.ring.Token;
import dev.keywright.core.schema.Table;
import dev.keywright.core.schema.TableName;
import dev.keywright.loader.plugin.PluginNode;
import dev.keywright.loader.traffic.NodeTraffic.Detail;
import dev.keywright.loader.traffic.NodeTraffic.OfKey;
import dev.keywright.loader.traffic.NodeTraffic.OfRange;
import dev.keywright.loader.traffic.NodeTraffic.Timing;
import dev.keywright.loader.traffic.NodeTraffic.Totals;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Observes a node through a window of its plugin, which no other observer shares. */
record PluginProbe(PluginNode plugin, Ring ring) implements Probe {
  @Override
  public void prepare() throws InterruptedException {
    plugin.requireOn();
  }

  @Override
  public Observation start(List<Table> tables, Duration planned) throws InterruptedException {
    if (tables.stream().anyMatch(table -> table.name().isSystem())) {
      throw new ClusterException("The plugin does not count system keyspaces.");
    }
    String name = UUID.randomUUID().toString();
    plugin.select(
        "* FROM keywright.start_window WHERE window_name = ? AND seconds = ?",
        name,
        Math.toIntExact(planned.toSeconds()));
    return new Window(this, name, tables);
  }

  private record Window(PluginProbe probe, String name, List<Table> tables) implements Observation {
    @Override
    public void abandon() throws InterruptedException {
      select("stop_window");
    }

    @Override
    public Map<TableName, NodeTraffic> finish() throws InterruptedException {
      Duration length = stop();
      Map<TableName, List<Row>> totals = byTable("table_traffic");
      Map<TableName, List<Row>> keys = byTable("hot_partitions");
      Map<TableName, List<Row>> ranges = byTable("range_traffic");
      Map<TableName, List<Row>> frames = byTable("heatmap");
      // A window that the node forgot midway would otherwise pass for an idle one.
      stop();
      Map<TableName, NodeTraffic> traffic = new HashMap<>();
      for (Table table : tables) {
        TableName id = table.name();
        Row total = totals.containsKey(id) ? totals.get(id).getFirst() : null;
        Detail detail =
            new Detail(
                keys(KeyCodec.of(table), totals(total), keys.getOrDefault(id, List.of())),
                unlisted(total),
                probe.ranges(ranges.getOrDefault(id, List.of())),
                frames(frames.getOrDefault(id, List.of()), length),
                0);
        traffic.put(
            id,
            new NodeTraffic(probe.plugin.address(), Source.PLUGIN, length, totals(total), detail));
      }
      return traffic;
    }

    private Duration stop() throws InterruptedException {
      List<Row> stopped = select("stop_window");
      if (stopped.isEmpty()) {
        throw new ClusterException("The node restarted and lost its counts.");
      }
      if (stopped.getFirst().getLong("faults") > 0) {
        throw new ClusterException("The plugin failed to count; the node's log has the cause.");
      }
      return Duration.ofMillis(stopped.getFirst().getLong("length_ms"));
    }

    private Map<TableName, List<Row>> byTable(String view) throws InterruptedException {
      return select(view).stream().collect(Collectors.groupingBy(SystemViewsProbe::tableOf));
    }

    private List<Row> select(String view) throws InterruptedException {
      return probe.plugin.select("* FROM keywright." + view + " WHERE window_name = ?", name);
    }
  }

  /** A table with no row took no request. */
  private static Totals totals(@Nullable Row row) {
    return row == null
        ? Totals.NONE
        : new Totals(row.getLong("writes"), row.getLong("replica_reads"), row.getLong("reads"));
  }

  private static OfKey unlisted(@Nullable Row total) {
    Totals all = totals(total);
    long writes = total == null ? 0 : total.getLong("unlisted_writes");
    long reads = total == null ? 0 : total.getLong("unlisted_reads");
    return new OfKey(
        null,
        Count.within(0, writes, all.writes()),
        Count.within(0, reads, all.replicaReads()),
        Count.within(0, reads, all.clientReads()),
        Timing.NONE);
  }

  private static Map<PartitionKey, OfKey> keys(KeyCodec codec, Totals all, List<Row> rows) {
    Map<PartitionKey, OfKey> keys = new HashMap<>();
    for (Row row : rows) {
      ByteBuffer key = requireNonNull(row.getByteBuffer("key_bytes"));
      long error = row.getLong("error");
      long timed = row.getLong("timed_requests");
      keys.put(
          codec.decode(key),
          new OfKey(
              new Token.Murmur3(row.getLong("token_value")),
              Count.within(row.getLong("writes"), error, all.writes()),
              Count.within(row.getLong("replica_reads"), error, all.replicaReads()),
              Count.within(row.getLong("reads"), error, all.clientReads()),
              new Timing(
                  timed,
                  timed * row.getDouble("mean_ms"),
                  row.getLong("max_ms"),
                  row.getLong("timeouts"))));
    }
    return keys;
  }

  /** Null unless the node cut the ring at least where this client does. */
  private @Nullable Map<Integer, OfRange> ranges(List<Row> rows) {
    Map<Integer, OfRange> ranges = new HashMap<>();
    for (Row row : rows) {
      long start = row.getLong("range_start");
      long end = row.getLong("range_end");
      int index = ring.indexOf(new Token.Murmur3(end));
      boolean wholeRing = start == end && ring.ranges().size() > 1;
      if (wholeRing || ring.indexOf(new Token.Murmur3(start + 1)) != index) {
        return null;
      }
      ranges.merge(
          index,
          new OfRange(
              row.getLong("writes"),
              row.getLong("written_bytes"),
              row.getLong("replica_reads"),
              row.getLong("reads")),
          OfRange::plus);
    }
    return ranges;
  }

  private static List<Heatmap.Frame> frames(List<Row> rows, Duration length) {
    List<Heatmap.Frame> frames = new ArrayList<>();
    for (int i = 0; i < rows.size(); i++) {
      Duration from = offset(rows.get(i));
      Duration to = i + 1 < rows.size() ? offset(rows.get(i + 1)) : length;
      frames.add(
          new Heatmap.Frame(
              from,
              to.minus(from),
              requireNonNull(rows.get(i).getList("writes", Long.class)),
              requireNonNull(rows.get(i).getList("reads", Long.class))));
    }
    return frames;
  }

  private static Duration offset(Row frame) {
    return Duration.ofSeconds(frame.getLong("from_second"));
  }
}
