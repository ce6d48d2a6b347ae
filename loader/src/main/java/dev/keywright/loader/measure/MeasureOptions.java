package dev.keywright.loader.measure;

import dev.keywright.loader.connection.JmxSettings;
import dev.keywright.loader.scan.ScanOptions;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What to measure, and how.
 *
 * @param rowsOnly count rows and leave bytes unknown, which only a scan can do
 * @param top how many of the largest and of the hottest partitions to list
 * @param traffic how long to count requests; null not to
 */
public record MeasureOptions(
    SizeSource source,
    boolean rowsOnly,
    int top,
    @Nullable Duration traffic,
    ScanOptions scan,
    JmxSettings jmx) {

  public static final int DEFAULT_TOP = 10;

  /** Sizes from the best source, and no traffic. */
  public static final MeasureOptions DEFAULT = sizesFrom(SizeSource.AUTO);

  /** Sizes from this source, and no traffic. */
  public static MeasureOptions sizesFrom(SizeSource source) {
    return new MeasureOptions(
        source, false, DEFAULT_TOP, null, ScanOptions.DEFAULT, JmxSettings.DEFAULT);
  }
}
