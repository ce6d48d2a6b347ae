package dev.keywright.modeler.rekey;

import dev.keywright.core.cql.CqlType;
import dev.keywright.core.cql.Identifiers;
import dev.keywright.core.finding.Limits;
import dev.keywright.core.schema.Clustering;
import dev.keywright.core.schema.Column;
import dev.keywright.core.schema.Order;
import dev.keywright.core.schema.Table;
import dev.keywright.modeler.bucket.Bucket;
import dev.keywright.modeler.bucket.TimeFormat;
import dev.keywright.modeler.naming.Words;
import dev.keywright.modeler.size.MeanSize;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Writes a workload file from what a pass measured. Its keyspace is not the table's, so that {@code
 * load} stays away from the real data.
 */
final class StarterWorkload {
  private static final double DAY_MILLIS = 86_400_000;

  /** Words that a workload's SQL reserves and CQL does not. */
  private static final Set<String> SQL_WORDS = Words.vocabulary("as between inner join");

  private final Brief brief;
  private final Trial trial;
  private final NewKey key;
  private final Table table;
  private final StringBuilder yaml = new StringBuilder();

  StarterWorkload(Brief brief, Trial trial, NewKey key) {
    this.brief = brief;
    this.trial = trial;
    this.key = key;
    table = brief.table();
  }

  String yaml() {
    String keyspace = table.name().keyspace().toLowerCase(Locale.ROOT);
    line("# Sizes and volumes were measured on %s.", table.name().dotted());
    line("# The query is a guess from the key: put the application's own in its place.");
    line("keyspace: %.48s", "trial_" + keyspace);
    line(
        "cluster: {nodes: %d, replication: %d}",
        brief.setting().nodes(), brief.setting().replicas());
    limits(brief.limits());
    types();
    entity();
    query();
    return yaml.toString();
  }

  private void limits(Limits limits) {
    if (!limits.equals(Limits.DEFAULT)) {
      line(
          "limits: {partition: %d B, writes_per_partition: %s/s, reads_per_partition: %s/s}",
          Math.max(1024, limits.partitionBytes()),
          number(limits.writesPerPartition()),
          number(limits.readsPerPartition()));
    }
  }

  private void types() {
    Map<String, CqlType.UserType> types = new LinkedHashMap<>();
    table.columns().forEach(column -> collect(column.type(), types));
    if (!types.isEmpty()) {
      line("\ntypes:");
    }
    for (CqlType.UserType type : types.values()) {
      line("  %s:", scalar(Identifiers.quoteType(type.name())));
      type.fields().forEach(field -> line("    %s: %s", name(field.name()), type(field.type())));
    }
  }

  private static void collect(CqlType type, Map<String, CqlType.UserType> types) {
    type.parts().forEach(part -> collect(part, types));
    if (type instanceof CqlType.UserType user) {
      types.putIfAbsent(user.name(), user);
    }
  }

  private void entity() {
    Column time = key.bucket() == null ? null : key.bucket().source();
    line("\nentities:\n  %s:", name(table.name().name()));
    line("    id: %s", names(table.primaryKey()));
    line("    columns:");
    for (Column column : table.columns()) {
      boolean widened = column.equals(time) && column.type() == CqlType.Native.INT;
      line("      %s: %s", name(column.name()), widened ? "bigint" : type(column.type()));
    }
    sizes();
    List<Column> optional =
        table.columns().stream()
            .filter(column -> trial.census().optional().contains(column.name()))
            .filter(column -> !column.equals(time) && !key.columns().contains(column))
            .toList();
    if (!optional.isEmpty()) {
      line("    optional: %s", names(optional));
    }
    if (key.bucket() != null) {
      line("    time: %s", time(key.bucket()));
    }
    table.timeToLive().ifPresent(ttl -> line("    retention: %d s", ttl.toSeconds()));
    line("    volume:\n      - {%s}", volume());
  }

  private void sizes() {
    Map<String, MeanSize> sizes = trial.census().sizes();
    if (!sizes.isEmpty()) {
      line("    sizes:");
    }
    sizes.forEach((column, size) -> line("      %s: %s", name(column), size(size)));
  }

  private static String size(MeanSize size) {
    String bytes = size.bytes() == null ? "" : Math.max(1, Math.round(size.bytes())) + " B";
    return size.items() == null
        ? bytes
        : number(size.items()) + " items" + (bytes.isEmpty() ? "" : " of " + bytes);
  }

  private static String time(Bucket.ByTime bucket) {
    String column = name(bucket.source().name());
    TimeFormat format = bucket.format();
    if (TimeFormat.of(bucket.source().type()).isPresent()) {
      return column;
    }
    String detail =
        switch (format.kind()) {
          case SNOWFLAKE -> "epoch: " + format.epoch();
          case SECONDS -> "unit: seconds";
          case MICROS -> "unit: microseconds";
          case MILLIS, DAYS, TIMEUUID -> "unit: milliseconds";
        };
    return "{column: " + column + ", " + detail + "}";
  }

  /** Rates where there is a bucket, the largest being that of the fullest bucket; else counts. */
  private String volume() {
    Outcome whole = trial.of(key.unsplit());
    Census.Period history = trial.census().history();
    double typical = (double) Math.max(1, whole.medianRows());
    double largest = (double) Math.max(1, whole.largestRows());
    String unit = " rows";
    if (key.bucket() != null && history != null && history.length() > 0) {
      double filled = Math.min(history.length(), key.bucket().width().longest().toMillis());
      largest = trial.of(key).largestRows() * (key.salts() * DAY_MILLIS) / filled;
      typical = typical * DAY_MILLIS / history.length();
      unit = "/day";
    }
    return "per: %s, keys: %d, typical: %s, largest: %s%s"
        .formatted(
            names(key.columns()),
            Math.max(1, whole.partitions()),
            number(Math.min(typical, largest)) + unit,
            number(largest) + unit,
            brief.peakWrites() > 0 ? ", peak: " + number(brief.peakWrites()) + "/s" : "");
  }

  private void query() {
    List<Clustering> order = key.table(brief.target()).clustering();
    Duration span = key.bucket() == null ? null : brief.span();
    List<String> conditions = new ArrayList<>();
    key.columns().forEach(column -> conditions.add(sql(column.name()) + " = ?"));
    if (span != null && key.bucket() != null) {
      conditions.add("%1$s >= ? AND %1$s < ?".formatted(sql(key.bucket().source().name())));
    }
    String sql =
        "SELECT * FROM %s WHERE %s"
            .formatted(sql(table.name().name()), String.join(" AND ", conditions));
    if (!order.isEmpty()) {
      sql +=
          order.stream()
              .map(next -> sql(next.column().name()) + (next.order() == Order.DESC ? " DESC" : ""))
              .collect(Collectors.joining(", ", " ORDER BY ", " LIMIT " + Census.PAGE));
    }
    line("\nqueries:\n  read:\n    sql: %s", scalar(sql));
    if (span != null) {
      line("    span: %d ms", span.toMillis());
    }
    line("    table: %s", name((key.isCurrent() ? table.name() : brief.target()).name()));
    line("    bucket: %s", key.bucket() == null ? "none" : key.bucket().label());
    line("    salt: %d", key.salts());
  }

  /** A workload has neither counters nor custom types; these take about as much room. */
  private static String type(CqlType type) {
    return type == CqlType.Native.COUNTER
        ? "bigint"
        : type instanceof CqlType.Custom ? "blob" : scalar(type.cql());
  }

  private static String names(List<Column> columns) {
    return columns.stream().map(c -> name(c.name())).collect(Collectors.joining(", ", "[", "]"));
  }

  private static String name(String name) {
    return scalar(Identifiers.quote(name));
  }

  private static String sql(String name) {
    return SQL_WORDS.contains(name) ? '"' + name + '"' : Identifiers.quote(name);
  }

  /** Bare where YAML allows it, else in single quotes. */
  private static String scalar(String text) {
    return text.matches("[a-zA-Z][\\w <>=?*,]*") ? text : "'" + text.replace("'", "''") + "'";
  }

  /** Whole from 100 up, else three significant digits; never with an exponent or a separator. */
  private static String number(double value) {
    return value >= 100
        ? Long.toString(Math.round(value))
        : new BigDecimal(Math.max(value, 1e-6), new MathContext(3))
            .stripTrailingZeros()
            .toPlainString();
  }

  @SuppressWarnings("AnnotateFormatMethod") // Error Prone's annotations are not a dependency.
  private void line(String format, Object... values) {
    yaml.append(String.format(Locale.ROOT, format, values)).append('\n');
  }
}
