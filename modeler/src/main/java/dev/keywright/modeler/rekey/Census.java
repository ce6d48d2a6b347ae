package dev.keywright.modeler.rekey;

import dev.keywright.core.key.PartitionKey;
import dev.keywright.modeler.size.MeanSize;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a table holds, whatever its key.
 *
 * @param staticOnly partitions that have static values and no rows
 * @param largest the largest present partitions, the largest first
 * @param history from the earliest row to the latest; null with no time column or no rows
 * @param medianPage the time over which the median partition gains {@link #PAGE} rows, or all that
 *     it has; null where {@code history} is
 * @param sizes by column, for those with values of variable length
 * @param optional the columns that are null in some row
 */
public record Census(
    long rows,
    long staticOnly,
    List<Partition> largest,
    @Nullable Period history,
    @Nullable Duration medianPage,
    Map<String, MeanSize> sizes,
    Set<String> optional) {

  /** The rows of a typical read. */
  public static final int PAGE = 100;

  /** One present partition. {@code period} is null where its rows tell no time. */
  public record Partition(PartitionKey key, long rows, long bytes, @Nullable Period period) {}

  /** The times of the first and the last of some rows, in milliseconds since 1970. */
  public record Period(long first, long last) {
    /** The milliseconds between them. */
    public double length() {
      return (double) last - first;
    }
  }
}
