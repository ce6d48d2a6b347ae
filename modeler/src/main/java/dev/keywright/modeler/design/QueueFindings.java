package dev.keywright.modeler.design;

import dev.keywright.core.finding.Finding;
import dev.keywright.core.finding.Severity;
import dev.keywright.core.schema.Clustering;
import dev.keywright.core.schema.Order;
import dev.keywright.core.unit.Counts;
import dev.keywright.core.unit.Durations;
import dev.keywright.modeler.bucket.TimeFormat;
import dev.keywright.modeler.bucket.Width;
import dev.keywright.modeler.layout.Layout;
import dev.keywright.modeler.plan.Access;
import dev.keywright.modeler.predict.Drain;
import dev.keywright.modeler.predict.Hazards;
import dev.keywright.modeler.predict.KeyVolume;
import dev.keywright.modeler.predict.Volumes;
import dev.keywright.modeler.workload.Amount;
import dev.keywright.modeler.workload.Entity;
import dev.keywright.modeler.workload.Field;
import dev.keywright.modeler.workload.Query;
import dev.keywright.modeler.workload.Sql;
import dev.keywright.modeler.workload.Workload;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * Recognises a queue: insert, read the oldest, then delete them or update them out of the key, as a
 * change of status does. Each read starts among the tombstones.
 */
public final class QueueFindings {
  private QueueFindings() {}

  /** The finding for a read of any table. */
  public static Optional<Finding> of(Workload workload, Layout layout, Query reader) {
    Entity entity = workload.entity(layout.entity());
    Optional<Field> head =
        reader.sql() instanceof Sql.Select select
            ? oldestFirst(entity, layout, select)
            : Optional.empty();
    Drain drain = head.isEmpty() ? null : Drain.of(workload, layout).orElse(null);
    if (drain == null) {
      return Optional.empty();
    }
    Query taker = drain.busiest();
    boolean shown = drain.share() == Drain.Share.MOST;
    return Optional.of(
        Finding.of(
            "queue-pattern",
            shown ? Severity.WARNING : Severity.INFO,
            layout.table().name(),
            "%s`%s` reads the oldest rows and `%s` %s, so each read first passes the tombstones of at least the last %s%s.%s"
                .formatted(
                    shown
                        ? ""
                        : "This may be a queue, though the stated rates do not show that most rows go. If it is: ",
                    reader.name(),
                    taker.name(),
                    taker.sql() instanceof Sql.Delete
                        ? "deletes them"
                        : "moves them to another key",
                    Durations.format(Hazards.GC_GRACE),
                    layout.bucket().isPresent() ? ", and every emptied bucket" : "",
                    failure(workload, layout)),
            "%s a cursor and read with `%s > ?`, and drop whole buckets or let a `retention` remove rows. Lower gc_grace_seconds only if repair runs within it. A message broker may be the better tool."
                .formatted(
                    switch (drain.share()) {
                      case MOST -> "Store";
                      case FEW -> "Nothing, if few rows go. Else store";
                      case UNKNOWN ->
                          "State the rates of new rows and of each change, to settle it. If most rows go, store";
                    },
                    head.get().column())));
  }

  /**
   * The time or sequence by which a read takes the first few rows, with no cursor to start from.
   */
  private static Optional<Field> oldestFirst(Entity entity, Layout layout, Sql.Select select) {
    Access access = Access.of(layout, select.where(), select.order());
    if (select.limit() == null || access.free().isEmpty() || !access.sorted()) {
      return Optional.empty();
    }
    Clustering first = access.free().getFirst();
    String name = first.column().name();
    boolean clock =
        TimeFormat.of(first.column().type()).isPresent()
            || name.equals(entity.time() == null ? entity.sequence() : entity.time().column());
    boolean ascending = (first.order() == Order.ASC) != access.reversed();
    boolean cursor = access.slice().stream().anyMatch(bound -> bound.operator().lower());
    return clock && ascending && !cursor
        ? layout.copied(List.of(first.column())).stream().findFirst()
        : Optional.empty();
  }

  private static String failure(Workload workload, Layout layout) {
    KeyVolume volume = Volumes.of(workload, layout);
    Double rate =
        volume.largest() instanceof Amount.Rate steady
            ? (Double) steady.perSecond()
            : volume.writesPerSecond();
    if (rate == null) {
      return "";
    }
    Duration until = Hazards.untilReadsFail(rate / layout.salts());
    Duration gathers = layout.width().map(Width::longest).orElse(Hazards.GC_GRACE);
    return until.compareTo(Hazards.GC_GRACE) > 0 || until.compareTo(gathers) > 0
        ? ""
        : " If rows go as fast as they come, %s, a partition has %s, at which reads fail, after %s."
            .formatted(
                Counts.perSecond(rate),
                Counts.of(Hazards.FAILING_TOMBSTONES, "tombstone"),
                Durations.format(until));
  }
}
