package dev.keywright.reports.evidence;

import dev.keywright.core.measurement.Bounds;
import dev.keywright.core.measurement.Certainty;
import dev.keywright.core.measurement.Coverage;
import dev.keywright.core.measurement.Sizes;
import dev.keywright.core.measurement.Source;
import dev.keywright.core.measurement.TableMeasurement;
import dev.keywright.core.measurement.Tombstones;
import dev.keywright.core.measurement.Traffic;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Joins two measurements of one table, the newer first.
 *
 * <p>A scan or the plugin sees the whole table, so its sizes replace any others, except those of a
 * later run that was cut short and found a larger partition. Sizes from files see one node each, so
 * the largest partitions of both count and the totals become lower bounds. Traffic from two windows
 * cannot be added: the one that names keys, else the newer, stands.
 */
record Overlay(Consumer<String> notes) {
  TableMeasurement of(TableMeasurement newer, TableMeasurement older) {
    return new TableMeasurement(
        newer.name(),
        newer.schema() != null ? newer.schema() : older.schema(),
        newer.replication() != null ? newer.replication() : older.replication(),
        either(newer.sizes(), older.sizes(), this::sizes),
        either(newer.traffic(), older.traffic(), this::traffic),
        either(newer.tombstones(), older.tombstones(), Overlay::tombstones),
        Stream.concat(newer.percentiles().stream(), older.percentiles().stream())
            .distinct()
            .toList());
  }

  static @Nullable Long greater(@Nullable Long one, @Nullable Long other) {
    return either(one, other, Long::max);
  }

  private static <T> @Nullable T either(
      @Nullable T newer, @Nullable T older, BinaryOperator<T> both) {
    return newer == null ? older : older == null ? newer : both.apply(newer, older);
  }

  private Sizes sizes(Sizes newer, Sizes older) {
    if (newer.equals(older)) {
      return newer;
    }
    if (isWhole(newer) || (isWhole(older) && !outgrew(newer, older))) {
      notes.accept(
          "Where a table's sizes were given twice, the newest complete measurement is used. keywright diff compares two.");
      return isWhole(newer) ? newer : older;
    }
    return new Sizes(
        newer.source(),
        "several measurements of parts of the table: each partition at its largest; the totals are lower bounds",
        Certainty.BOUND,
        Certainty.BOUND,
        new Coverage(
            Math.max(newer.coverage().share(), older.coverage().share()),
            Stream.concat(newer.coverage().gaps().stream(), older.coverage().gaps().stream())
                .distinct()
                .toList()),
        greater(newer.partitions(), older.partitions()),
        greater(newer.rows(), older.rows()),
        greater(newer.bytes(), older.bytes()),
        either(newer.largestPartition(), older.largestPartition(), Overlay::larger),
        union(
            newer.largest(),
            older.largest(),
            Sizes.Partition::key,
            partition -> Objects.requireNonNullElse(partition.bytes(), 0L)),
        List.of(),
        List.of(),
        union(newer.nodes(), older.nodes(), Sizes.OfNode::node, node -> 0));
  }

  private static boolean isWhole(Sizes sizes) {
    return (sizes.source() == Source.SCAN || sizes.source() == Source.PLUGIN)
        && !sizes.coverage().partial()
        && sizes.bytes() != null;
  }

  /** Whether the same kind of measurement has since found a larger partition. */
  private static boolean outgrew(Sizes newer, Sizes older) {
    Bounds now = newer.largestPartition();
    Bounds then = older.largestPartition();
    return newer.source() == older.source()
        && now != null
        && (then == null || now.atLeast() > then.atLeast());
  }

  private static Bounds larger(Bounds one, Bounds other) {
    long atLeast = Math.max(one.atLeast(), other.atLeast());
    Long atMost = greater(one.atMost(), other.atMost());
    return new Bounds(atLeast, atMost == null || atMost < atLeast ? null : atMost);
  }

  private Traffic traffic(Traffic newer, Traffic older) {
    if (!newer.equals(older)) {
      notes.accept("Where a table's traffic was given twice, the newest that names keys is used.");
    }
    return newer.hottest().isEmpty() && !older.hottest().isEmpty() ? older : newer;
  }

  private static Tombstones tombstones(Tombstones newer, Tombstones older) {
    Long most = greater(newer.mostPerRead(), older.mostPerRead());
    return new Tombstones(
        Objects.equals(most, newer.mostPerRead()) ? newer.source() : older.source(),
        either(newer.meanPerRead(), older.meanPerRead(), Double::max),
        most,
        greater(newer.warnings(), older.warnings()),
        union(
            newer.worst(),
            older.worst(),
            Tombstones.Partition::key,
            Tombstones.Partition::tombstones));
  }

  /** Each item once, at its greatest, the greatest first. */
  private static <T> List<T> union(
      List<T> one, List<T> other, Function<T, Object> identity, ToLongFunction<T> amount) {
    Map<Object, T> items = new LinkedHashMap<>();
    Stream.concat(one.stream(), other.stream())
        .sorted(Comparator.comparingLong(amount).reversed())
        .forEach(item -> items.putIfAbsent(identity.apply(item), item));
    return List.copyOf(items.values());
  }
}
