package dev.keywright.modeler.bucket;

import dev.keywright.core.cql.CqlType;
import java.time.Duration;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.stream.LongStream;

/**
 * Buckets of whole calendar months.
 *
 * @param origin a month in which a bucket starts, counted from January 1970
 */
record CalendarWidth(int months, int origin) implements Width {
  private static final long DAY = 86_400_000;

  /** Every pattern of month lengths that matters shows within one leap-year cycle. */
  private static final int CYCLE = 48;

  @Override
  public String label() {
    String length =
        switch (months) {
          case 1 -> "month";
          case 3 -> "quarter";
          case 12 -> "year";
          default -> months % 12 == 0 ? months / 12 + " years" : months + " months";
        };
    return origin % months == 0 ? length : length + " from " + firstDay(0);
  }

  @Override
  public CqlType.Native type() {
    return CqlType.Native.DATE;
  }

  @Override
  public long index(long millis) {
    LocalDate day = LocalDate.ofEpochDay(Math.floorDiv(millis, DAY));
    return Math.floorDiv((day.getYear() - 1970L) * 12 + day.getMonthValue() - 1 - origin, months);
  }

  @Override
  public long start(long index) {
    return firstDay(index).toEpochDay() * DAY;
  }

  @Override
  public Duration longest() {
    return Duration.ofMillis(lengths().max().orElseThrow());
  }

  @Override
  public Duration shortest() {
    return Duration.ofMillis(lengths().min().orElseThrow());
  }

  @Override
  public Duration mean() {
    return ChronoUnit.MONTHS.getDuration().multipliedBy(months);
  }

  @Override
  public String specification(String source) {
    return label().contains(" ")
        ? "the first day of the %d-month period that holds %s in UTC, where one period starts on %s"
            .formatted(months, source, firstDay(0))
        : "the first day of the calendar %s that holds %s in UTC".formatted(label(), source);
  }

  private LocalDate firstDay(long index) {
    return LocalDate.EPOCH.plusMonths(origin + index * months);
  }

  private LongStream lengths() {
    return LongStream.range(0, CYCLE).map(index -> start(index + 1) - start(index));
  }
}
