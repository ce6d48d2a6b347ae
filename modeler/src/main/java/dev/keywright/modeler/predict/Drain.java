package dev.keywright.modeler.predict;

import dev.keywright.modeler.layout.Layout;
import dev.keywright.modeler.workload.Amount;
import dev.keywright.modeler.workload.Query;
import dev.keywright.modeler.workload.Sql;
import dev.keywright.modeler.workload.Workload;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The changes that take rows out of their place in a table: deletes, and updates of the key.
 *
 * @param busiest the one with the highest stated rate
 */
public record Drain(Query busiest, Share share) {
  /** How many of the rows go, by the stated rates and at one row a call. */
  public enum Share {
    /** Over half. */
    MOST,
    FEW,
    /** A rate is missing. */
    UNKNOWN
  }

  /** The table's drain, if any change takes rows out of it. */
  public static Optional<Drain> of(Workload workload, Layout layout) {
    List<Query> takers =
        workload.queries(layout.entity()).stream()
            .filter(query -> query.sql() instanceof Sql.Delete || layout.movedBy(query.sql()))
            .toList();
    Amount arriving = Volumes.of(workload.entity(layout.entity()), List.of()).largest();
    return takers.stream()
        .max(Comparator.comparingDouble(Drain::statedRate))
        .map(busiest -> new Drain(busiest, share(takers, arriving)));
  }

  private static Share share(List<Query> takers, @Nullable Amount arriving) {
    if (!(arriving instanceof Amount.Rate rate)) {
      return Share.UNKNOWN;
    } else if (takers.stream().mapToDouble(Drain::statedRate).sum() > rate.perSecond() / 2) {
      return Share.MOST;
    }
    return takers.stream().allMatch(query -> query.rate() != null) ? Share.FEW : Share.UNKNOWN;
  }

  private static double statedRate(Query query) {
    return Objects.requireNonNullElse(query.rate(), 0.0);
  }
}
