package dev.keywright.modeler.predict;

import dev.keywright.core.schema.Order;
import dev.keywright.modeler.bucket.Width;
import dev.keywright.modeler.layout.Layout;
import dev.keywright.modeler.plan.ReadPlan;
import dev.keywright.modeler.plan.Route;
import dev.keywright.modeler.workload.Amount;
import dev.keywright.modeler.workload.Condition;
import dev.keywright.modeler.workload.Entity;
import dev.keywright.modeler.workload.Field;
import dev.keywright.modeler.workload.Operand;
import dev.keywright.modeler.workload.Workload;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What one call of a read costs on average. Null is a figure that the workload does not give.
 *
 * @param busy on the largest key
 * @param quiet on the typical key
 */
public record ReadCost(Cost busy, Cost quiet) {
  /** The values assumed in the list of an {@code IN ?}. */
  public static final int ASSUMED_IN_VALUES = 10;

  /**
   * The cost for one key.
   *
   * @param rows fetched from the server; where the client filters, the most that it may fetch
   */
  public record Cost(@Nullable Double partitions, @Nullable Double rows) {}

  /** The cost of a plan whose time range, if it has one, is usually {@code span} wide. */
  public static ReadCost of(
      Workload workload, Layout layout, ReadPlan plan, @Nullable Duration span) {
    Entity entity = workload.entity(layout.entity());

    List<Field> fixed =
        plan.route().keys().stream()
            .filter(key -> !plan.filter().contains(key))
            .map(Condition::field)
            .toList();
    KeyVolume volume = Volumes.of(workload, entity, fixed);
    boolean fans = plan.route().everySalt();
    int busySalts = fans ? layout.salts() : 1;
    int quietSalts = fans ? Predictor.typicalSalts(layout, Volumes.of(workload, layout)) : 1;
    Duration lifetime = Predictor.lifetime(entity);
    boolean ranged = plan.route().walk() != null && plan.route().walk().from() != null;
    Duration reach = span != null && span.compareTo(lifetime) < 0 ? span : lifetime;
    var read =
        new Read(layout, plan, reach, span != null || !ranged, emptied(workload, layout, plan));
    return new ReadCost(
        read.cost(volume.largest(), busySalts), read.cost(volume.typical(), quietSalts));
  }

  /** How many rows have left the buckets that a walk from the oldest meets first, as in a queue. */
  private static Drain.Share emptied(Workload workload, Layout layout, ReadPlan plan) {
    Route.Walk walk = plan.route().walk();
    return walk != null && walk.direction() == Order.ASC && walk.from() == null
        ? Drain.of(workload, layout).map(Drain::share).orElse(Drain.Share.FEW)
        : Drain.Share.FEW;
  }

  private record Read(
      Layout layout, ReadPlan plan, Duration reach, boolean reachKnown, Drain.Share emptied) {
    Cost cost(@Nullable Amount amount, int salts) {
      double keys =
          plan.route().keys().stream().mapToDouble(Read::values).reduce(1, (a, b) -> a * b);
      double streams = keys * salts;
      if (layout.table().hasCounters()) {
        return new Cost(streams, streams);
      }
      Integer limit = plan.limit();
      boolean stops =
          limit != null && plan.filter().isEmpty() && plan.merge() != ReadPlan.Merge.SORT_IN_CLIENT;
      boolean walkStops = stops && plan.merge() == ReadPlan.Merge.BUCKET_BY_BUCKET;
      if (walkStops ? emptied == Drain.Share.UNKNOWN : !reachKnown) {
        return new Cost(null, null);
      }
      Double held = amount == null ? null : (Double) (keys * amount.rowsIn(reach));
      Double buckets = buckets(held, keys);
      if (walkStops && emptied == Drain.Share.FEW && limit != null && buckets != null) {
        buckets =
            held == null ? null : (Double) Math.min(buckets, 1 + (buckets - 1) * limit / held);
      }
      if (buckets == null) {
        return new Cost(null, null);
      }
      Double rows = held;
      if (stops && limit != null) {
        rows =
            Math.min(
                limit * streams * (walkStops ? 1 : buckets),
                held == null ? Double.MAX_VALUE : held);
      }
      return new Cost(streams * buckets, rows);
    }

    /** A stretch that starts anywhere overlaps, on average, one bucket more than it fills. */
    private @Nullable Double buckets(@Nullable Double held, double keys) {
      if (plan.route().walk() == null) {
        return 1.0;
      }
      Optional<Width> width = layout.width();
      if (width.isPresent()) {
        return 1 + (double) reach.toMillis() / width.get().mean().toMillis();
      }
      return held == null ? null : (Double) (1 + held / keys / Predictor.sequenceLength(layout));
    }

    private static double values(Condition key) {
      return key.operand() instanceof Operand.ParameterList
          ? ASSUMED_IN_VALUES
          : key.operands().size();
    }
  }
}
