package dev.keywright.modeler.naming;

import dev.keywright.core.cql.CqlType;
import dev.keywright.core.schema.Column;
import dev.keywright.modeler.bucket.Width;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The width of an existing bucket column, where its name or type tells it. */
public final class Periods {
  private static final Map<String, String> FORMATS =
      Map.of(
          "yyyy", "year",
          "yyyymm", "month",
          "yearmonth", "month",
          "yyyymmdd", "day",
          "yymmdd", "day",
          "ddmmyy", "day",
          "ddmmyyyy", "day",
          "ymd", "day",
          "daybucket", "day",
          "yyyymmddhh", "hour");
  private static final List<String> FINEST_FIRST =
      List.of("minute", "hour", "day", "week", "month", "quarter", "year");

  private Periods() {}

  /** {@code month} for {@code event_month}; a day for a date that says no more. */
  public static Optional<Width> width(Column column) {
    List<String> words =
        Words.of(column.name()).list().stream().map(w -> FORMATS.getOrDefault(w, w)).toList();
    boolean counted = column.name().matches(".*\\d.*");
    boolean date =
        (words.contains("date") || column.type() == CqlType.Native.DATE)
            && !words.contains("bucket");
    return FINEST_FIRST.stream()
        .filter(words::contains)
        .findFirst()
        .or(() -> date ? Optional.of("day") : Optional.empty())
        .filter(_ -> !counted)
        .flatMap(Width::parse);
  }

  /** The finest of the widths of these columns, which together name one bucket. */
  public static Optional<Width> finest(List<Column> columns) {
    return columns.stream()
        .filter(column -> Role.of(column) == Role.PERIOD)
        .flatMap(column -> width(column).stream())
        .min(Comparator.comparing(Width::mean));
  }
}
