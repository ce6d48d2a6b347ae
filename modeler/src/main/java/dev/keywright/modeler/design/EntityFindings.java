package dev.keywright.modeler.design;

import dev.keywright.core.finding.Finding;
import dev.keywright.core.finding.Severity;
import dev.keywright.core.schema.Column;
import dev.keywright.core.schema.Order;
import dev.keywright.core.unit.ByteSizes;
import dev.keywright.core.unit.Counts;
import dev.keywright.core.unit.Durations;
import dev.keywright.modeler.bucket.TimeFormat;
import dev.keywright.modeler.layout.Layout;
import dev.keywright.modeler.plan.ReadPlan;
import dev.keywright.modeler.predict.Hazards;
import dev.keywright.modeler.predict.KeyVolume;
import dev.keywright.modeler.predict.Volumes;
import dev.keywright.modeler.workload.Amount;
import dev.keywright.modeler.workload.Entity;
import dev.keywright.modeler.workload.Field;
import dev.keywright.modeler.workload.Join;
import dev.keywright.modeler.workload.Query;
import dev.keywright.modeler.workload.Volume;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Faults that lie in an entity, or in the way its queries combine, whatever its keys are. */
final class EntityFindings {
  /** A loss that starts at about 10 rows a second. */
  private static final double NOTICEABLE_LOSS = 0.004;

  /** From here a TTL set in the 2020s can end after 2038-01-19. */
  private static final Duration LONG_RETENTION = Duration.ofDays(3650);

  private static final int LARGE_AUDIENCE = 10_000;
  private static final int MANY_ITEMS = 1000;
  private static final int LONGEST_KEY = 65_535;
  private static final int LONG_KEY = 1000;

  private final Design design;
  private final Entity entity;

  private final List<Layout> tables;
  private final List<Finding> findings = new ArrayList<>();

  private EntityFindings(Design design, Entity entity) {
    this.design = design;
    this.entity = entity;

    tables =
        Objects.requireNonNull(design.inserts().get(entity.name())).mutations().stream()
            .map(insert -> design.table(insert.table()).layout())
            .toList();
  }

  static List<Finding> of(Design design, Entity entity) {
    var judge = new EntityFindings(design, entity);
    judge.timeAsIdentity();
    judge.uniqueKeys();
    judge.collections();
    judge.keySizes();
    judge.expiry();
    for (Query query : design.workload().queries(entity.name())) {
      ReadPlan plan = design.reads().get(query.name());
      if (plan != null) {
        Layout table = design.table(plan.table()).layout();
        QueueFindings.of(design.workload(), table, query).ifPresent(judge.findings::add);
        judge.feed(query, plan);
      }
    }
    return judge.findings;
  }

  private void timeAsIdentity() {
    Entity.RowTime time = entity.time();
    if (time == null
        || !entity.id().contains(time.column())
        || time.format().kind() != TimeFormat.Kind.MILLIS) {
      return;
    }
    List<String> rest =
        entity.id().stream().filter(column -> !column.equals(time.column())).toList();
    KeyVolume volume = Volumes.of(entity, rest);
    Double rate = volume.writesPerSecond();
    if (rate != null
        && volume.basis() != KeyVolume.Basis.UPPER_BOUND
        && Hazards.lostShare(rate, time.format()) >= NOTICEABLE_LOSS) {
      add(
          "time-as-identity",
          Severity.WARNING,
          tables.getFirst(),
          "The id of %s tells rows apart by the millisecond. If they arrive at random at %s, %s overwrite one another."
              .formatted(
                  entity.name(),
                  Counts.perSecond(rate),
                  Counts.percent(Hazards.lostShare(rate, time.format()))),
          "Make `%s` a timeuuid, or add a column to the id. Salt does not cure it."
              .formatted(time.column()));
    }
  }

  private void uniqueKeys() {
    for (List<String> unique : entity.unique()) {
      Optional<Layout> guard =
          tables.stream()
              .filter(next -> !next.table().hasCounters())
              .filter(next -> Field.own(unique).containsAll(keyFields(next)))
              .findFirst();
      add(
          "unenforced-unique",
          Severity.INFO,
          guard.orElse(tables.getFirst()),
          "The design trusts that (%s) is unique for %s; a plain insert does not check it."
              .formatted(String.join(", ", unique), entity.name()),
          (guard.isPresent()
                  ? "To enforce it, insert into this table first with IF NOT EXISTS"
                  : "To enforce it, add a query by those columns and insert into its table first with IF NOT EXISTS")
              + ", and make every write to that table conditional. A condition or batch is atomic within one partition only.");
    }
  }

  private static List<Field> keyFields(Layout layout) {
    return layout.table().primaryKey().stream()
        .flatMap(column -> layout.origin(column.name()).fields().stream())
        .toList();
  }

  private void collections() {
    for (Column column : entity.columns()) {
      Double items = entity.size(column.name()).items();
      boolean collection = column.type().multiCell() && column.type().isCollection();
      if (collection && (items == null || items > MANY_ITEMS)) {
        tables.stream()
            .filter(next -> next.column(Field.own(column.name())).isPresent())
            .findFirst()
            .ifPresent(holder ->
                add(
                    "large-collection",
                    Severity.WARNING,
                    holder,
                    "`%s` has %s. Each item is a cell, the collection is read whole, and replacing it writes a tombstone."
                        .formatted(
                            column.name(),
                            items == null ? "no stated size" : Counts.of(items, "item")),
                    (items == null
                            ? "State its size, such as `5 items`; if it has no bound, make"
                            : "Make")
                        + " each item a row of its own entity."));
      }
    }
  }

  private void keySizes() {
    for (Layout table : tables) {
      for (Field field : table.copied(table.table().primaryKey())) {
        Entity owner = design.workload().owner(entity, field);
        double bytes = owner.size(field.column()).serialized(owner.column(field.column()).type());
        if (bytes > LONG_KEY) {
          add(
              "oversized-key",
              bytes > LONGEST_KEY ? Severity.ERROR : Severity.WARNING,
              table,
              "`%s` is in the key and is %s on average; Cassandra refuses a key value over %s."
                  .formatted(
                      field.label(), ByteSizes.format(bytes), Counts.of(LONGEST_KEY, "byte")),
              "Add a column that holds its hash, and look rows up by that.");
        }
      }
    }
  }

  private void expiry() {
    Duration retention = entity.retention();
    if (retention != null && retention.compareTo(LONG_RETENTION) > 0) {
      add(
          "ttl-overflow",
          Severity.WARNING,
          tables.getFirst(),
          "A retention of %s can end after 2038-01-19, and Cassandra refuses such a write by default."
              .formatted(Durations.format(retention)),
          "Use `retention: forever` and delete old buckets, or run Cassandra 5.0 with `storage_compatibility_mode: NONE`.");
    }
    for (Layout table : tables) {
      for (Join join : table.joins()) {
        if (design.workload().entity(join.entity()).retention() != null) {
          add(
              "expiring-parent",
              Severity.WARNING,
              table,
              "A %s expires, but the rows that copied it stay, and can then no longer be inserted or updated."
                  .formatted(join.entity()),
              "Keep each %s for longer than any %s that refers to it."
                  .formatted(join.entity(), entity.name()));
        }
      }
    }
  }

  /** Newest first for each reader, with one source written to many readers. */
  private void feed(Query reader, ReadPlan plan) {
    if (plan.limit() == null
        || plan.order().isEmpty()
        || plan.order().getFirst().order() != Order.DESC) {
      return;
    }
    Layout table = design.table(plan.table()).layout();
    List<Field> key = table.naturalKey();
    for (Volume source : entity.volumes()) {
      boolean pairs =
          !key.isEmpty()
              && !source.per().isEmpty()
              && Collections.disjoint(key, Field.own(source.per()))
              && entity.identifiedBy(
                  Stream.concat(key.stream().map(Field::label), source.per().stream()).toList());
      if (pairs
          && source.largest() instanceof Amount.Rows audience
          && audience.count() >= LARGE_AUDIENCE) {
        String per = String.join(", ", source.per());
        add(
            "write-fan-out",
            source.peak() == null ? Severity.WARNING : Severity.INFO,
            table,
            "If `%s` is a feed that is pushed, the largest %s is %s (%s on one replica) to as many partitions, and each edit repeats them%s."
                .formatted(
                    reader.name(),
                    per,
                    Counts.of(audience.count(), "write"),
                    ByteSizes.format(
                        audience.count() * design.table(plan.table()).prediction().rowBytes()),
                    source.peak() == null
                        ? ""
                        : "; at its peak that takes "
                            + Durations.format(
                                Duration.ofSeconds(
                                    (long)
                                        Math.min(
                                            1e15, Math.ceil(audience.count() / source.peak()))))),
            "Pull instead of push for audiences over %s: 1 write, and 1 more read for each such author followed, merged in the client. Push only ids, with a `retention`."
                .formatted(Counts.format(LARGE_AUDIENCE)));
      }
    }
  }

  private void add(String rule, Severity severity, Layout table, String message, String fix) {
    findings.add(Finding.of(rule, severity, table.table().name(), message, fix));
  }
}
