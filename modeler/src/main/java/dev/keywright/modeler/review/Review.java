package dev.keywright.modeler.review;

import dev.keywright.core.finding.Finding;
import dev.keywright.core.finding.Limits;
import dev.keywright.core.schema.Schema;
import dev.keywright.core.schema.Table;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a review found.
 *
 * @param tables the tables and views that were reviewed, in the order of their creation
 * @param serverTables how many were passed over as the server's or its vendor's own
 * @param partial whether some statement could not be read
 * @param findings the worst first
 */
public record Review(
    List<Reviewed> tables, int serverTables, boolean partial, List<Finding> findings) {

  /**
   * One existing table.
   *
   * @param place null for a live table
   */
  public record Reviewed(Table table, Schema.@Nullable Place place, Splitting splitting) {}

  /** Judges tables by their schema alone. */
  public static Review of(Schema schema, Limits limits) {
    return new Reviewer(schema, limits).review();
  }
}
