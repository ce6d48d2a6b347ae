package dev.keywright.modeler.plan;

/**
 * One statement on one copy of a row.
 *
 * <p>A row has a place in a table unless one of the table's joins is missing for it, or a field of
 * the primary key is null. The place is that primary key, without a random salt. A mutation is
 * skipped when the row that binds it has no place. Mutations run in the order listed.
 *
 * @param table the name of one of the design's tables
 */
public record Mutation(String table, Statement statement, Image image, When when) {
  /** Which state of the row binds the statement. */
  public enum Image {
    OLD,
    NEW
  }

  /** When the statement runs. */
  public enum When {
    ALWAYS,
    /** The old and the new row have different places, or only one has a place. */
    MOVED,
    /** Both have the same place. */
    STAYED
  }
}
