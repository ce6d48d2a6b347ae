package dev.keywright.modeler.plan;

import dev.keywright.core.schema.Clustering;
import dev.keywright.modeler.workload.Condition;
import dev.keywright.modeler.workload.Field;
import dev.keywright.modeler.workload.Sql;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How one SELECT is answered from one table.
 *
 * <p>Each key of the route gives a stream of rows: those of {@code first}, or after a cursor those
 * of each statement of {@code resume} in turn. A row is dropped if a column of {@code order} is
 * null in it (a partition with only static cells), if it fails {@code filter}, or if it is not
 * after the cursor in {@code order}. The streams are combined as {@code merge} says and cut at
 * {@code limit}.
 *
 * <p>The cursor is the last row's values of the columns of {@code order}. A statement without
 * {@link Marker.Computed#ROWS_WANTED} is read page by page for as long as rows are wanted.
 *
 * @param table the name of one of the design's tables
 * @param filter conditions that the key does not cover; the statements select their fields' columns
 * @param order selected columns, by which no two rows of the result are equal
 * @param fields what a result row holds; empty if there are totals
 * @param totals the one result row of an aggregate
 */
public record ReadPlan(
    String table,
    Route route,
    Statement first,
    List<Statement> resume,
    List<Condition> filter,
    List<Clustering> order,
    Merge merge,
    @Nullable Integer limit,
    List<Field> fields,
    List<Total> totals) {

  /** How streams become one result. */
  public enum Merge {
    /**
     * Bucket by bucket, merging the sorted streams of each, until the limit is reached. The first
     * column of the order is the bucket's source, so after a cursor the walk starts at its bucket.
     */
    BUCKET_BY_BUCKET,
    /** Every stream is sorted; merge them all at once. */
    ALL_AT_ONCE,
    /** The streams are not in the wanted order; read them to the end and sort. */
    SORT_IN_CLIENT
  }

  /**
   * A sum over every row that is kept; 0 if there is none.
   *
   * @param column the selected column to add up, nulls as 0; null to count the rows
   */
  public record Total(Sql.Aggregate aggregate, @Nullable String column) {}
}
