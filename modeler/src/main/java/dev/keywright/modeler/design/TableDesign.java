package dev.keywright.modeler.design;

import dev.keywright.core.schema.Table;
import dev.keywright.modeler.layout.Layout;
import dev.keywright.modeler.predict.Prediction;
import dev.keywright.modeler.split.Split;
import dev.keywright.modeler.workload.Query;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One designed table.
 *
 * @param readers the queries that read it
 * @param reasons why each column of the key is there, and each option
 * @param split null where the volumes gave nothing to weigh
 * @param remedies what would relieve a hot or huge key, each with its price
 */
public record TableDesign(
    Layout layout,
    List<Query> readers,
    List<Reason> reasons,
    Prediction prediction,
    @Nullable Split split,
    List<Remedy> remedies) {

  /** Why a column or an option is as it is. */
  public record Reason(String subject, String text) {}

  /** The table itself. */
  public Table table() {
    return layout.table();
  }

  /** The names of the queries that read it. */
  public List<String> queries() {
    return readers.stream().map(Query::name).toList();
  }
}
