package dev.keywright.loader.scan;

import dev.keywright.core.schema.Column;
import dev.keywright.core.schema.Table;
import dev.keywright.modeler.size.SizeModel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The size model of a table, and the columns that it needs a scan to select. */
final class RowSizer {
  private final SizeModel model;
  private final List<String> selectors = new ArrayList<>();
  private final int[] positions;

  /** Asks the model what it reads: a clustering column of fixed length need not be sent. */
  RowSizer(Table table, SizeModel model) {
    this.model = model;
    List<Column> columns = table.columns();
    positions = new int[columns.size()];
    Arrays.fill(positions, -1);
    SizeModel.Values recorder =
        column -> {
          positions[column] = table.partitionKey().size() + selectors.size();
          selectors.add(columns.get(column).cql());
          return null;
        };
    model.row(recorder);
    model.overhead(0, recorder);
  }

  SizeModel model() {
    return model;
  }

  List<String> selectors() {
    return selectors;
  }

  /** Where a scanned row holds the column at this index of the table's columns. */
  int position(int column) {
    return positions[column];
  }
}
