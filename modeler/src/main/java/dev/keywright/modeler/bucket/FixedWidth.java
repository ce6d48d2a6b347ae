package dev.keywright.modeler.bucket;

import dev.keywright.core.cql.CqlType;
import java.time.Duration;
import java.time.Instant;

/**
 * Buckets of one length.
 *
 * @param length in milliseconds, a whole number of seconds
 * @param origin an instant at which a bucket starts
 */
record FixedWidth(long length, long origin) implements Width {
  private static final long SECOND = 1000;
  private static final long MINUTE = 60 * SECOND;
  private static final long HOUR = 60 * MINUTE;
  private static final long DAY = 24 * HOUR;
  private static final long WEEK = 7 * DAY;
  private static final long FIRST_MONDAY = 4 * DAY;

  /** Buckets counted from 1970; whole weeks start on a Monday, as in ISO 8601. */
  static FixedWidth of(Duration length) {
    long millis = length.toMillis();
    return new FixedWidth(millis, millis % WEEK == 0 ? FIRST_MONDAY : 0);
  }

  @Override
  public String label() {
    return equals(of(mean()))
        ? lengthText()
        : lengthText()
            + " from "
            + Instant.ofEpochMilli(origin).toString().replace("T00:00:00Z", "");
  }

  @Override
  public CqlType.Native type() {
    return length % DAY == 0 && origin % DAY == 0 ? CqlType.Native.DATE : CqlType.Native.TIMESTAMP;
  }

  @Override
  public long index(long millis) {
    return Math.floorDiv(millis - origin, length);
  }

  @Override
  public long start(long index) {
    return origin + index * length;
  }

  @Override
  public Duration longest() {
    return mean();
  }

  @Override
  public Duration shortest() {
    return mean();
  }

  @Override
  public Duration mean() {
    return Duration.ofMillis(length);
  }

  @Override
  public String specification(String source) {
    String formula =
        origin == 0
            ? "floor(t / " + length + ") * " + length
            : "floor((t - " + origin + ") / " + length + ") * " + length + " + " + origin;
    return "the %s of %s, where t is the time of %s in milliseconds since 1970%s"
        .formatted(
            type() == CqlType.Native.DATE ? "UTC date" : "timestamp",
            formula,
            source,
            origin == FIRST_MONDAY && length % WEEK == 0 ? " (weeks start on Monday)" : "");
  }

  private String lengthText() {
    if (length % WEEK == 0) {
      return counted(WEEK, "week");
    } else if (length % DAY == 0) {
      return counted(DAY, "day");
    } else if (length % HOUR == 0) {
      return counted(HOUR, "hour");
    }
    return length % MINUTE == 0 ? counted(MINUTE, "minute") : counted(SECOND, "second");
  }

  private String counted(long unit, String noun) {
    return length == unit ? noun : length / unit + " " + noun + "s";
  }
}
