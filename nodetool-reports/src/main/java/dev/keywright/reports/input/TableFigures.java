package dev.keywright.reports.input;

import dev.keywright.core.measurement.Source;
import dev.keywright.core.schema.TableName;
import dev.keywright.reports.evidence.NodeStats;
import dev.keywright.reports.evidence.PrintedKey;
import dev.keywright.reports.evidence.TableEvidence;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One table's block of tablestats, in any of its forms. */
final class TableFigures {
  /** The figures that matter, under their JSON name and their labels over the releases. */
  enum Field {
    DISK("space_used_live", "Space used (live)", "Space used (live), bytes"),
    PARTITIONS(
        "number_of_partitions_estimate",
        "number_of_keys_estimate",
        "Number of partitions (estimate)",
        "Number of keys (estimate)",
        "Number of Keys (estimate)"),
    MAX(
        "compacted_partition_maximum_bytes",
        "Compacted partition maximum bytes",
        "Compacted row maximum size"),
    MEAN(
        "compacted_partition_mean_bytes",
        "Compacted partition mean bytes",
        "Compacted row mean size"),
    WRITES("local_write_count", "Local write count"),
    READS("local_read_count", "Local read count"),
    MEAN_TOMBSTONES(
        "average_tombstones_per_slice_last_five_minutes",
        "Average tombstones per slice (last five minutes)"),
    MOST_TOMBSTONES(
        "maximum_tombstones_per_slice_last_five_minutes",
        "Maximum tombstones per slice (last five minutes)");

    private static final Map<String, Field> BY_NAME = new HashMap<>();

    static {
      for (Field field : values()) {
        field.names.forEach(name -> BY_NAME.put(name, field));
      }
    }

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<String> names;

    Field(String... names) {
      this.names = List.of(names);
    }

    static @Nullable Field named(String name) {
      return BY_NAME.get(name);
    }
  }

  private final Page page;
  private final TableName name;
  private final Map<Field, Number> figures = new EnumMap<>(Field.class);

  TableFigures(Page page, TableName name) {
    this.page = page;
    this.name = name;
  }

  /**
   * The table behind a printed name. Sorted output has no keyspace headings and prints {@code
   * keyspace.table}; DSE 6.7 prints the name of an index twice.
   */
  static TableName name(@Nullable String keyspace, String printed) {
    String half = printed.substring(0, printed.length() / 2);
    String table = half.contains(".") && printed.equals(half + half) ? half : printed;
    int dot = table.indexOf('.');
    return keyspace != null || dot < 0
        ? new TableName(Objects.requireNonNullElse(keyspace, ""), table)
        : new TableName(table.substring(0, dot), table.substring(dot + 1));
  }

  /** Reads the tree that the JSON and YAML forms share, and returns whether it held a table. */
  static boolean readTree(Map<?, ?> root, Page page) {
    boolean found = false;
    for (Map.Entry<?, ?> entry : root.entrySet()) {
      String key = String.valueOf(entry.getKey());
      Map<?, ?> value = map(entry.getValue());
      found |= readTable(name(null, key), value, page);
      for (Map.Entry<?, ?> table : map(value.get("tables")).entrySet()) {
        found |= readTable(name(key, String.valueOf(table.getKey())), map(table.getValue()), page);
      }
    }
    return found;
  }

  private static boolean readTable(TableName name, Map<?, ?> fields, Page page) {
    var table = new TableFigures(page, name);
    fields.forEach((label, value) ->
        table.set(
            String.valueOf(label),
            value instanceof Map || value instanceof List ? "" : String.valueOf(value)));
    map(fields.get("top_size_partitions"))
        .forEach((key, size) -> table.large(String.valueOf(key), String.valueOf(size)));
    map(fields.get("top_tombstone_partitions"))
        .forEach((key, count) -> table.deleted(String.valueOf(key), String.valueOf(count)));
    return table.finish();
  }

  private static Map<?, ?> map(@Nullable Object value) {
    return value instanceof Map<?, ?> map ? map : Map.of();
  }

  /** Takes a figure if its label is one that matters. */
  void set(String label, String text) {
    Field field = Field.named(label);
    if (field == null) {
      return;
    }
    Number value =
        switch (field) {
          case DISK, MAX, MEAN -> Figures.bytes(text);
          case PARTITIONS, WRITES, READS -> Figures.count(text);
          case MEAN_TOMBSTONES, MOST_TOMBSTONES -> Figures.decimal(text);
        };
    if (value != null) {
      figures.put(field, value);
    }
  }

  /** A line of the top partitions by size. */
  void large(String key, String size) {
    Long bytes = Figures.bytes(size);
    if (bytes != null) {
      evidence().partition(Source.NODETOOL, new PrintedKey.Text(key), bytes, null);
    }
  }

  /** A line of the top partitions by tombstones. */
  void deleted(String key, String count) {
    evidence().tombstonesHeld(Source.NODETOOL, new PrintedKey.Text(key), Figures.required(count));
  }

  /** Hands the figures over, and returns whether there were any. */
  boolean finish() {
    if (figures.isEmpty()) {
      return false;
    }
    if (Objects.equals(whole(Field.READS), 0L)) {
      // Only reads count tombstones.
      figures.keySet().removeAll(List.of(Field.MEAN_TOMBSTONES, Field.MOST_TOMBSTONES));
    }
    Number meanTombstones = figures.get(Field.MEAN_TOMBSTONES);
    evidence()
        .stats(
            page.node(),
            new NodeStats(
                whole(Field.DISK),
                Figures.unlessZero(whole(Field.PARTITIONS)),
                Figures.unlessZero(whole(Field.MAX)),
                Figures.unlessZero(whole(Field.MEAN)),
                whole(Field.WRITES),
                whole(Field.READS),
                meanTombstones == null ? null : meanTombstones.doubleValue(),
                whole(Field.MOST_TOMBSTONES)));
    return true;
  }

  private @Nullable Long whole(Field field) {
    Number value = figures.get(field);
    return value == null ? null : value.longValue();
  }

  private TableEvidence evidence() {
    return page.evidence().table(name);
  }
}
