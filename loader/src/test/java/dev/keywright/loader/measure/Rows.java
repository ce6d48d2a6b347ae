package dev.keywright.loader.measure;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.BatchStatement;
import com.datastax.oss.driver.api.core.cql.BatchType;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import dev.keywright.core.measurement.Sizes;
import dev.keywright.core.progress.Progress;
import dev.keywright.loader.connection.Connection;
import dev.keywright.loader.connection.JmxSettings;
import dev.keywright.loader.scan.ScanOptions;
import java.util.function.IntFunction;

/** Fills tables by plain CQL, and scans them. */
public final class Rows {
  private static final int BATCH = 150;

  private Rows() {}

  /** Runs a statement {@code count} times, on all replicas. */
  public static void write(
      CqlSession session, String cql, int count, IntFunction<Object[]> values) {
    write(session, ConsistencyLevel.ALL, cql, count, values);
  }

  static void write(
      CqlSession session,
      ConsistencyLevel level,
      String cql,
      int count,
      IntFunction<Object[]> values) {
    PreparedStatement statement = session.prepare(cql);
    for (int from = 0; from < count; from += BATCH) {
      var batch = BatchStatement.builder(BatchType.UNLOGGED).setConsistencyLevel(level);
      for (int i = from; i < Math.min(count, from + BATCH); i++) {
        batch.addStatement(statement.bind(values.apply(i)));
      }
      session.execute(batch.build());
    }
  }

  /** The values of one row. */
  public static Object[] of(Object... values) {
    return values;
  }

  static MeasureOptions options(boolean rowsOnly, ScanOptions scan) {
    return new MeasureOptions(SizeSource.SCAN, rowsOnly, 10, null, scan, JmxSettings.DEFAULT);
  }

  static Sizes scan(Connection connection, String table, boolean rowsOnly)
      throws InterruptedException {
    return sizes(connection, table, options(rowsOnly, ScanOptions.DEFAULT), Progress.SILENT);
  }

  static Sizes sizes(Connection connection, String table, MeasureOptions options, Progress progress)
      throws InterruptedException {
    return new Measurer(connection, options, progress)
        .measure(connection.catalog().resolve(table))
        .tables()
        .getFirst()
        .sizes();
  }

  /**
   * Runs an action once, on a worker's thread, when the task with this verb has done this many
   * thousandths.
   */
  public static Progress during(String verb, int thousandths, Runnable action) {
    return new Progress() {
      @Override
      public Task start(String label, long total) {
        return new Task() {
          private long done;

          @Override
          public void advance(long steps) {
            if (label.startsWith(verb) && done < thousandths && done + steps >= thousandths) {
              action.run();
            }
            done += steps;
          }

          @Override
          public void close() {}
        };
      }

      @Override
      public void say(String line) {}
    };
  }
}
