package dev.keywright.modeler.bucket;

import dev.keywright.core.unit.Durations;
import java.time.Duration;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a width as users write it. Months, quarters and years are those of the calendar. */
final class WidthParser {
  private static final Pattern CALENDAR =
      Pattern.compile("([1-9]\\d{0,2})? ?(?:(mo|months?)|(quarters?)|y|yrs?|years?)");
  private static final Duration LONGEST = Duration.ofDays(365_000);
  private static final Map<String, String> ADVERBS =
      Map.of(
          "yearly", "year",
          "quarterly", "quarter",
          "monthly", "month",
          "weekly", "week",
          "daily", "day",
          "hourly", "hour");

  private WidthParser() {}

  static Optional<Width> parse(String text) {
    String[] parts =
        text.toLowerCase(Locale.ROOT).replaceAll("[\\s\\h]+", " ").strip().split(" from ", 2);
    if (parts.length == 1 && parts[0].equals("none")) {
      return Optional.empty();
    }
    String length = ADVERBS.getOrDefault(parts[0], parts[0]);
    OffsetDateTime origin = parts.length == 2 ? origin(parts[1]) : null;
    Matcher calendar = CALENDAR.matcher(length);
    return Optional.of(
        calendar.matches() ? calendar(calendar, origin) : fixed(text, length, origin));
  }

  private static Width calendar(Matcher length, @Nullable OffsetDateTime origin) {
    int count = length.group(1) == null ? 1 : Integer.parseInt(length.group(1));
    int months = count * (length.group(2) != null ? 1 : length.group(3) != null ? 3 : 12);
    if (origin == null) {
      return new CalendarWidth(months, 0);
    }
    if (origin.getDayOfMonth() != 1 || origin.toLocalTime().toNanoOfDay() != 0) {
      throw new IllegalArgumentException(
          "buckets of whole months must start at midnight UTC on the first of a month");
    }
    return new CalendarWidth(months, (origin.getYear() - 1970) * 12 + origin.getMonthValue() - 1);
  }

  private static Width fixed(String text, String length, @Nullable OffsetDateTime origin) {
    Duration duration;
    try {
      duration = Durations.parse(length);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "'%s' is not a bucket width such as none, month, 6 hours or 10 days from 2015-01-01"
              .formatted(text),
          e);
    }
    if (length.matches("[\\d.,]+ ?(mo|months?|y|yrs?|years?)")) {
      throw new IllegalArgumentException(
          "'" + text + "' must be a whole number of months or years, from 1 to 999");
    }
    if (duration.isZero() || duration.toMillisPart() != 0 || duration.compareTo(LONGEST) > 0) {
      throw new IllegalArgumentException(
          "'" + text + "' must be a whole number of seconds, from 1 second to 1000 years");
    }
    return origin == null
        ? FixedWidth.of(duration)
        : new FixedWidth(duration.toMillis(), origin.toInstant().toEpochMilli());
  }

  private static OffsetDateTime origin(String text) {
    String problem = "'" + text + "' is not a start such as 2015-01-01 or 2015-01-01T06:00:00Z";
    if (!text.matches("\\d{4}-.*")) {
      throw new IllegalArgumentException(problem);
    }
    try {
      return text.contains("t")
          ? OffsetDateTime.parse(text).withOffsetSameInstant(ZoneOffset.UTC)
          : LocalDate.parse(text).atStartOfDay().atOffset(ZoneOffset.UTC);
    } catch (DateTimeParseException e) {
      throw new IllegalArgumentException(problem, e);
    }
  }
}
