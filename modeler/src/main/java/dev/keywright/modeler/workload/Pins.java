package dev.keywright.modeler.workload;

import dev.keywright.modeler.bucket.Width;
import org.jspecify.annotations.Nullable;

/**
 * What the user decided for a query's table. Null leaves the choice to the designer.
 *
 * @param salt 1 for no salt
 * @param hotKeysOnly whether the pinned salt is only for the keys in a directory
 */
public record Pins(
    @Nullable String table,
    @Nullable BucketPin bucket,
    @Nullable Integer salt,
    boolean hotKeysOnly) {
  public static final Pins NONE = new Pins(null, null, null);

  /** Pins whose salt, if any, is for every key. */
  public Pins(@Nullable String table, @Nullable BucketPin bucket, @Nullable Integer salt) {
    this(table, bucket, salt, false);
  }

  /** A bucket that the user chose. */
  public sealed interface BucketPin {}

  /** {@code bucket: none}. */
  public record NoBucket() implements BucketPin {}

  /** {@code bucket: 10 days}. */
  public record TimeBucket(Width width) implements BucketPin {}

  /** {@code bucket: 5000 values}, of the entity's sequence. */
  public record SequenceBucket(long length) implements BucketPin {}
}
