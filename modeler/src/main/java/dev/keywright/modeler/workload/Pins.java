package dev.keywright.modeler.workload;

import dev.keywright.modeler.bucket.Width;
import org.jspecify.annotations.Nullable;

/**
 * What the user decided for a query's table. Null leaves the choice to the designer.
 *
 * @param salt 1 for no salt
 */
public record Pins(@Nullable String table, @Nullable BucketPin bucket, @Nullable Integer salt) {
  public static final Pins NONE = new Pins(null, null, null);

  /** A bucket that the user chose. */
  public sealed interface BucketPin {}

  /** {@code bucket: none}. */
  public record NoBucket() implements BucketPin {}

  /** {@code bucket: 10 days}. */
  public record TimeBucket(Width width) implements BucketPin {}

  /** {@code bucket: 5000 values}, of the entity's sequence. */
  public record SequenceBucket(long length) implements BucketPin {}
}
