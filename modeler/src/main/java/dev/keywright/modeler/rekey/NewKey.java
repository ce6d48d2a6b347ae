package dev.keywright.modeler.rekey;

import dev.keywright.core.cql.Identifiers;
import dev.keywright.core.schema.Clustering;
import dev.keywright.core.schema.Column;
import dev.keywright.core.schema.Order;
import dev.keywright.core.schema.Table;
import dev.keywright.core.schema.TableName;
import dev.keywright.modeler.bucket.Bucket;
import dev.keywright.modeler.salt.Salt;
import dev.keywright.modeler.size.SizeModel.Values;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Another partition key for an existing table: some of its columns, then a bucket, then a salt.
 *
 * <p>Every column of the old primary key stays in the new one, so two rows can never become one.
 *
 * @param columns the columns of {@code source} that lead the partition key
 * @param salts how many pieces the hash of {@link #saltSources} makes; 1 for no salt
 */
public record NewKey(
    Table source, List<Column> columns, Bucket.@Nullable ByTime bucket, int salts) {

  /** The key that the table has now. */
  public static NewKey current(Table source) {
    return new NewKey(source, source.partitionKey(), null, 1);
  }

  /** This key with another number of salts. */
  public NewKey withSalts(int count) {
    return new NewKey(source, columns, bucket, count);
  }

  /** This key without its bucket and salt. */
  public NewKey unsplit() {
    return new NewKey(source, columns, null, 1);
  }

  /** Whether this is the key that the table has now. */
  public boolean isCurrent() {
    return bucket == null && salts == 1 && columns.equals(source.partitionKey());
  }

  /** Whether each new partition takes its rows from a single old one. */
  public boolean onlySplits() {
    return columns.containsAll(source.partitionKey());
  }

  /** The added column that holds the bucket. */
  public Optional<Column> bucketColumn() {
    return Optional.ofNullable(bucket).map(by -> new Column(unused(by.columnName()), by.type()));
  }

  /** The added column that holds the salt. */
  public Optional<Column> saltColumn() {
    return salts > 1 ? Optional.of(new Column(unused("salt"), Salt.TYPE)) : Optional.empty();
  }

  /** What the salt hashes: the rest of the old primary key, which tells a key's rows apart. */
  public List<Column> saltSources() {
    return source.primaryKey().stream().filter(column -> !columns.contains(column)).toList();
  }

  /** The whole new partition key. */
  public List<Column> partitionKey() {
    return Stream.of(columns.stream(), bucketColumn().stream(), saltColumn().stream())
        .flatMap(Function.identity())
        .toList();
  }

  /**
   * The new table, with the old one's options. A static column stays static where the new table has
   * clustering columns and no partition mixes old ones; otherwise each row holds its value.
   */
  public Table table(TableName name) {
    List<Clustering> clustering = clustering();
    boolean keepsStatics = onlySplits() && !clustering.isEmpty();
    List<Column> statics = outsideKey(source.statics());
    List<Column> regulars = outsideKey(source.regulars());
    return new Table(
        name,
        partitionKey(),
        clustering,
        keepsStatics ? statics : List.of(),
        keepsStatics ? regulars : Stream.concat(statics.stream(), regulars.stream()).toList(),
        source.options());
  }

  /**
   * The function from a row of {@link #source} to the serialized values of {@link #partitionKey}.
   * It gives none for a row that has no place under this key, as a value that the key needs is null
   * or empty. Threads may share it.
   */
  public Function<Values, Optional<List<ByteBuffer>>> placement() {
    int[] leading = indexes(columns);
    int[] hashed = indexes(saltSources());
    int time = bucket == null ? -1 : source.columns().indexOf(bucket.source());
    return row -> {
      List<ByteBuffer> key = new ArrayList<>(leading.length + 2);
      if (!collect(row, leading, key)) {
        return Optional.empty();
      }
      if (bucket != null) {
        ByteBuffer value = row.get(time);
        if (value == null || !value.hasRemaining()) {
          return Optional.empty();
        }
        key.add(bucket.value(bucket.index(value)));
      }
      if (salts > 1) {
        List<ByteBuffer> identity = new ArrayList<>(hashed.length);
        if (!collect(row, hashed, identity)) {
          return Optional.empty();
        }
        key.add(Salt.value(Salt.of(identity, salts)));
      }
      return key.size() == 1 && !key.getFirst().hasRemaining()
          ? Optional.empty()
          : Optional.of(key);
    };
  }

  /**
   * The key in full, such as {@code room, month of sent_at, 8 salts}. Two keys of one table place
   * rows alike if their labels are equal.
   */
  public String label() {
    List<String> parts = new ArrayList<>();
    columns.forEach(column -> parts.add(Identifiers.quote(column.name())));
    if (bucket != null) {
      parts.add(bucket.label() + " of " + bucket.format().describe(bucket.source().cql()));
    }
    if (salts > 1) {
      parts.add(salts + " salts");
    }
    return String.join(", ", parts);
  }

  /**
   * Columns that leave the partition key sort first, so that an old partition is still one slice.
   * Where they only restate the time by which rows are already sorted, they go last.
   */
  private List<Clustering> clustering() {
    List<Clustering> kept =
        source.clustering().stream().filter(next -> !columns.contains(next.column())).toList();
    Stream<Clustering> demoted =
        source.partitionKey().stream()
            .filter(column -> !columns.contains(column))
            .map(column -> new Clustering(column, Order.ASC));
    boolean timeLeads =
        bucket != null && !kept.isEmpty() && kept.getFirst().column().equals(bucket.source());
    return (timeLeads
            ? Stream.concat(kept.stream(), demoted)
            : Stream.concat(demoted, kept.stream()))
        .toList();
  }

  private List<Column> outsideKey(List<Column> candidates) {
    return candidates.stream().filter(column -> !columns.contains(column)).toList();
  }

  private String unused(String wanted) {
    String name = wanted;
    for (int n = 2; source.column(name).isPresent(); n++) {
      name = wanted + "_" + n;
    }
    return name;
  }

  private int[] indexes(List<Column> wanted) {
    return wanted.stream().mapToInt(source.columns()::indexOf).toArray();
  }

  private static boolean collect(Values row, int[] indexes, List<ByteBuffer> into) {
    for (int index : indexes) {
      ByteBuffer value = row.get(index);
      if (value == null) {
        return false;
      }
      into.add(value);
    }
    return true;
  }
}
