package dev.keywright.modeler.split;

import dev.keywright.modeler.bucket.TimeFormat;
import dev.keywright.modeler.bucket.Width;
import java.time.Duration;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * What the largest and hottest key asks of a table, before any bucket or salt.
 *
 * @param wholeBytes all that the key holds, with no bucket; 0 to weigh its heat alone
 * @param widths the widths that its time column allows, the coarsest first; empty with no time
 * @param bytesPerBucket what the key holds in its fullest bucket of a width
 * @param writesPerSecond at its peak; 0 if not known
 * @param reaches of the reads that cover a known stretch of time
 */
public record Demand(
    double wholeBytes,
    List<Width> widths,
    ToDoubleFunction<Width> bytesPerBucket,
    double writesPerSecond,
    List<Reach> reaches) {

  /** A key that does not grow, or has no time by which to cut it. */
  public static Demand bounded(double bytes, double writesPerSecond) {
    return new Demand(bytes, List.of(), _ -> bytes, writesPerSecond, List.of());
  }

  /**
   * A key that grows steadily and has a time column.
   *
   * @param retention null to keep rows for ever, which counts as {@link SplitRule#FOR_EVER}
   */
  public static Demand growing(
      double bytesPerSecond,
      @Nullable Duration retention,
      TimeFormat time,
      double writesPerSecond,
      List<Reach> reaches) {
    long kept = (retention == null ? SplitRule.FOR_EVER : retention).toSeconds();
    return new Demand(
        bytesPerSecond * kept,
        widthsFor(time),
        width -> bytesPerSecond * Math.min(kept, width.longest().toSeconds()),
        writesPerSecond,
        reaches);
  }

  /** This demand from a key with so many times the bytes. */
  public Demand times(double factor) {
    return new Demand(
        wholeBytes * factor,
        widths,
        width -> bytesPerBucket.applyAsDouble(width) * factor,
        writesPerSecond,
        reaches);
  }

  /** This demand where every key has the salts of the largest, however small it is. */
  public Demand saltingEveryKey() {
    return new Demand(
        wholeBytes,
        widths,
        bytesPerBucket,
        writesPerSecond,
        reaches.stream().map(reach -> new Reach(reach.span(), 1)).toList());
  }

  /** The ladder's widths that a time column can tell apart: for a date, none below a day. */
  public static List<Width> widthsFor(TimeFormat time) {
    return Width.ladder().stream()
        .filter(width -> width.shortest().toMillis() >= time.resolutionMillis())
        .toList();
  }
}
