package dev.keywright.modeler.layout;

import dev.keywright.core.schema.Column;
import dev.keywright.core.schema.Table;
import dev.keywright.modeler.bucket.Bucket;
import dev.keywright.modeler.bucket.Width;
import dev.keywright.modeler.workload.Field;
import dev.keywright.modeler.workload.Join;
import dev.keywright.modeler.workload.Sql;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * One copy of an entity's rows, or a table of counters over them.
 *
 * @param joins the table holds only the rows for which each of these finds a row
 * @param origins by column name, for every column
 */
public record Layout(Table table, String entity, List<Join> joins, Map<String, Origin> origins) {
  /** The table's name, without its keyspace. */
  public String name() {
    return table.name().name();
  }

  /** The origin of one of the table's columns. */
  public Origin origin(String column) {
    return Objects.requireNonNull(origins.get(column), column);
  }

  /** The column that copies a field. */
  public Optional<Column> column(Field field) {
    return column(new Origin.Copied(field));
  }

  /** The column of this origin. */
  public Optional<Column> column(Origin origin) {
    for (Column column : table.columns()) {
      if (origin(column.name()).equals(origin)) {
        return Optional.of(column);
      }
    }
    return Optional.empty();
  }

  /** The bucket function, if the partition key has a bucket. */
  public Optional<Origin.Bucketed> bucket() {
    return inPartitionKey(Origin.Bucketed.class);
  }

  /** The salt function, if the partition key has a salt. */
  public Optional<Origin.Salted> salt() {
    return inPartitionKey(Origin.Salted.class);
  }

  /** The salts of the largest key; 1 with no salt. */
  public int salts() {
    return salt().map(Origin.Salted::count).orElse(1);
  }

  /** The width of the bucket, if it is one of time. */
  public Optional<Width> width() {
    return bucket().map(Origin.Bucketed::bucket).orElse(null) instanceof Bucket.ByTime time
        ? Optional.of(time.width())
        : Optional.empty();
  }

  /** The partition key without its bucket and salt. */
  public List<Field> naturalKey() {
    return copied(table.partitionKey());
  }

  /** Whether this is an update of the primary key, and so a delete and an insert. */
  public boolean movedBy(Sql change) {
    return change instanceof Sql.Update update
        && copied(table.primaryKey()).stream().anyMatch(update::changes);
  }

  /** The fields that these columns copy; a bucket, salt, constant or counter copies none. */
  public List<Field> copied(List<Column> columns) {
    return columns.stream()
        .map(column -> origin(column.name()))
        .filter(Origin.Copied.class::isInstance)
        .map(origin -> ((Origin.Copied) origin).field())
        .toList();
  }

  private <T extends Origin> Optional<T> inPartitionKey(Class<T> kind) {
    return table.partitionKey().stream()
        .map(column -> origin(column.name()))
        .filter(kind::isInstance)
        .map(kind::cast)
        .findAny();
  }
}
