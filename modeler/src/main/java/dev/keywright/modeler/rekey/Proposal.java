package dev.keywright.modeler.rekey;

import dev.keywright.core.cql.CqlType;
import dev.keywright.core.cql.Identifiers;
import dev.keywright.core.failure.InputException;
import dev.keywright.core.failure.Spelling;
import dev.keywright.core.schema.Column;
import dev.keywright.core.schema.Table;
import dev.keywright.core.unit.Counts;
import dev.keywright.modeler.bucket.Bucket;
import dev.keywright.modeler.bucket.Width;
import dev.keywright.modeler.split.SplitRule;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a user typed about the key to try. Null and empty leave a part to Keywright.
 *
 * @param time the time column, as {@code sent_at}, {@code ts:millis} or {@code id:snowflake=DATE}
 * @param columns of the partition key, without bucket and salt
 * @param bucket a width, or {@code none}
 */
public record Proposal(
    @Nullable String time, List<String> columns, @Nullable String bucket, @Nullable Integer salts) {
  public static final Proposal NONE = new Proposal(null, List.of(), null, null);

  Optional<TimeColumn> timeColumn(Table table) {
    return time == null ? TimeColumn.guess(table) : Optional.of(TimeColumn.parse(table, time));
  }

  /**
   * The proposed key, if any part of one was given.
   *
   * @throws InputException if the table cannot have it
   */
  Optional<NewKey> key(Table table) {
    if (columns.isEmpty() && bucket == null && salts == null) {
      return Optional.empty();
    }
    List<Column> leading =
        columns.isEmpty()
            ? table.partitionKey()
            : columns.stream().map(name -> keyColumn(table, name)).distinct().toList();
    var key = new NewKey(table, leading, bucket(table), salts == null ? 1 : salts);
    if (key.salts() < 1 || key.salts() > SplitRule.MOST_SALTS) {
      throw new InputException(
          "--salt must be from 1 to " + Counts.format(SplitRule.MOST_SALTS) + ".");
    }
    if (key.salts() > 1 && key.saltSources().isEmpty()) {
      throw new InputException("--salt: each partition holds one row, which no salt can split.");
    }
    return Optional.of(key);
  }

  /** The column that a user means: as typed, since a shell drops quotes, else as CQL reads it. */
  static Column column(Table table, String option, String typed) {
    String name = typed.strip();
    return table
        .column(name)
        .or(() -> table.column(Identifiers.unquote(name)))
        .orElseThrow(() ->
            new InputException(
                "%s: %s has no column '%s'.%s"
                    .formatted(
                        option,
                        table.name().dotted(),
                        name,
                        Spelling.suggestion(name, Column.names(table.columns())))));
  }

  private static Column keyColumn(Table table, String typed) {
    Column column = column(table, "--key", typed);
    CqlType type = column.type();
    if (type.multiCell() || type == CqlType.Native.COUNTER || type == CqlType.Native.DURATION) {
      throw new InputException(
          "--key: %s is of type %s, which cannot be in a key.".formatted(column.cql(), type.cql()));
    }
    return column;
  }

  private Bucket.@Nullable ByTime bucket(Table table) {
    Width width = width().orElse(null);
    if (width == null) {
      return null;
    }
    TimeColumn source =
        timeColumn(table)
            .orElseThrow(() -> new InputException("--bucket needs a time column: add --time."));
    if (width.shortest().toMillis() < source.format().resolutionMillis()) {
      throw new InputException(
          "--bucket: %s is too coarse a time for buckets of one %s."
              .formatted(source.column().cql(), width.label()));
    }
    return source.bucket(width);
  }

  private Optional<Width> width() {
    try {
      return bucket == null ? Optional.empty() : Width.parse(bucket);
    } catch (IllegalArgumentException unreadable) {
      throw new InputException("--bucket: " + unreadable.getMessage(), unreadable);
    }
  }
}
