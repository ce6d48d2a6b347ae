package dev.keywright.modeler.reader;

import dev.keywright.core.cql.CqlType;
import dev.keywright.core.schema.Column;
import dev.keywright.core.unit.Counts;
import dev.keywright.modeler.bucket.TimeFormat;
import dev.keywright.modeler.size.MeanSize;
import dev.keywright.modeler.workload.Amount;
import dev.keywright.modeler.workload.Entity;
import dev.keywright.modeler.workload.Volume;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads one entry of {@code entities}. */
final class EntityReader {
  private static final int MOST_COLUMNS = 1000;
  private static final int MOST_VOLUMES = 100;

  private final String name;
  private final Value.Section section;
  private final Map<String, CqlType> types = new LinkedHashMap<>();

  EntityReader(String name, Value value, ColumnTypes columnTypes) {
    this.name = name;
    section =
        value.section(
            "id",
            "columns",
            "sizes",
            "time",
            "retention",
            "volume",
            "unique",
            "optional",
            "sequence");
    Value columns = section.get("columns");
    for (Value column : columns.entries().values()) {
      if (types.put(WorkloadReader.nameOf(column), column.as(columnTypes::parse)) != null) {
        throw column.error("'" + column.key() + "' appears twice in columns");
      }
    }
    if (types.size() > MOST_COLUMNS) {
      throw columns.error(name + " has over " + Counts.of(MOST_COLUMNS, "column"));
    }
  }

  Entity read() {
    List<String> id = identity(section.get("id"));
    Entity.RowTime time = section.find("time").map(this::time).orElse(null);
    String sequence = section.find("sequence").map(this::sequence).orElse(null);
    Set<String> required = new HashSet<>(id);
    Stream.of(time == null ? null : time.column(), sequence)
        .filter(Objects::nonNull)
        .forEach(required::add);
    return new Entity(
        name,
        types.entrySet().stream().map(next -> new Column(next.getKey(), next.getValue())).toList(),
        id,
        section.find("unique").map(this::unique).orElse(List.of()),
        section.find("optional").map(value -> optional(value, required)).orElse(Set.of()),
        section.find("sizes").map(this::sizes).orElse(Map.of()),
        time,
        sequence,
        section.find("retention").flatMap(EntityReader::retention).orElse(null),
        section.find("volume").map(this::volumes).orElse(List.of()));
  }

  private String column(String typed) {
    return Names.resolve(typed, types.keySet(), name + " has no column");
  }

  private CqlType type(String column) {
    return Objects.requireNonNull(types.get(column));
  }

  private List<String> columns(Value value) {
    if (!value.isList() && value.text().contains(",") && !types.containsKey(value.text())) {
      throw value.error(value.key() + ": put a list in brackets: [" + value.text() + "]");
    }
    List<String> columns = value.items().stream().map(item -> item.as(this::column)).toList();
    if (Set.copyOf(columns).size() < columns.size()) {
      throw value.error(value.key() + " names a column twice");
    }
    return columns;
  }

  private List<String> identity(Value value) {
    List<String> columns = columns(value);
    if (columns.isEmpty()) {
      throw value.error(value.key() + " needs at least one column");
    }
    for (String column : columns) {
      if (!ColumnTypes.fitsKey(type(column))) {
        throw value.error(column + " cannot identify a row: no key can hold " + type(column).cql());
      }
    }
    return columns;
  }

  /** {@code [a, b]} is one key of two columns, and {@code [[a], [b]]} two keys. */
  private List<List<String>> unique(Value value) {
    return value.items().stream().anyMatch(Value::isList)
        ? value.items().stream().map(this::identity).toList()
        : List.of(identity(value));
  }

  private Set<String> optional(Value value, Set<String> required) {
    List<String> columns = columns(value);
    for (String column : columns) {
      if (required.contains(column)) {
        throw value.error(column + " cannot be optional: it is the id, time or sequence");
      }
    }
    return Set.copyOf(columns);
  }

  private Map<String, MeanSize> sizes(Value value) {
    Map<String, MeanSize> sizes = new HashMap<>();
    for (Value entry : value.entries().values()) {
      String column = entry.as(_ -> column(entry.key()));
      MeanSize size = entry.as(Figures::size);
      CqlType type = type(column);
      boolean collection = type.isCollection();
      if (size.items() != null && !collection && !(type instanceof CqlType.UserType)) {
        throw entry.error(column + " is no collection; give its size in bytes, such as 200 B");
      } else if (size.items() == null && collection) {
        throw entry.error(column + " is a collection; give its size such as 5 items of 20 B");
      }
      sizes.put(column, size);
    }
    return sizes;
  }

  private Entity.RowTime time(Value value) {
    Value.Section parts =
        value.isMapping()
            ? value.section("column", "epoch", "unit", "lateness")
            : new Value.Section(value, Map.of("column", value));
    String column = parts.get("column").as(this::column);
    CqlType type = type(column);
    Instant epoch = parts.read("epoch", TimeFormat::parseEpoch);
    TimeFormat.Kind unit = parts.read("unit", EntityReader::unit);
    Optional<TimeFormat> format = Optional.empty();
    if (epoch == null && unit == null) {
      format = TimeFormat.of(type);
    } else if (epoch != null && unit == null && type == CqlType.Native.BIGINT) {
      format = Optional.of(TimeFormat.snowflake(epoch));
    } else if (epoch == null && unit != null && type == CqlType.Native.BIGINT) {
      format = Optional.of(TimeFormat.epochNumber(unit, CqlType.Native.BIGINT));
    }
    if (format.isEmpty()) {
      throw value.error(
          ("%s (%s) does not tell the time. Use a timestamp, timeuuid or date, or a bigint with"
                  + " either the epoch of its snowflake ids or its unit: {column: id, epoch:"
                  + " 2015-01-01}")
              .formatted(column, type.cql()));
    }
    return new Entity.RowTime(
        column, format.get(), parts.read("lateness", Figures::duration, Duration.ZERO));
  }

  private static TimeFormat.Kind unit(String text) {
    return TimeFormat.Kind.unit(text)
        .orElseThrow(() ->
            new IllegalArgumentException(
                "'" + text + "' must be seconds, milliseconds or microseconds"));
  }

  private String sequence(Value value) {
    String column = value.as(this::column);
    if (type(column) != CqlType.Native.INT && type(column) != CqlType.Native.BIGINT) {
      throw value.error("sequence: " + column + " must be an int or a bigint");
    } else if (section.find("time").isPresent()) {
      throw value.error(name + " has both time and sequence; keep the one that it is read by");
    }
    return column;
  }

  private static Optional<Duration> retention(Value value) {
    if (value.text().equalsIgnoreCase("forever")) {
      return Optional.empty();
    }
    Duration retention = value.as(Figures::duration);
    if (retention.toMillisPart() != 0) {
      throw value.error("retention must be a whole number of seconds");
    }
    return Optional.of(retention);
  }

  private List<Volume> volumes(Value value) {
    Map<Set<String>, Volume> volumes = new LinkedHashMap<>();
    for (Value item : value.items()) {
      Volume volume = volume(item);
      if (volumes.put(Set.copyOf(volume.per()), volume) != null) {
        throw item.error(name + " already has a volume per " + volume.per());
      } else if (volumes.size() > MOST_VOLUMES) {
        throw item.error(name + " has over " + Counts.of(MOST_VOLUMES, "volume"));
      }
    }
    return List.copyOf(volumes.values());
  }

  private Volume volume(Value value) {
    Value.Section parts = value.section("per", "keys", "typical", "largest", "peak");
    Amount typical = parts.read("typical", Figures::amount);
    Amount largest = parts.read("largest", Figures::amount);
    if (typical != null && largest != null) {
      if ((typical instanceof Amount.Rate) != (largest instanceof Amount.Rate)) {
        throw value.error("typical and largest must both be rates, or both be counts of rows");
      } else if (typical.rowsIn(Duration.ofDays(1)) > largest.rowsIn(Duration.ofDays(1)) * 1.001) {
        throw value.error("typical is above largest; typical is the median key, largest the top");
      }
    }
    return new Volume(
        columns(parts.get("per")),
        parts.read("keys", Figures::count),
        typical,
        largest,
        parts.read("peak", Figures::rate));
  }
}
