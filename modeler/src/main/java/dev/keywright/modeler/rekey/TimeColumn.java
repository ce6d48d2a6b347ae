package dev.keywright.modeler.rekey;

import dev.keywright.core.cql.CqlType;
import dev.keywright.core.failure.InputException;
import dev.keywright.core.schema.Column;
import dev.keywright.core.schema.Table;
import dev.keywright.modeler.bucket.Bucket;
import dev.keywright.modeler.bucket.TimeFormat;
import dev.keywright.modeler.bucket.Width;
import dev.keywright.modeler.naming.Words;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** The column that says when a row happened, and how to read it. */
public record TimeColumn(Column column, TimeFormat format) {
  private static final Set<String> NOT_WHEN_WRITTEN =
      Words.vocabulary("updated update modified last expire expiry deleted due end birth dob");

  /**
   * The likeliest such column: a clustering column, else one of the partition key, else a regular
   * one whose name does not say that it changes. A date comes after a finer time.
   */
  static Optional<TimeColumn> guess(Table table) {
    List<Column> steady =
        table.regulars().stream()
            .filter(column -> !Words.of(column.name()).any(NOT_WHEN_WRITTEN))
            .toList();
    List<Column> buckets =
        table.partitionKey().stream().filter(c -> c.type() != CqlType.Native.TIMEUUID).toList();
    return firstOf(table.clusteringColumns()).or(() -> firstOf(buckets)).or(() -> firstOf(steady));
  }

  /**
   * Reads {@code sent_at}, {@code ts:millis} or {@code id:snowflake=2015-01-01}.
   *
   * @throws InputException if that is no time column of this table
   */
  static TimeColumn parse(Table table, String text) {
    String[] parts = text.split(":", 2);
    Column column = Proposal.column(table, "--time", parts[0]);
    Optional<TimeFormat> own = TimeFormat.of(column.type());
    if (own.isPresent()) {
      return new TimeColumn(column, own.get());
    }
    if (!(column.type() instanceof CqlType.Native type)
        || (type != CqlType.Native.BIGINT && type != CqlType.Native.INT)) {
      throw new InputException(
          "--time: %s is of type %s; name a timestamp, timeuuid, date, int or bigint."
              .formatted(column.cql(), column.type().cql()));
    }
    String unit = parts.length == 2 ? parts[1].strip() : "";
    return new TimeColumn(column, numberFormat(column, type, unit));
  }

  /** The text that {@link #parse} reads back. */
  String argument() {
    if (TimeFormat.of(column.type()).isPresent()) {
      return column.cql();
    }
    String unit = column.cql() + ":" + format.kind().name().toLowerCase(Locale.ROOT);
    return format.kind() == TimeFormat.Kind.SNOWFLAKE
        ? unit + "=" + Instant.ofEpochMilli(format.epoch())
        : unit;
  }

  Bucket.ByTime bucket(Width width) {
    return new Bucket.ByTime(column, format, width);
  }

  private static Optional<TimeColumn> firstOf(List<Column> columns) {
    return columns.stream()
        .sorted(Comparator.comparing(column -> column.type() == CqlType.Native.DATE))
        .flatMap(c -> TimeFormat.of(c.type()).map(format -> new TimeColumn(c, format)).stream())
        .findFirst();
  }

  private static TimeFormat numberFormat(Column column, CqlType.Native type, String unit) {
    String[] parts = unit.split("=", 2);
    String name = parts[0].toLowerCase(Locale.ROOT);
    if (name.equals("snowflake") && parts.length == 2 && type == CqlType.Native.BIGINT) {
      return TimeFormat.snowflake(epoch(parts[1]));
    }
    return TimeFormat.Kind.unit(name)
        .map(kind -> TimeFormat.epochNumber(kind, type))
        .orElseThrow(() ->
            new InputException(
                ("--time: say what %s counts: %<s:seconds, %<s:millis, %<s:micros or, for a bigint,"
                        + " %<s:snowflake=2015-01-01.")
                    .formatted(column.cql())));
  }

  private static Instant epoch(String text) {
    try {
      return TimeFormat.parseEpoch(text);
    } catch (IllegalArgumentException unreadable) {
      throw new InputException("--time: " + unreadable.getMessage() + ".", unreadable);
    }
  }
}
