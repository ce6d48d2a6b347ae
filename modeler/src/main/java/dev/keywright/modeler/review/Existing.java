package dev.keywright.modeler.review;

import dev.keywright.core.cql.CqlType;
import dev.keywright.core.schema.Column;
import dev.keywright.core.schema.Table;
import dev.keywright.modeler.bucket.Bucket;
import dev.keywright.modeler.layout.Layout;
import dev.keywright.modeler.layout.Origin;
import dev.keywright.modeler.naming.Role;
import dev.keywright.modeler.workload.Entity;
import dev.keywright.modeler.workload.Field;
import dev.keywright.modeler.workload.Join;
import dev.keywright.modeler.workload.Query;
import dev.keywright.modeler.workload.Sql;
import dev.keywright.modeler.workload.Workload;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * An existing table, read as a copy of an entity's rows.
 *
 * @param layout holds a constant in place of a bucket or salt whose width or count is not known
 */
record Existing(Subject subject, Workload workload, Layout layout, Splitting splitting) {

  /** Matches columns by name. {@code queries} are those that read it: they bring joins and pins. */
  static Existing of(Subject subject, Workload workload, Entity entity, List<Query> queries) {
    Table table = subject.table();
    List<Join> joins =
        queries.stream()
            .flatMap(q ->
                q.sql() instanceof Sql.Select select ? select.joins().stream() : Stream.empty())
            .distinct()
            .toList();
    Map<String, Field> fields = fieldsByName(workload, entity, joins);
    List<Column> derived =
        table.partitionKey().stream().filter(c -> mayBeDerived(c, entity, fields)).toList();
    Splitting splitting = Splitting.of(derived, entity, queries.stream().map(Query::pins).toList());

    Map<String, Origin> origins = new HashMap<>();
    for (Column column : table.columns()) {
      Field field = fields.getOrDefault(folded(column.name()), Field.own(column.name()));
      origins.put(
          column.name(),
          column.type() == CqlType.Native.COUNTER
              ? new Origin.Counted(new Sql.Aggregate(null))
              : new Origin.Copied(field));
    }
    splitting.bucket().forEach(column -> origins.put(column.name(), new Origin.Constant("")));
    Column bucket = splitting.bucketColumn().orElse(null);
    if (bucket != null) {
      function(splitting, entity)
          .ifPresent(f -> origins.put(bucket.name(), new Origin.Bucketed(f)));
    }
    if (splitting.salt() != null) {
      List<Field> hashed = table.hasCounters() ? List.of() : Field.own(entity.id());
      origins.put(
          splitting.salt().name(),
          splitting.salts() == null
              ? new Origin.Constant("")
              : new Origin.Salted(hashed, splitting.salts(), null));
    }
    return new Existing(
        subject, workload, new Layout(table, entity.name(), joins, origins), splitting);
  }

  static String folded(String name) {
    return name.toLowerCase(Locale.ROOT);
  }

  Entity entity() {
    return workload.entity(layout.entity());
  }

  /** Whether the table's TTL ends rows sooner than the workload says. */
  boolean expiresEarly() {
    Duration retention = entity().retention();
    return table()
        .timeToLive()
        .filter(ttl -> retention == null || ttl.compareTo(retention) < 0)
        .isPresent();
  }

  /** The workload as this table keeps it: with the table's TTL, where that is the shorter. */
  Workload asStored() {
    if (!expiresEarly()) {
      return workload;
    }
    Duration retention = table().timeToLive().orElseThrow();
    Stream<Entity> joined = layout.joins().stream().map(join -> workload.entity(join.entity()));
    return workload.with(
        Stream.concat(Stream.of(entity().with(retention, entity().volumes())), joined).toList(),
        workload.queries(layout.entity()));
  }

  Table table() {
    return subject.table();
  }

  boolean bucketUnknown() {
    return !splitting.bucket().isEmpty() && layout.bucket().isEmpty();
  }

  boolean saltUnknown() {
    return splitting.salt() != null && splitting.salts() == null;
  }

  /** Whether the table has a column for the field, be it as its bucket or salt. */
  boolean holds(Field field) {
    return layout.column(field).isPresent() || splitsBy(field);
  }

  boolean splitsBy(Field field) {
    return Stream.concat(splitting.bucket().stream(), Stream.ofNullable(splitting.salt()))
        .anyMatch(column -> column.name().equalsIgnoreCase(field.column()));
  }

  /** Whether a secondary index covers the field. */
  boolean indexes(Field field) {
    return layout.column(field).stream()
        .anyMatch(column ->
            subject.indexes().stream().anyMatch(i -> i.columns().contains(column.name())));
  }

  /** A joined column may go by its own name, or by {@code entity_column}. */
  private static Map<String, Field> fieldsByName(
      Workload workload, Entity entity, List<Join> joins) {
    Map<String, Field> fields = new HashMap<>();
    entity.columns().forEach(column -> fields.put(folded(column.name()), Field.own(column.name())));
    for (Join join : joins) {
      for (Column column : workload.entity(join.entity()).columns()) {
        var field = new Field(join, column.name());
        fields.putIfAbsent(folded(join.entity() + "_" + column.name()), field);
        fields.putIfAbsent(folded(column.name()), field);
      }
    }
    return fields;
  }

  /**
   * One that the entity lacks; or a period that it lists beside its time, with no volume for it.
   */
  private static boolean mayBeDerived(Column column, Entity entity, Map<String, Field> fields) {
    Field field = fields.get(folded(column.name()));
    return field == null
        || (Role.of(column) == Role.PERIOD
            && entity.time() != null
            && !entity.time().column().equals(field.column())
            && entity.volumes().stream().noneMatch(v -> v.per().contains(field.column())));
  }

  private static Optional<Bucket> function(Splitting splitting, Entity entity) {
    Entity.RowTime time = entity.time();
    if (time != null && splitting.width() != null) {
      return Optional.of(
          new Bucket.ByTime(entity.column(time.column()), time.format(), splitting.width()));
    } else if (entity.sequence() != null && splitting.run() != null) {
      return Optional.of(new Bucket.BySequence(entity.column(entity.sequence()), splitting.run()));
    }
    return Optional.empty();
  }
}
