package dev.keywright.loader.executor;

import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one call of a query needs: a value for each {@code ?}, and where to start and stop. */
public final class Arguments {
  final List<@Nullable Object> values;
  final @Nullable Instant since;
  final @Nullable Long highest;
  final @Nullable Cursor cursor;

  private Arguments(
      List<@Nullable Object> values,
      @Nullable Instant since,
      @Nullable Long highest,
      @Nullable Cursor cursor) {
    this.values = values;
    this.since = since;
    this.highest = highest;
    this.cursor = cursor;
  }

  /**
   * The values of the query's markers, from left to right: Java values as the driver maps them, or
   * a {@code ByteBuffer} that is already serialized. {@code IN ?} takes a collection of them. Only
   * a value of a SET may be null.
   */
  public static Arguments of(@Nullable Object... values) {
    return new Arguments(Arrays.<@Nullable Object>asList(values.clone()), null, null, null);
  }

  /**
   * States that the key has no row before this time, such as when a conversation began. A walk over
   * time buckets ends there. It is required where neither retention nor the query bounds the walk.
   */
  public Arguments since(Instant firstRow) {
    return new Arguments(values, firstRow, highest, cursor);
  }

  /** States the key's highest sequence number, where the query does not bound it from above. */
  public Arguments upTo(long highestNumber) {
    return new Arguments(values, since, highestNumber, cursor);
  }

  /** Asks for the page after the one that gave this cursor; null for the first page. */
  public Arguments after(@Nullable Cursor position) {
    return new Arguments(values, since, highest, position);
  }
}
