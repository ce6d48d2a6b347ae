package dev.keywright.loader.scan;

import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import dev.keywright.core.cql.Identifiers;
import dev.keywright.core.key.KeyCodec;
import dev.keywright.core.ring.Partitioner;
import dev.keywright.core.ring.Token;
import dev.keywright.core.ring.TokenRange;
import dev.keywright.core.schema.Column;
import dev.keywright.core.schema.Table;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * The statements that read one table by token range. None is prepared, since preparing writes to
 * each node's {@code system.prepared_statements}, and parsing costs nothing beside a page of rows.
 */
record RangeQuery(Table table, Partitioner partitioner, List<String> selectors) {
  /** The partitions that the server counts for one request. */
  static final int GROUPS = 5000;

  /** The partition key and the selectors of every row. */
  SimpleStatement rows(TokenRange range, int pageSize) {
    List<String> columns = new ArrayList<>(List.of(keyColumns()));
    columns.addAll(selectors);
    return select(String.join(", ", columns), range, "", pageSize);
  }

  /**
   * The key and row count of the first {@link #GROUPS} partitions. The server reads rows in steps
   * of the page size less the groups that it has, so a page that could fill up would end by walking
   * a wide partition a row at a time. The next request starts above the last token, which would
   * skip a second key with that very token: one chance in 2^64 for each key.
   */
  SimpleStatement rowsByPartition(TokenRange range) {
    String grouping = " GROUP BY " + keyColumns() + " LIMIT " + GROUPS;
    return select(keyColumns() + ", count(*)", range, grouping, 2 * GROUPS);
  }

  /** One number: the rows in the range. */
  SimpleStatement count(TokenRange range) {
    return select("count(*)", range, "", PageSize.MOST_ROWS);
  }

  int keyLength() {
    return table.partitionKey().size();
  }

  /** The serialized partition key of a row that one of these statements returned. */
  ByteBuffer key(Row row) {
    return key(row, keyLength());
  }

  /** The serialized partition key in the first columns of a row. */
  static ByteBuffer key(Row row, int columns) {
    if (columns == 1) {
      return Objects.requireNonNull(row.getBytesUnsafe(0));
    }
    List<ByteBuffer> values = new ArrayList<>(columns);
    for (int i = 0; i < columns; i++) {
      values.add(Objects.requireNonNull(row.getBytesUnsafe(i)));
    }
    return KeyCodec.pack(values);
  }

  boolean samePartition(Row one, Row other) {
    for (int i = keyLength() - 1; i >= 0; i--) {
      if (!Objects.equals(one.getBytesUnsafe(i), other.getBytesUnsafe(i))) {
        return false;
      }
    }
    return true;
  }

  /** The minimum token is never written as a bound: servers differ on what it means as an end. */
  private SimpleStatement select(String columns, TokenRange range, String tail, int pageSize) {
    Token minimum = partitioner.minimum();
    String token = "token(" + keyColumns() + ")";
    List<String> bounds = new ArrayList<>();
    if (!range.start().equals(minimum)) {
      bounds.add(token + " > " + range.start().cql());
    }
    if (!range.end().equals(minimum)) {
      bounds.add(token + " <= " + range.end().cql());
    }
    String where = bounds.isEmpty() ? "" : " WHERE " + String.join(" AND ", bounds);
    return SimpleStatement.newInstance(
            "SELECT " + columns + " FROM " + table.name().cql() + where + tail)
        .setPageSize(pageSize);
  }

  private String keyColumns() {
    return Identifiers.quoteAll(Column.names(table.partitionKey()));
  }
}
