package dev.keywright.reports.measurement;

import dev.keywright.core.measurement.Heatmap;
import dev.keywright.core.measurement.TableMeasurement;
import dev.keywright.core.measurement.Traffic;
import dev.keywright.core.ring.TokenRange;
import dev.keywright.core.schema.TableName;
import dev.keywright.core.unit.Counts;
import java.time.Duration;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Writes and reads a second for like things, such as nodes, summed over the tables. */
final class Rates<T> {
  /** Null where a figure is unknown. */
  record Rate(@Nullable Double writes, @Nullable Double reads) {
    Rate plus(Rate other) {
      return new Rate(sum(writes, other.writes), sum(reads, other.reads));
    }

    double total() {
      return Objects.requireNonNullElse(writes, 0.0) + Objects.requireNonNullElse(reads, 0.0);
    }

    private static @Nullable Double sum(@Nullable Double one, @Nullable Double other) {
      return one == null || other == null ? null : Double.valueOf(one + other);
    }
  }

  /** Writes or reads. */
  enum Side {
    WRITES("writes"),
    READS("reads");

    final String noun;

    Side(String noun) {
      this.noun = noun;
    }

    @Nullable Double of(Rate rate) {
      return this == WRITES ? rate.writes() : rate.reads();
    }
  }

  /** A partition and its table. */
  record Key(TableName table, Traffic.Partition partition) {}

  private final Map<T, Rate> rates = new LinkedHashMap<>();

  private Rates() {}

  static Rates<TableName> ofTables(List<TableMeasurement> tables) {
    Rates<TableName> rates = new Rates<>();
    for (TableMeasurement table : tables) {
      Traffic traffic = trafficOf(table);
      rates.add(table.name(), traffic, traffic.writes(), traffic.reads());
    }
    return rates;
  }

  static Rates<Key> ofPartitions(List<TableMeasurement> tables) {
    Rates<Key> rates = new Rates<>();
    for (TableMeasurement table : tables) {
      Traffic traffic = trafficOf(table);
      for (Traffic.Partition key : traffic.hottest()) {
        rates.add(new Key(table.name(), key), traffic, key.writes(), key.reads());
      }
    }
    return rates;
  }

  static Rates<String> ofNodes(List<TableMeasurement> tables) {
    Rates<String> rates = new Rates<>();
    for (TableMeasurement table : tables) {
      Traffic traffic = trafficOf(table);
      traffic.nodes().forEach(node -> rates.add(node.node(), traffic, node.writes(), node.reads()));
    }
    return rates;
  }

  /** By the heatmaps' equal slices, which compare fairly; failing that by the ring's own ranges. */
  static Rates<TokenRange> ofRanges(List<TableMeasurement> tables) {
    List<Traffic> busy =
        tables.stream().map(Rates::trafficOf).filter(traffic -> !traffic.idle()).toList();
    boolean sliced = busy.stream().allMatch(traffic -> traffic.heatmap() != null);
    Rates<TokenRange> rates = new Rates<>();
    for (Traffic traffic : busy) {
      Heatmap heatmap = traffic.heatmap();
      if (sliced && heatmap != null) {
        for (int i = 0; i < heatmap.ranges().size(); i++) {
          long writes = sum(heatmap, Heatmap.Frame::writes, i);
          rates.add(
              heatmap.ranges().get(i), traffic, writes, sum(heatmap, Heatmap.Frame::reads, i));
        }
      } else {
        traffic
            .ranges()
            .forEach(range -> rates.add(range.range(), traffic, range.writes(), range.reads()));
      }
    }
    return rates;
  }

  static Traffic trafficOf(TableMeasurement table) {
    return Objects.requireNonNull(table.traffic());
  }

  private static long sum(Heatmap heatmap, Function<Heatmap.Frame, List<Long>> counts, int range) {
    return heatmap.frames().stream().mapToLong(frame -> counts.apply(frame).get(range)).sum();
  }

  private void add(T thing, Traffic traffic, @Nullable Long writes, @Nullable Long reads) {
    Duration window = Objects.requireNonNull(traffic.window());
    double seconds = Math.max(1, window.toMillis()) / 1000.0;
    rates.merge(thing, new Rate(over(writes, seconds), over(reads, seconds)), Rate::plus);
  }

  private static @Nullable Double over(@Nullable Long count, double seconds) {
    return count == null ? null : Double.valueOf(count / seconds);
  }

  /** In the order in which they were added. */
  Map<T, Rate> all() {
    return rates;
  }

  Rate total() {
    return rates.values().stream().reduce(new Rate(0.0, 0.0), Rate::plus);
  }

  List<Map.Entry<T, Rate>> busiest(int limit) {
    return rates.entrySet().stream()
        .sorted(Comparator.comparingDouble(entry -> -entry.getValue().total()))
        .limit(limit)
        .toList();
  }

  /** The known figures of one side, the lowest first. */
  List<Double> sorted(Side side) {
    return rates.values().stream().map(side::of).filter(Objects::nonNull).sorted().toList();
  }

  /** Such as {@code 12.5×}: against the median of those that took any. Empty for no requests. */
  String timesMedian(Side side, @Nullable Double rate) {
    List<Double> active = sorted(side).stream().filter(value -> value > 0).toList();
    if (rate == null || rate == 0 || active.isEmpty()) {
      return "";
    }
    double median = (active.get((active.size() - 1) / 2) + active.get(active.size() / 2)) / 2;
    return Counts.format(Math.round(10 * rate / median) / 10.0) + "×";
  }
}
