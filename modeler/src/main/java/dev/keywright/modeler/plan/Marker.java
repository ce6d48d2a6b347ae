package dev.keywright.modeler.plan;

import dev.keywright.modeler.workload.Operand;

/** What binds one {@code ?} of a planned statement. */
public sealed interface Marker {
  /**
   * The value of a table's column: in a read or sweep, from the key being visited; in a mutation,
   * computed from the row by the column's origin. Null is bound as null.
   */
  record Value(String column) implements Marker {}

  /** As {@link Value}, but null is left unset, so that it writes no tombstone. */
  record ValueIfSet(String column) implements Marker {}

  /** An argument of the call, or a constant of the query. */
  record Argument(Operand operand) implements Marker {}

  /** The value of a table's column in the last row of the page before. */
  record Cursor(String column) implements Marker {}

  /** What the executor works out itself. */
  enum Computed implements Marker {
    /** The rows that the page still lacks, an int. */
    ROWS_WANTED,
    /** The write time in microseconds, a bigint; unset for the client's clock. */
    WRITE_TIME,
    /**
     * The entity's retention less the row's age by its own time, in seconds, an int; the whole
     * retention where the entity has no time. A row with none left is not written.
     */
    TIME_TO_LIVE
  }
}
