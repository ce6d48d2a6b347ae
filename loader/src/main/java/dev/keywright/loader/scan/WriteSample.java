package dev.keywright.loader.scan;

import com.datastax.oss.driver.api.core.cql.Row;
import dev.keywright.core.cql.Identifiers;
import dev.keywright.core.failure.ClusterException;
import dev.keywright.core.key.KeyCodec;
import dev.keywright.core.schema.Column;
import dev.keywright.core.schema.Table;
import dev.keywright.loader.connection.Connection;
import dev.keywright.modeler.size.Writes;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;

/**
 * Learns from a few rows how a table was written. The spread of write times and a TTL add up to
 * fifteen bytes to each stored row, but selecting them for every row would slow a scan severalfold.
 */
final class WriteSample {
  /** Where no cell tells the time: its five bytes lie midway between the extremes. */
  private static final Duration ASSUMED_SPAN = Duration.ofHours(1);

  private static final int ROWS = 64;

  private WriteSample() {}

  static Writes of(Connection connection, Table table, int replicas) throws InterruptedException {
    Optional<Column> witness =
        table.regulars().stream()
            .filter(column -> !column.type().multiCell() && !table.hasCounters())
            .min(RowSample.SMALLEST_FIRST);
    List<Row> rows = witness.isEmpty() ? List.of() : sample(connection, table, witness.get());
    int time = table.partitionKey().size();
    List<Row> cells = rows.stream().filter(row -> !row.isNull(time)).toList();
    if (cells.isEmpty()) {
      return Writes.over(ASSUMED_SPAN, table, replicas);
    }
    LongSummaryStatistics times =
        cells.stream().mapToLong(row -> row.getLong(time)).summaryStatistics();
    int[] ttls = cells.stream().mapToInt(row -> row.getInt(time + 1)).sorted().toArray();
    return new Writes(
        Duration.of(times.getMax(), ChronoUnit.MICROS).minus(times.getMin(), ChronoUnit.MICROS),
        Duration.ofSeconds(ttls[ttls.length / 2]),
        false,
        replicas);
  }

  /** The first row of some partitions, and the last row of the first of them. */
  private static List<Row> sample(Connection connection, Table table, Column witness)
      throws InterruptedException {
    String select =
        "SELECT %s, writetime(%s), ttl(%2$s) FROM %s "
            .formatted(
                Identifiers.quoteAll(Column.names(table.partitionKey())),
                witness.cql(),
                table.name().cql());
    List<Row> rows = new ArrayList<>();
    try {
      rows.addAll(connection.rows(RowSample.of(select + "PER PARTITION LIMIT 1 LIMIT " + ROWS)));
      if (!rows.isEmpty() && !table.clustering().isEmpty()) {
        var key = RangeQuery.key(rows.getFirst(), table.partitionKey().size());
        rows.addAll(
            connection.rows(
                RowSample.of(select + Spans.lastRow(table, KeyCodec.of(table).decode(key)))));
      }
      return rows;
    } catch (ClusterException scanWillReportIt) {
      return rows;
    }
  }
}
