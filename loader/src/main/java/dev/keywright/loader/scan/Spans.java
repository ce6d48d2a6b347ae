package dev.keywright.loader.scan;

import com.datastax.oss.driver.api.core.cql.AsyncResultSet;
import dev.keywright.core.key.PartitionKey;
import dev.keywright.core.measurement.Sizes;
import dev.keywright.core.schema.Clustering;
import dev.keywright.core.schema.Table;
import dev.keywright.loader.connection.Connection;
import dev.keywright.modeler.bucket.TimeFormat;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** Finds the time that the largest partitions span, from the first and last row of each. */
public final class Spans {
  private static final int MOST_PARTITIONS = 20;

  private Spans() {}

  /**
   * The sizes with the span of the twenty largest partitions, where the first clustering column is
   * a time. A span that cannot be read stays unknown.
   */
  public static Sizes added(Connection connection, Table table, Sizes sizes)
      throws InterruptedException {
    Optional<TimeFormat> format =
        table.clustering().stream().findFirst().flatMap(by -> TimeFormat.of(by.column().type()));
    if (format.isEmpty()) {
      return sizes;
    }
    List<Sizes.Partition> largest = new ArrayList<>(sizes.largest());
    List<CompletionStage<@Nullable Duration>> spans =
        largest.stream()
            .limit(MOST_PARTITIONS)
            .map(partition -> span(connection, table, partition.key(), format.get()))
            .toList();
    for (int i = 0; i < spans.size(); i++) {
      Sizes.Partition bare = largest.get(i);
      Duration span = connection.await(spans.get(i));
      largest.set(
          i, new Sizes.Partition(bare.key(), bare.token(), bare.bytes(), bare.rows(), span));
    }
    return sizes.withLargest(largest);
  }

  /** The clauses that select the last row of a partition. */
  static String lastRow(Table table, PartitionKey key) {
    Clustering first = table.clustering().getFirst();
    return "%s ORDER BY %s %s LIMIT 1"
        .formatted(key.where(table.partitionKey()), first.column().cql(), first.order().reversed());
  }

  private static CompletionStage<@Nullable Duration> span(
      Connection connection, Table table, PartitionKey key, TimeFormat format) {
    String select =
        "SELECT "
            + table.clustering().getFirst().column().cql()
            + " FROM "
            + table.name().cql()
            + " ";
    return time(connection, select + key.where(table.partitionKey()) + " LIMIT 1", format)
        .thenCombine(
            time(connection, select + lastRow(table, key), format),
            (first, last) ->
                first.isPresent() && last.isPresent()
                    ? Duration.ofMillis(first.get()).minusMillis(last.get()).abs()
                    : null);
  }

  private static CompletionStage<Optional<Long>> time(
      Connection connection, String cql, TimeFormat format) {
    return connection
        .session()
        .executeAsync(RowSample.of(cql))
        .handle((answer, _) ->
            Optional.ofNullable(answer)
                .map(AsyncResultSet::one)
                .map(row -> row.getBytesUnsafe(0))
                .filter(ByteBuffer::hasRemaining)
                .map(format::millis));
  }
}
