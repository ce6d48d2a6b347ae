package dev.keywright.modeler.plan;

import dev.keywright.core.schema.Order;
import dev.keywright.modeler.workload.Condition;
import dev.keywright.modeler.workload.Operand;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The keys that a read or a sweep visits.
 *
 * <p>Take every combination of the distinct values of {@code keys}. For each, compute every primary
 * key column of the table whose origin needs only those fields. What is then missing of the
 * partition key is the bucket, which {@code walk} enumerates, or the salt, for which {@code
 * everySalt} is set. The statement runs once for each resulting key.
 *
 * @param keys conditions with {@code =} or {@code IN}, each on a different field
 */
public record Route(List<Condition> keys, @Nullable Walk walk, boolean everySalt) {
  /**
   * The buckets from that of the lower end to that of the upper end, both included.
   *
   * <p>The lower end is the later of {@code from} and the floor. The upper end is {@code to}; with
   * none it is now, or for a sequence the key's highest number, which the caller supplies.
   *
   * @param direction {@code DESC} starts at the upper end
   * @param from a value of the bucket's source column
   * @param to a value of the bucket's source column
   * @param toExcluded whether no wanted row shares the millisecond, or number, of {@code to}: the
   *     upper end is then one before it
   */
  public record Walk(
      Order direction,
      @Nullable Operand from,
      @Nullable Operand to,
      boolean toExcluded,
      Floor floor) {}

  /** Below what a walk finds no rows. */
  public enum Floor {
    /** Now less the entity's retention. */
    RETENTION,
    /** When the key got its first row. The caller must supply it unless the walk has a from. */
    FIRST_ROW,
    /** The number 0 of a sequence. */
    ZERO
  }
}
