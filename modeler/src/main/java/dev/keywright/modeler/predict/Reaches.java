package dev.keywright.modeler.predict;

import dev.keywright.modeler.layout.Layout;
import dev.keywright.modeler.layout.Origin;
import dev.keywright.modeler.plan.Access;
import dev.keywright.modeler.split.Reach;
import dev.keywright.modeler.workload.Amount;
import dev.keywright.modeler.workload.Condition;
import dev.keywright.modeler.workload.Entity;
import dev.keywright.modeler.workload.Field;
import dev.keywright.modeler.workload.Sql;
import dev.keywright.modeler.workload.Workload;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How much time the read of a timed entity covers, which decides how many buckets it touches. */
public final class Reaches {
  private Reaches() {}

  /**
   * The stated span, cut short on each key where the LIMIT is met sooner. With no span, all of the
   * retention for a SELECT that has neither a range of time nor a LIMIT in its order. Empty where
   * the query reads one bucket, or the workload does not say how many.
   */
  public static List<Reach> of(
      Workload workload, Layout layout, Sql.Select select, @Nullable Duration span) {
    Entity entity = workload.entity(layout.entity());
    if (entity.time() == null) {
      return List.of();
    }
    Field clock = Field.own(entity.time().column());
    Access access = Access.of(layout, select.where(), select.order());
    Integer limit = inTimeOrder(layout, select, access, clock) ? select.limit() : null;

    if (select.fixed().contains(clock)) {
      return List.of();
    } else if (span == null) {
      boolean ranged = select.where().stream().anyMatch(next -> next.field().equals(clock));
      return ranged || limit != null || entity.retention() == null
          ? List.of()
          : List.of(new Reach(entity.retention(), 1));
    } else if (limit == null || !access.filter().isEmpty()) {
      return List.of(new Reach(span, 1));
    }
    KeyVolume volume = Volumes.of(workload, entity, select.fixed());
    List<Reach> reaches = new ArrayList<>();
    reaches.add(new Reach(toFill(limit, volume.largest(), span), 1));
    volume
        .typicalShare()
        .ifPresent(share -> reaches.add(new Reach(toFill(limit, volume.typical(), span), share)));
    return List.copyOf(reaches);
  }

  private static boolean inTimeOrder(Layout layout, Sql.Select select, Access access, Field clock) {
    boolean firstByAnIn =
        access.keys().stream()
            .filter(key -> key.operator() == Condition.Operator.IN)
            .anyMatch(key ->
                select.order().stream()
                    .limit(1)
                    .anyMatch(sort -> sort.field().equals(key.field())));
    return access.sorted()
        && !firstByAnIn
        && !access.free().isEmpty()
        && layout.origin(access.free().getFirst().column().name()).equals(new Origin.Copied(clock));
  }

  private static Duration toFill(int limit, @Nullable Amount amount, Duration span) {
    return amount instanceof Amount.Rate rate && rate.rowsIn(span) > limit
        ? Duration.ofMillis((long) Math.ceil(limit / rate.perSecond() * 1000))
        : span;
  }
}
