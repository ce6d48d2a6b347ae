package dev.keywright.modeler.review;

import dev.keywright.core.schema.Column;
import dev.keywright.modeler.bucket.Width;
import dev.keywright.modeler.naming.Periods;
import dev.keywright.modeler.naming.Role;
import dev.keywright.modeler.naming.Words;
import dev.keywright.modeler.workload.Entity;
import dev.keywright.modeler.workload.Pins;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The bucket and the salt that an existing partition key seems to have. Null is none, or not known.
 *
 * @param bucket one column, or several that together name a time, such as year and month
 * @param run how many values of a sequence one bucket holds
 */
public record Splitting(
    List<Column> bucket,
    @Nullable Width width,
    @Nullable Long run,
    @Nullable Column salt,
    @Nullable Integer salts) {
  private static final Set<String> SALTS = Words.vocabulary("salt shard stripe");

  /** Going by the names and types of a partition key alone. */
  static Splitting of(List<Column> partitionKey) {
    List<Column> named =
        partitionKey.stream()
            .filter(column -> Role.of(column) == Role.PERIOD || Role.of(column) == Role.SPLIT)
            .toList();
    return divide(named, false, null, null);
  }

  /**
   * For the partition key columns that are no part of the entity. Where a pin says that there is a
   * split, any such column is taken for it, whatever its name.
   */
  static Splitting of(List<Column> derived, Entity entity, List<Pins> pins) {
    Pins.BucketPin bucket = first(pins, Pins::bucket);
    Integer salts = first(pins, Pins::salt);
    boolean bucketPinned = bucket != null && !(bucket instanceof Pins.NoBucket);
    boolean saltPinned = salts != null && salts > 1;
    List<Column> columns =
        derived.stream()
            .filter(column -> bucketPinned || saltPinned || isNamedAsSplit(column))
            .toList();
    boolean unordered = entity.time() == null && entity.sequence() == null;
    boolean expectSalt = saltPinned && (!bucketPinned || columns.size() > 1);
    return divide(columns, expectSalt || unordered, bucket, salts);
  }

  /** The column that names the bucket, or its last part. */
  public Optional<Column> bucketColumn() {
    return bucket.isEmpty() ? Optional.empty() : Optional.of(bucket.getLast());
  }

  /** The bucket's extent for a reader, such as {@code month}; null where it is not known. */
  public @Nullable String extent() {
    return width != null ? width.label() : run != null ? run + " values" : null;
  }

  private static Splitting divide(
      List<Column> columns,
      boolean expectSalt,
      Pins.@Nullable BucketPin pin,
      @Nullable Integer salts) {
    List<Column> periods = columns.stream().filter(Splitting::isTime).toList();
    List<Column> others = columns.stream().filter(column -> !isTime(column)).toList();
    Column salt =
        others.stream().filter(c -> Words.of(c.name()).any(SALTS)).findFirst().orElse(null);
    if (salt == null && !others.isEmpty() && (expectSalt || !periods.isEmpty())) {
      salt = others.getLast();
    }
    List<Column> bucket = new ArrayList<>(periods.isEmpty() ? others : periods);
    bucket.remove(salt);
    Width width =
        pin instanceof Pins.TimeBucket time ? time.width() : Periods.finest(periods).orElse(null);
    Long run = pin instanceof Pins.SequenceBucket sequence ? (Long) sequence.length() : null;
    return new Splitting(List.copyOf(bucket), width, run, salt, salts);
  }

  private static boolean isTime(Column column) {
    return Role.of(column) == Role.PERIOD || Role.of(column) == Role.INSTANT;
  }

  private static boolean isNamedAsSplit(Column column) {
    return isTime(column) || Role.of(column) == Role.SPLIT;
  }

  private static <T> @Nullable T first(List<Pins> pins, Function<Pins, @Nullable T> part) {
    return pins.stream().map(part).filter(Objects::nonNull).findFirst().orElse(null);
  }
}
