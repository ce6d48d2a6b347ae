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
 * later run that was cut short and found a larger partition. A larger partition that files show is
 * kept too: a scan cannot see dead data, and files do not say when they were taken. Sizes from
 * files see one node each, so the largest partitions of both count and the totals become lower
 * bounds. Traffic from two windows cannot be added: the one that names keys, else the newer,
 * stands.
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
      if (!isWhole(newer)) {
        return withLarger(older, newer);
      }
      return seesAllNodes(older) ? newer : withLarger(newer, older);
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
        largestOf(newer, older),
        List.of(),
        List.of(),
        union(newer.nodes(), older.nodes(), Sizes.OfNode::node, _ -> 0));
  }

  /** The whole table's figures, with the other's largest partition where that is surely larger. */
  private Sizes withLarger(Sizes whole, Sizes other) {
    if (!showsLarger(other, whole)) {
      return whole;
    }
    notes.accept(
        "Where another input shows a larger partition than the complete measurement, the larger is judged. It may hold deleted or overwritten data, or date from another time.");
    return new Sizes(
        whole.source(),
        whole.basis(),
        whole.countCertainty(),
        whole.byteCertainty(),
        whole.coverage(),
        whole.partitions(),
        whole.rows(),
        whole.bytes(),
        other.largestPartition(),
        largestOf(whole, other),
        whole.histogram(),
        whole.ranges(),
        whole.nodes());
  }

  private static List<Sizes.Partition> largestOf(Sizes one, Sizes other) {
    return union(
        one.largest(),
        other.largest(),
        Sizes.Partition::key,
        partition -> Objects.requireNonNullElse(partition.bytes(), 0L));
  }

  private static boolean seesAllNodes(Sizes sizes) {
    return sizes.source() == Source.SCAN || sizes.source() == Source.PLUGIN;
  }

  private static boolean isWhole(Sizes sizes) {
    return seesAllNodes(sizes) && !sizes.coverage().partial() && sizes.bytes() != null;
  }

  /** Whether the same kind of measurement has since found a larger partition. */
  private static boolean outgrew(Sizes newer, Sizes older) {
    return newer.source() == older.source() && showsLarger(newer, older);
  }

  private static boolean showsLarger(Sizes candidate, Sizes baseline) {
    Bounds shown = candidate.largestPartition();
    Bounds known = baseline.largestPartition();
    return shown != null && (known == null || shown.atLeast() > known.atLeast());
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
    Tombstones worse = surelyRead(older) > surelyRead(newer) ? older : newer;
    return new Tombstones(
        worse.source(),
        either(newer.meanPerRead(), older.meanPerRead(), Double::max),
        worse.mostPerRead(),
        greater(newer.warnings(), older.warnings()),
        union(
            newer.worst(),
            older.worst(),
            Tombstones.Partition::key,
            Tombstones.Partition::tombstones));
  }

  /** The least that the worst read met, so that a logged count outranks the bucket it lies in. */
  private static long surelyRead(Tombstones tombstones) {
    Long most = tombstones.mostPerRead();
    if (most == null) {
      return -1;
    }
    return tombstones.source() == Source.NODETOOL ? Buckets.of(most).atLeast() : most;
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
