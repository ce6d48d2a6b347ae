package dev.keywright.loader.scan;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import dev.keywright.core.cql.CqlType;
import dev.keywright.core.schema.Column;
import dev.keywright.modeler.size.Storage;
import java.time.Duration;
import java.util.Comparator;

/** A look at a few rows, which must cost the cluster little and may fail. */
final class RowSample {
  /** By how large a column's values are likely to be. */
  static final Comparator<Column> SMALLEST_FIRST =
      Comparator.comparing((Column column) -> !(column.type() instanceof CqlType.Native))
          .thenComparing(column -> Storage.fixedLength(column.type()) == 0)
          .thenComparing(column -> column.type() == CqlType.Native.BLOB)
          .thenComparing(column -> column.type() == CqlType.Native.TEXT)
          .thenComparingInt(column -> Storage.fixedLength(column.type()));

  private static final Duration TIMEOUT = Duration.ofSeconds(3);
  private static final int PAGE_ROWS = 16;

  private RowSample() {}

  /** At consistency ONE, which repairs nothing. */
  static SimpleStatement of(String cql) {
    return SimpleStatement.newInstance(cql)
        .setPageSize(PAGE_ROWS)
        .setTimeout(TIMEOUT)
        .setConsistencyLevel(ConsistencyLevel.ONE);
  }
}
