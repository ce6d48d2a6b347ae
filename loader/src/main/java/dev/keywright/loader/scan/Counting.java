package dev.keywright.loader.scan;

import com.datastax.oss.driver.api.core.cql.AsyncResultSet;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import dev.keywright.core.cql.CqlType;
import dev.keywright.core.cql.Identifiers;
import dev.keywright.core.failure.ClusterException;
import dev.keywright.core.ring.TokenRange;
import dev.keywright.core.schema.Column;
import dev.keywright.core.schema.Table;
import dev.keywright.loader.connection.Connection;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The statements with which the nodes count a table's rows. Thread-safe. */
final class Counting {
  /*
   * A node counts in steps of the page size, and holds the rows of a step in memory. For count(*)
   * alone it holds them with all their values; once a statement names a regular column, it skips
   * the values of the others. So where there are others, these statements also count the column
   * that is likely smallest. A few rows tell how many make a step.
   */
  private static final int STEP_BYTES = 4 << 20;
  private static final int MOST_ROWS = 10_000;
  private static final int LEAST_ROWS = 8;
  private static final int ROWS_OF_UNKNOWN_SIZE = 500;

  private final Connection connection;
  private final RangeQuery query;
  private final Optional<Column> witness;
  private final String counts;
  private int step;

  Counting(Connection connection, RangeQuery query) {
    this.connection = connection;
    this.query = query;
    List<Column> regulars = query.table().regulars();
    witness =
        regulars.stream()
            .filter(column -> regulars.size() > 1 && column.type() instanceof CqlType.Native)
            .min(RowSample.SMALLEST_FIRST);
    counts = "count(*)" + witness.map(column -> ", count(" + column.cql() + ")").orElse("");
  }

  /** One row, whose first column is the number of rows in the range. */
  SimpleStatement rows(TokenRange range) throws InterruptedException {
    return query.select(counts, range, "", step());
  }

  /**
   * The key and row count of the first {@link #partitions}. The server's step is the page size less
   * the groups that it has, so a page that could fill up would end by walking a wide partition a
   * row at a time. The next request starts above the last token, which would skip a second key with
   * that very token: one chance in 2^64 for each key.
   */
  SimpleStatement rowsByPartition(TokenRange range) throws InterruptedException {
    String key = query.keyColumns();
    return query.select(
        key + ", " + counts, range, " GROUP BY " + key + " LIMIT " + partitions(), step());
  }

  /** The most partitions that one request counts. */
  int partitions() throws InterruptedException {
    return step() / 2;
  }

  private synchronized int step() throws InterruptedException {
    if (step == 0) {
      step = sampledStep();
    }
    return step;
  }

  private int sampledStep() throws InterruptedException {
    Table table = query.table();
    List<Column> held = new ArrayList<>(table.primaryKey());
    held.addAll(witness.map(List::of).orElse(table.regulars()));
    String cql =
        "SELECT %s FROM %s PER PARTITION LIMIT 2 LIMIT %d"
            .formatted(Identifiers.quoteAll(Column.names(held)), table.name().cql(), LEAST_ROWS);
    try {
      AsyncResultSet page = connection.await(connection.session().executeAsync(RowSample.of(cql)));
      long fitting =
          (long) STEP_BYTES * page.remaining() / page.getExecutionInfo().getResponseSizeInBytes();
      return Math.clamp(fitting, LEAST_ROWS, MOST_ROWS);
    } catch (ClusterException scanWillReportIt) {
      return ROWS_OF_UNKNOWN_SIZE;
    }
  }
}
