package dev.keywright.modeler.design;

import dev.keywright.core.cql.CqlType;
import dev.keywright.modeler.workload.Condition;
import dev.keywright.modeler.workload.Entity;
import dev.keywright.modeler.workload.Field;
import dev.keywright.modeler.workload.Sql;
import dev.keywright.modeler.workload.Workload;
import java.util.Optional;
import java.util.Set;

/** When a counter table can keep a read's aggregates, and what to do when it cannot. */
public final class Counters {
  static final String ROLL_UP = "a roll-up: an entity with one row for each hour or day";

  private static final Set<CqlType> COUNTABLE =
      Set.of(
          CqlType.Native.TINYINT,
          CqlType.Native.SMALLINT,
          CqlType.Native.INT,
          CqlType.Native.BIGINT);

  private Counters() {}

  /** How to spare an aggregate the visit of every row, as the end of a sentence. */
  public static String insteadOfRows(Workload workload, Sql.Select select) {
    if (whyNot(workload, select).isEmpty()) {
      return "keep the total in a counter table";
    }
    Entity.RowTime time = workload.entity(select.entity()).time();
    return time != null
            && select.where().stream()
                .anyMatch(next -> next.field().equals(Field.own(time.column())))
        ? "keep " + ROLL_UP
        : "cache the answer, or work it out in the background and store it";
  }

  /** Why counters cannot keep a read's aggregates; empty if they can. */
  static Optional<String> whyNot(Workload workload, Sql.Select select) {
    Entity entity = workload.entity(select.entity());
    if (entity.retention() != null) {
      return Optional.of("counters do not go down when rows expire");
    } else if (!select.where().stream().allMatch(Condition::fixes)) {
      return Optional.of("a counter cannot answer for any range that a caller picks");
    }
    return select.aggregates().stream()
            .allMatch(
                next -> next.of() == null || COUNTABLE.contains(workload.type(entity, next.of())))
        ? Optional.empty()
        : Optional.of("a counter holds only a 64-bit whole number");
  }
}
