package dev.keywright.modeler.review;

import dev.keywright.core.schema.Column;
import dev.keywright.modeler.bucket.Width;
import dev.keywright.modeler.naming.Periods;
import dev.keywright.modeler.naming.Role;
import dev.keywright.modeler.naming.Words;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The bucket and the salt that an existing partition key seems to have. Null is none, or not known.
 *
 * @param bucket one column, or several that together name a time, such as year and month
 */
public record Splitting(
    List<Column> bucket, @Nullable Width width, @Nullable Column salt, @Nullable Integer salts) {
  private static final Set<String> SALTS = Words.vocabulary("salt shard stripe");

  /** Going by the names and types of some partition key columns. */
  static Splitting of(List<Column> columns) {
    List<Column> periods = columns.stream().filter(c -> Role.of(c) == Role.PERIOD).toList();
    List<Column> splits = columns.stream().filter(c -> Role.of(c) == Role.SPLIT).toList();
    Column salt =
        splits.stream()
            .filter(column -> !periods.isEmpty() || Words.of(column.name()).any(SALTS))
            .findFirst()
            .orElse(null);
    List<Column> bucket =
        periods.isEmpty()
            ? splits.stream().filter(c -> !c.equals(salt)).limit(1).toList()
            : periods;
    return new Splitting(bucket, Periods.finest(periods).orElse(null), salt, null);
  }

  /** The column that names the bucket, or its finest part. */
  public Optional<Column> bucketColumn() {
    return bucket.isEmpty() ? Optional.empty() : Optional.of(bucket.get(bucket.size() - 1));
  }
}
