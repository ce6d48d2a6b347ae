package dev.keywright.modeler.bucket;

import dev.keywright.core.cql.CqlType;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.Optional;

/**
 * How a column's value tells the time.
 *
 * @param type the column's type
 * @param epoch the instant from which a snowflake id counts; 0 for every other kind
 */
public record TimeFormat(Kind kind, CqlType.Native type, long epoch) {
  public static final TimeFormat TIMESTAMP =
      new TimeFormat(Kind.MILLIS, CqlType.Native.TIMESTAMP, 0);
  public static final TimeFormat TIMEUUID =
      new TimeFormat(Kind.TIMEUUID, CqlType.Native.TIMEUUID, 0);
  public static final TimeFormat DATE = new TimeFormat(Kind.DAYS, CqlType.Native.DATE, 0);

  /** A snowflake id holds milliseconds above this many bits of worker and sequence. */
  private static final int SNOWFLAKE_SHIFT = 22;

  /** A timeuuid counts steps of 100 ns from 1582; this many had passed by 1970. */
  private static final long UUID_STEPS_TO_1970 = 0x01B2_1DD2_1381_4000L;

  private static final long UUID_STEPS_PER_MILLI = 10_000;
  private static final long DAY = 86_400_000;

  /** What the value counts. */
  public enum Kind {
    DAYS,
    SECONDS,
    MILLIS,
    MICROS,
    TIMEUUID,
    SNOWFLAKE;

    /** The unit of a number since 1970, by any of its usual names. */
    public static Optional<Kind> unit(String name) {
      return Optional.ofNullable(
          switch (name.toLowerCase(Locale.ROOT)) {
            case "s", "seconds" -> SECONDS;
            case "ms", "millis", "milliseconds" -> MILLIS;
            case "us", "micros", "microseconds" -> MICROS;
            default -> null;
          });
    }
  }

  /**
   * Reads a snowflake epoch: {@code 2015-01-01}, an ISO 8601 instant, or milliseconds since 1970.
   *
   * @throws IllegalArgumentException naming the cause
   */
  public static Instant parseEpoch(String text) {
    String problem = "'" + text + "' is no epoch; write a date such as 2015-01-01, or milliseconds";
    if (text.matches("\\d{1,13}")) {
      return Instant.ofEpochMilli(Long.parseLong(text));
    } else if (!text.matches("\\d{4}-.*")) {
      throw new IllegalArgumentException(problem);
    }
    try {
      return Instant.parse(text.length() == 10 ? text + "T00:00:00Z" : text);
    } catch (DateTimeParseException e) {
      throw new IllegalArgumentException(problem, e);
    }
  }

  /** The format of a timestamp, timeuuid or date column; empty for any other type. */
  public static Optional<TimeFormat> of(CqlType type) {
    return Optional.ofNullable(
        type == CqlType.Native.TIMESTAMP
            ? TIMESTAMP
            : type == CqlType.Native.TIMEUUID
                ? TIMEUUID
                : type == CqlType.Native.DATE ? DATE : null);
  }

  /** An int or bigint of seconds, milliseconds or microseconds since 1970. */
  public static TimeFormat epochNumber(Kind unit, CqlType.Native type) {
    return new TimeFormat(unit, type, 0);
  }

  /** A bigint whose top 42 bits are milliseconds since {@code epoch}. */
  public static TimeFormat snowflake(Instant epoch) {
    return new TimeFormat(Kind.SNOWFLAKE, CqlType.Native.BIGINT, epoch.toEpochMilli());
  }

  /** The milliseconds since 1970 of a serialized value, rounded down. Allocates nothing. */
  public long millis(ByteBuffer value) {
    int at = value.position();
    long number = value.remaining() == Integer.BYTES ? value.getInt(at) : value.getLong(at);
    return switch (kind) {
      case DAYS -> ((int) number ^ Integer.MIN_VALUE) * DAY;
      case SECONDS -> number * 1000;
      case MILLIS -> number;
      case MICROS -> Math.floorDiv(number, 1000);
      case SNOWFLAKE -> (number >> SNOWFLAKE_SHIFT) + epoch;
      case TIMEUUID -> {
        long steps = (number & 0xFFF) << 48 | (number >>> 16 & 0xFFFF) << 32 | number >>> 32;
        yield Math.floorDiv(steps - UUID_STEPS_TO_1970, UUID_STEPS_PER_MILLI);
      }
    };
  }

  /** The milliseconds within which {@link #millis} cannot tell two instants apart. */
  public long resolutionMillis() {
    return kind == Kind.DAYS ? DAY : kind == Kind.SECONDS ? 1000 : 1;
  }

  /** The lowest value that tells this time, as {@code minTimeuuid} gives it for a timeuuid. */
  public ByteBuffer first(long millis) {
    return kind == Kind.TIMEUUID
        ? timeuuid(millis * UUID_STEPS_PER_MILLI, 0x8080_8080_8080_8080L)
        : value(millis * 1000, 0);
  }

  /**
   * A value that tells a time given in microseconds, as finely as the format allows.
   *
   * @param spare fills the bits of a timeuuid or snowflake id that hold no time
   */
  public ByteBuffer value(long micros, long spare) {
    long millis = Math.floorDiv(micros, 1000);
    return switch (kind) {
      case DAYS -> number(Math.floorDiv(millis, DAY) ^ Integer.MIN_VALUE);
      case SECONDS -> number(Math.floorDiv(millis, 1000));
      case MILLIS -> number(millis);
      case MICROS -> number(micros);
      case SNOWFLAKE ->
          number((millis - epoch) << SNOWFLAKE_SHIFT | (spare & ((1L << SNOWFLAKE_SHIFT) - 1)));
      case TIMEUUID -> timeuuid(micros * 10, Long.MIN_VALUE | (spare & (-1L >>> 2)));
    };
  }

  /** What a specification calls the time in a column. */
  public String describe(String column) {
    return switch (kind) {
      case SNOWFLAKE -> "(" + column + " >> " + SNOWFLAKE_SHIFT + ") + " + epoch + " ms";
      case SECONDS -> column + " (seconds since 1970)";
      case MICROS -> column + " (microseconds since 1970)";
      case DAYS, MILLIS, TIMEUUID -> column;
    };
  }

  private ByteBuffer number(long number) {
    return type == CqlType.Native.INT || type == CqlType.Native.DATE
        ? ByteBuffer.allocate(Integer.BYTES).putInt(0, (int) number)
        : ByteBuffer.allocate(Long.BYTES).putLong(0, number);
  }

  private static ByteBuffer timeuuid(long stepsSince1970, long low) {
    long steps = stepsSince1970 + UUID_STEPS_TO_1970;
    long high = steps << 32 | (steps >>> 32 & 0xFFFF) << 16 | 0x1000 | (steps >>> 48 & 0xFFF);
    return ByteBuffer.allocate(16).putLong(0, high).putLong(8, low);
  }
}
