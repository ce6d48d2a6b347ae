package dev.keywright.modeler.review;

import dev.keywright.core.finding.Finding;
import dev.keywright.core.schema.Schema;
import dev.keywright.core.schema.Table;
import dev.keywright.core.schema.TableName;
import dev.keywright.modeler.design.TableDesign;
import dev.keywright.modeler.predict.Prediction;
import dev.keywright.modeler.workload.Workload;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a review found.
 *
 * @param tables the tables and views that were reviewed, in the order of their creation
 * @param serverTables how many were passed over as the server's or its vendor's own
 * @param partial whether some statement could not be read
 * @param queries in the workload's order; none without a workload
 * @param proposals better tables for the queries that are badly served
 * @param findings the worst first
 */
public record Review(
    List<Reviewed> tables,
    int serverTables,
    boolean partial,
    List<Checked> queries,
    List<Proposed> proposals,
    List<Finding> findings) {

  /**
   * One existing table.
   *
   * @param place null for a live table
   * @param queries the names of those that read it
   * @param prediction null unless a workload's figures apply to it
   */
  public record Reviewed(
      Table table,
      Schema.@Nullable Place place,
      Splitting splitting,
      List<String> queries,
      @Nullable Prediction prediction) {}

  /** One query, the table that it would use, if any, and whether that table's key serves it. */
  public record Checked(String query, @Nullable TableName table, boolean served) {}

  /**
   * A designed table.
   *
   * @param schema the tables to create, under names that the schema does not use: the designed one,
   *     then any salt directory
   * @param replaces the existing tables whose queries it takes over
   */
  public record Proposed(TableDesign design, List<Table> schema, List<TableName> replaces) {}

  /** Judges tables by their schema alone. */
  public static Review of(Schema schema) {
    return new Reviewer(schema, null).review();
  }

  /**
   * Judges the tables that a workload's queries use by its figures, and the rest by their schema.
   */
  public static Review of(Schema schema, Workload workload) {
    return new Reviewer(schema, workload).review();
  }
}
