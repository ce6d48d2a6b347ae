package dev.keywright.modeler.design;

import dev.keywright.core.cql.CqlType;
import dev.keywright.core.cql.Identifiers;
import dev.keywright.core.schema.Clustering;
import dev.keywright.core.schema.Column;
import dev.keywright.core.schema.Order;
import dev.keywright.core.schema.Table;
import dev.keywright.core.schema.TableName;
import dev.keywright.modeler.bucket.Bucket;
import dev.keywright.modeler.layout.Layout;
import dev.keywright.modeler.layout.Origin;
import dev.keywright.modeler.layout.SaltDirectory;
import dev.keywright.modeler.predict.Predictor;
import dev.keywright.modeler.salt.Salt;
import dev.keywright.modeler.workload.Entity;
import dev.keywright.modeler.workload.Field;
import dev.keywright.modeler.workload.Join;
import dev.keywright.modeler.workload.Sql;
import dev.keywright.modeler.workload.Workload;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns a draft and its cut into a table: column names, statics and options. */
final class Layouts {
  private final Usage usage;
  private final Workload workload;

  Layouts(Usage usage) {
    this.usage = usage;
    workload = usage.workload();
  }

  /** The layout under a stand-in name, to size it or try a plan on it. */
  Layout unnamed(Draft draft, Splitter.Cut cut) {
    return layout(draft, cut, "draft", null);
  }

  Layout layout(Draft draft, Splitter.Cut cut, String name, @Nullable SaltDirectory directory) {
    var columns = new Columns(draft.entity);
    List<Column> partition = new ArrayList<>(draft.partition.stream().map(columns::key).toList());
    Bucket bucket = cut.bucket();
    if (bucket != null) {
      partition.add(columns.add(bucket.columnName(), bucket.type(), new Origin.Bucketed(bucket)));
    }
    if (cut.salt() > 1) {
      partition.add(
          columns.add("salt", Salt.TYPE, new Origin.Salted(hashed(draft), cut.salt(), directory)));
    }
    if (partition.isEmpty()) {
      partition.add(columns.add("bucket", CqlType.Native.TEXT, new Origin.Constant("all")));
    }
    List<Clustering> clustering =
        draft.clustering.stream()
            .map(slot ->
                new Clustering(
                    columns.key(slot.field()), Objects.requireNonNullElse(slot.order(), Order.ASC)))
            .toList();
    List<Column> statics = new ArrayList<>();
    List<Column> regulars = new ArrayList<>();
    if (draft.counters) {
      draft.needs.stream()
          .flatMap(need -> need.select().aggregates().stream())
          .distinct()
          .forEach(aggregate -> regulars.add(columns.counter(aggregate)));
    } else {
      for (Field field : values(draft, cut)) {
        (isStatic(draft, cut, field) ? statics : regulars).add(columns.value(field));
      }
    }
    var table =
        new Table(
            new TableName(workload.keyspace(), name),
            List.copyOf(partition),
            clustering,
            List.copyOf(statics),
            List.copyOf(regulars),
            options(draft));
    return new Layout(table, draft.entity.name(), List.copyOf(draft.joins), columns.origins);
  }

  /** The directory of a draft whose hot keys alone are salted. */
  SaltDirectory directory(Draft draft, String name) {
    var columns = new Columns(draft.entity);
    List<Column> key = draft.partition.stream().map(columns::key).toList();
    var count = new Column(columns.free("salts"), CqlType.Native.INT);
    var table =
        new Table(
            new TableName(workload.keyspace(), name),
            key,
            List.of(),
            List.of(),
            List.of(count),
            Map.of());
    String where =
        key.stream().map(column -> column.cql() + " = ?").collect(Collectors.joining(" AND "));
    return new SaltDirectory(
        table,
        draft.partition,
        "SELECT %s FROM %s WHERE %s".formatted(count.cql(), table.name().cql(), where),
        "INSERT INTO %s (%s) VALUES (%s?)"
            .formatted(
                table.name().cql(),
                Identifiers.quoteAll(Column.names(table.columns())),
                "?, ".repeat(key.size())));
  }

  /** The identity's columns in the clustering, which every read of one row knows. */
  private static List<Field> hashed(Draft draft) {
    if (draft.counters) {
      return List.of();
    }
    List<Field> key = draft.key();
    return draft.entity.identities().stream()
        .map(Field::own)
        .filter(key::containsAll)
        .findFirst()
        .orElseThrow()
        .stream()
        .filter(field -> !draft.partition.contains(field))
        .toList();
  }

  /** The fields outside the key: the entity's own in their declared order, then the joined. */
  private static List<Field> values(Draft draft, Splitter.Cut cut) {
    Set<Field> stored = new LinkedHashSet<>(draft.stored);
    if (cut.bucket() != null) {
      stored.add(Field.own(cut.bucket().source().name()));
    }
    draft.key().forEach(stored::remove);
    return Stream.concat(
            Field.own(Column.names(draft.entity.columns())).stream().filter(stored::contains),
            stored.stream().filter(field -> field.join() != null))
        .toList();
  }

  /**
   * A joined field is static when the partition key is its join. A split would leave one copy in
   * each piece, and a TTL could expire it before the rows. Every row must have a place in the
   * table, so that any one of them leads to the cell.
   */
  private boolean isStatic(Draft draft, Splitter.Cut cut, Field field) {
    Entity entity = draft.entity;
    return field.join() != null
        && Set.copyOf(Field.own(field.join().on())).equals(Set.copyOf(draft.partition))
        && !draft.clustering.isEmpty()
        && cut.bucket() == null
        && cut.salt() == 1
        && entity.retention() == null
        && !usage.optional(entity, field)
        && draft.joins.stream().allMatch(join -> usage.alwaysFinds(entity, join))
        && draft.key().stream().noneMatch(next -> usage.optional(entity, next));
  }

  private Map<String, String> options(Draft draft) {
    Entity entity = draft.entity;
    Map<String, String> options = new LinkedHashMap<>();
    Duration retention = entity.retention();
    if (retention != null) {
      options.put(Table.TIME_TO_LIVE, Long.toString(retention.toSeconds()));
      boolean rewritten =
          usage.deleted(entity)
              || draft.joins.stream()
                  .anyMatch(join -> usage.deleted(workload.entity(join.entity())))
              || Stream.concat(draft.stored.stream(), draft.key().stream())
                  .anyMatch(field -> usage.changes(entity, field));
      if (entity.time() != null && !rewritten) {
        options.put("compaction", timeWindows(retention));
      }
    }
    return options;
  }

  /** Whole days, hours or minutes, the largest unit that still gives at least 20 windows. */
  private static String timeWindows(Duration retention) {
    double seconds = (double) retention.toSeconds() / Predictor.COMPACTION_WINDOWS;
    TimeUnit unit = TimeUnit.MINUTES;
    for (var next : List.of(TimeUnit.HOURS, TimeUnit.DAYS)) {
      double window = Math.ceil(seconds / next.toSeconds(1)) * next.toSeconds(1);
      unit = retention.toSeconds() / window >= 20 ? next : unit;
    }
    return "{'class': 'TimeWindowCompactionStrategy', 'compaction_window_unit': '%s', 'compaction_window_size': %d}"
        .formatted(unit, (long) Math.ceil(seconds / unit.toSeconds(1)));
  }

  /** Names one table's columns. The entity's own keep their names; others give way. */
  private final class Columns {
    final Map<String, Origin> origins = new LinkedHashMap<>();
    private final Entity entity;

    Columns(Entity entity) {
      this.entity = entity;
    }

    Column key(Field field) {
      return copy(field, workload.type(entity, field).freeze());
    }

    Column value(Field field) {
      return copy(field, workload.type(entity, field));
    }

    Column counter(Sql.Aggregate aggregate) {
      String name =
          aggregate.of() == null ? entity.name() + "_count" : aggregate.of().column() + "_sum";
      return add(name, CqlType.Native.COUNTER, new Origin.Counted(aggregate));
    }

    Column add(String wanted, CqlType type, Origin origin) {
      String name = free(wanted);
      origins.put(name, origin);
      return new Column(name, type);
    }

    String free(String wanted) {
      List<String> own = Column.names(entity.columns());
      String name = wanted;
      for (int n = 2; own.contains(name) || origins.containsKey(name); n++) {
        name = wanted + "_" + n;
      }
      return name;
    }

    private Column copy(Field field, CqlType type) {
      Join join = field.join();
      if (join == null) {
        origins.put(field.column(), new Origin.Copied(field));
        return new Column(field.column(), type);
      }
      String role =
          join.on().size() == 1 && join.on().getFirst().endsWith("_id")
              ? TableNames.stem(join.on().getFirst())
              : join.entity();
      String name =
          field.column().startsWith(role + "_") ? field.column() : role + "_" + field.column();
      return add(name, type, new Origin.Copied(field));
    }
  }
}
