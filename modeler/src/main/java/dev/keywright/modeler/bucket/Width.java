package dev.keywright.modeler.bucket;

import dev.keywright.core.cql.CqlType;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;

/**
 * A way to cut time into buckets.
 *
 * <p>Buckets are in UTC and half-open. They are numbered, so the neighbours of bucket {@code i} are
 * {@code i - 1} and {@code i + 1}. The bucket column holds the bucket's start: a {@code date} where
 * every bucket starts at midnight, else a {@code timestamp}. Instants are milliseconds since 1970.
 */
public sealed interface Width permits CalendarWidth, FixedWidth {
  /** The widths tried for an unpinned bucket, the coarsest first. No bucket comes before them. */
  static List<Width> ladder() {
    return List.of(
        new CalendarWidth(12, 0),
        new CalendarWidth(3, 0),
        new CalendarWidth(1, 0),
        FixedWidth.of(Duration.ofDays(7)),
        FixedWidth.of(Duration.ofDays(1)),
        FixedWidth.of(Duration.ofHours(6)),
        FixedWidth.of(Duration.ofHours(1)),
        FixedWidth.of(Duration.ofMinutes(10)),
        FixedWidth.of(Duration.ofMinutes(1)));
  }

  /**
   * Reads {@code month}, {@code 6 hours} or {@code 10 days from 2015-01-01}; empty for {@code
   * none}.
   *
   * @throws IllegalArgumentException naming the cause
   */
  static Optional<Width> parse(String text) {
    return WidthParser.parse(text);
  }

  /** The width as {@link #parse} reads it and reports print it. */
  String label();

  /** The usual name of the bucket column: {@code month}, or {@code bucket} for {@code 10 days}. */
  default String columnName() {
    String length = label().replaceFirst(" from .*", "");
    return length.contains(" ") ? "bucket" : length;
  }

  /** The bucket column's type: date or timestamp. */
  CqlType.Native type();

  /** The number of the bucket that holds an instant. */
  long index(long millis);

  /** A bucket's first instant, which is also the end of the bucket before. */
  long start(long index);

  /** The length of the longest bucket, such as 31 days for a month. */
  Duration longest();

  /** The length of the shortest bucket, such as 28 days for a month. */
  Duration shortest();

  /** The mean length of a bucket. */
  Duration mean();

  /** One sentence from which the function can be written in any language. */
  String specification(String source);

  /** The serialized value of the bucket column. */
  default ByteBuffer value(long index) {
    return (type() == CqlType.Native.DATE ? TimeFormat.DATE : TimeFormat.TIMESTAMP)
        .first(start(index));
  }

  /** The CQL literal of the bucket column. */
  default String literal(long index) {
    Instant start = Instant.ofEpochMilli(start(index));
    return "'"
        + (type() == CqlType.Native.DATE ? LocalDate.ofInstant(start, ZoneOffset.UTC) : start)
        + "'";
  }

  /** Instants on both sides of a boundary, and one before 1970, each with its bucket. */
  default List<TestVector> testVectors() {
    long next = start(index(Instant.parse("2024-02-29T12:34:56Z").toEpochMilli()) + 1);
    return List.of(vector(next - 1), vector(next), vector(-1));
  }

  private TestVector vector(long millis) {
    return new TestVector(Instant.ofEpochMilli(millis).toString(), literal(index(millis)));
  }
}
