package dev.keywright.loader.copy;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.datastax.oss.driver.api.core.cql.AsyncResultSet;
import com.datastax.oss.driver.api.core.cql.BoundStatementBuilder;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.Row;
import dev.keywright.core.progress.Progress;
import dev.keywright.core.ring.Replication;
import dev.keywright.core.ring.TokenRange;
import dev.keywright.core.schema.Column;
import dev.keywright.core.schema.Table;
import dev.keywright.loader.connection.Connection;
import dev.keywright.loader.scan.PartitionSink;
import dev.keywright.loader.scan.RangeReader;
import dev.keywright.loader.scan.Reading;
import dev.keywright.loader.scan.ScanOptions;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** The source or the target of a copy, read as {@link RowImage}s. Thread-safe. */
final class Side {
  private final Connection connection;
  private final Table table;
  private final List<String> selectors;
  private final Function<Row, Optional<RowImage>> images;
  private final RangeReader reader;
  private final PreparedStatement lookup;
  private final ConsistencyLevel level;

  /**
   * {@code selectors} begin with the table's partition key, and {@code options} name a consistency.
   */
  Side(
      Connection connection,
      Replication replication,
      Table table,
      ScanOptions options,
      List<String> selectors,
      Function<Row, Optional<RowImage>> images)
      throws InterruptedException {
    this.connection = connection;
    this.table = table;
    this.selectors = selectors.subList(table.partitionKey().size(), selectors.size());
    this.images = images;
    reader = new RangeReader(connection, replication, table, options);
    level = Objects.requireNonNull(options.consistency());
    lookup =
        connection.prepare(
            "SELECT %s FROM %s %s"
                .formatted(
                    String.join(", ", selectors), table.name().cql(), where(table.primaryKey())));
  }

  static String where(List<Column> key) {
    return key.stream()
        .map(column -> column.cql() + " = ?")
        .collect(Collectors.joining(" AND ", "WHERE ", ""));
  }

  Table table() {
    return table;
  }

  /** Empty for a row that has no place under the new key, such as one of static values alone. */
  Optional<RowImage> image(Row row) {
    return images.apply(row);
  }

  <S extends PartitionSink> Reading<S> read(
      List<TokenRange> ranges, Supplier<S> sinks, String label, Progress progress) {
    return reader.read(ranges, selectors, sinks, label, progress);
  }

  /** Reads every row; an interrupt gives no result. */
  <S extends PartitionSink> Reading<S> readAll(Supplier<S> sinks, String verb, Progress progress)
      throws InterruptedException {
    Reading<S> reading =
        reader.read(selectors, sinks, verb + " " + table.name().dotted(), progress);
    if (reading.interrupted()) {
      throw new InterruptedException();
    }
    return reading;
  }

  /** This side's row for the same primary key, as it is now. */
  Optional<RowImage> find(RowImage row) throws InterruptedException {
    BoundStatementBuilder statement =
        lookup.boundStatementBuilder().setConsistencyLevel(level).setIdempotence(true);
    List<ByteBuffer> key = row.values(table.primaryKey());
    for (int i = 0; i < key.size(); i++) {
      statement = statement.setBytesUnsafe(i, key.get(i));
    }
    AsyncResultSet answer = connection.await(connection.session().executeAsync(statement.build()));
    return Optional.ofNullable(answer.one()).flatMap(images);
  }
}
