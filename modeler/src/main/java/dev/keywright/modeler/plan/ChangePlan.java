package dev.keywright.modeler.plan;

import dev.keywright.modeler.workload.Join;
import dev.keywright.modeler.workload.Sql;
import java.util.List;

/** How an UPDATE or a DELETE reaches every copy. */
public sealed interface ChangePlan {
  /** A DELETE that needs no read: each sweep removes a row, a range or a whole partition. */
  record Blind(List<Sweep> sweeps) implements ChangePlan {}

  /**
   * Read, then write.
   *
   * <p>Read all of {@code find} before the first write. Each row found, with the fields of {@code
   * lookups}, is the old row. The new row is the old one with {@code set} applied, and looked up
   * again for each join whose columns were set. A join that has no look-up is missing only if one
   * of its columns is null. For each row run the cascades, then the mutations.
   *
   * @param set empty for a DELETE
   */
  record ReadFirst(
      ReadPlan find,
      List<Lookup> lookups,
      List<Sql.Assignment> set,
      List<Cascade> cascades,
      List<Mutation> mutations)
      implements ChangePlan {}

  /** A statement to run on each key of a route in one of the design's tables. */
  record Sweep(String table, Route route, Statement statement) {}

  /**
   * Carries the change of a parent row to the rows that copied it through {@code join}.
   *
   * <p>The arguments of {@code find} are the parent's id; it reads at most its limit. A child's old
   * row is what was found, the fields of {@code lookups} (its other joins), and the old parent's
   * columns under {@code join}. Its new row has the new parent's columns instead.
   */
  record Cascade(Join join, ReadPlan find, List<Lookup> lookups, List<Mutation> mutations) {}
}
