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
  /** The partition key and the selectors of every row. */
  SimpleStatement rows(TokenRange range, int pageSize) {
    List<String> columns = new ArrayList<>(List.of(keyColumns()));
    columns.addAll(selectors);
    return select(String.join(", ", columns), range, "", pageSize);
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
  SimpleStatement select(String columns, TokenRange range, String tail, int pageSize) {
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

  String keyColumns() {
    return Identifiers.quoteAll(Column.names(table.partitionKey()));
  }
}
