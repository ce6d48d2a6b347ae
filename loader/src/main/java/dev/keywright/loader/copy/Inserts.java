package dev.keywright.loader.copy;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.datastax.oss.driver.api.core.cql.BoundStatement;
import com.datastax.oss.driver.api.core.cql.BoundStatementBuilder;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import dev.keywright.core.schema.Column;
import dev.keywright.core.schema.Table;
import dev.keywright.loader.connection.Connection;
import dev.keywright.loader.copy.Field.Cell;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The statements that write a row to the target: one for each write time and TTL among its cells,
 * with every other field left unset. None deletes, so they can be repeated, and lose to any newer
 * write or delete that the application has sent to the target. Thread-safe.
 */
final class Inserts {
  /**
   * A prepared statement: its markers are {@code fields}, {@code key} and the stamp, in the order
   * that {@code stampFirst} says.
   */
  private record Form(
      PreparedStatement statement, List<Integer> fields, List<Column> key, boolean stampFirst) {}

  private final List<Field> fields;
  private final Form insert;
  private final List<Form> updates = new ArrayList<>();

  Inserts(Connection connection, Table target, List<Field> fields) throws InterruptedException {
    this.fields = fields;
    List<Integer> plain =
        indexes(field -> !field.isStatic() && field.shape() == Field.Shape.COLUMN);
    List<String> columns =
        Stream.concat(
                plain.stream().map(i -> fields.get(i).cql()),
                target.primaryKey().stream().map(Column::cql))
            .toList();
    String cql =
        "INSERT INTO %s (%s) VALUES (%s) USING TIMESTAMP ? AND TTL ?"
            .formatted(
                target.name().cql(),
                String.join(", ", columns),
                String.join(", ", Collections.nCopies(columns.size(), "?")));
    insert = new Form(connection.prepare(cql), plain, target.primaryKey(), false);
    // An INSERT would keep the row alive for as long as a static value lives.
    List<Column> staticKey =
        target.statics().isEmpty() ? target.primaryKey() : target.partitionKey();
    addUpdate(connection, target, indexes(Field::isStatic), staticKey);
    addUpdate(
        connection,
        target,
        indexes(field -> !field.isStatic() && field.shape() != Field.Shape.COLUMN),
        target.primaryKey());
  }

  /** Whether a cell tells when the row was written; a static one does not. */
  boolean isDated(RowImage row) {
    return row.cells().stream().anyMatch(cell -> !fields.get(cell.field()).isStatic());
  }

  /**
   * The statements for a row that was read {@code age} seconds ago.
   *
   * @param undated the stamp of the row itself, if it has no cell to take one from
   */
  List<BoundStatement> of(RowImage row, Stamp undated, long age) {
    Map<Stamp, List<Cell>> plain = byStamp(insert, row);
    if (plain.isEmpty()) {
      Stamp own =
          row.cells().stream()
              .filter(cell -> !fields.get(cell.field()).isStatic())
              .map(Stamp::of)
              .findFirst()
              .orElse(undated);
      plain.put(own, List.of());
    }
    List<BoundStatement> statements = new ArrayList<>();
    bind(insert, row, plain, age, statements);
    updates.forEach(update -> bind(update, row, byStamp(update, row), age, statements));
    return statements;
  }

  private void bind(
      Form form, RowImage row, Map<Stamp, List<Cell>> groups, long age, List<BoundStatement> into) {
    groups.forEach((stamp, cells) -> {
      if (!stamp.expiredAfter(age)) {
        into.add(bind(form, row, new Stamp(stamp.timestamp(), stamp.ttlAfter(age)), cells));
      }
    });
  }

  private BoundStatement bind(Form form, RowImage row, Stamp stamp, List<Cell> cells) {
    int first = form.stampFirst() ? 2 : 0;
    int stampAt = form.stampFirst() ? 0 : form.fields().size() + form.key().size();
    BoundStatementBuilder statement =
        form.statement()
            .boundStatementBuilder()
            .setConsistencyLevel(ConsistencyLevel.LOCAL_QUORUM)
            .setIdempotence(true)
            .setLong(stampAt, stamp.timestamp())
            .setInt(stampAt + 1, stamp.ttl());
    for (var field : cells.stream().collect(Collectors.groupingBy(Cell::field)).entrySet()) {
      ByteBuffer value = fields.get(field.getKey()).value(field.getValue());
      statement = statement.setBytesUnsafe(first + form.fields().indexOf(field.getKey()), value);
    }
    List<ByteBuffer> key = row.values(form.key());
    for (int i = 0; i < key.size(); i++) {
      statement = statement.setBytesUnsafe(first + form.fields().size() + i, key.get(i));
    }
    return statement.build();
  }

  private static Map<Stamp, List<Cell>> byStamp(Form form, RowImage row) {
    return row.cells().stream()
        .filter(cell -> form.fields().contains(cell.field()))
        .collect(Collectors.groupingBy(Stamp::of, LinkedHashMap::new, Collectors.toList()));
  }

  private void addUpdate(Connection connection, Table target, List<Integer> set, List<Column> key)
      throws InterruptedException {
    if (!set.isEmpty()) {
      String cql =
          "UPDATE %s USING TIMESTAMP ? AND TTL ? SET %s %s"
              .formatted(
                  target.name().cql(),
                  set.stream()
                      .map(i -> fields.get(i).assignment())
                      .collect(Collectors.joining(", ")),
                  Side.where(key));
      updates.add(new Form(connection.prepare(cql), set, key, true));
    }
  }

  private List<Integer> indexes(Predicate<Field> wanted) {
    return IntStream.range(0, fields.size())
        .filter(i -> wanted.test(fields.get(i)))
        .boxed()
        .toList();
  }
}
