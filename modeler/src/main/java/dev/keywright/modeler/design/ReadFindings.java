package dev.keywright.modeler.design;

import dev.keywright.core.finding.Finding;
import dev.keywright.core.finding.Severity;
import dev.keywright.core.schema.Column;
import dev.keywright.core.schema.Order;
import dev.keywright.core.unit.Counts;
import dev.keywright.core.unit.Durations;
import dev.keywright.modeler.bucket.Bucket;
import dev.keywright.modeler.layout.Layout;
import dev.keywright.modeler.plan.ReadPlan;
import dev.keywright.modeler.plan.Route;
import dev.keywright.modeler.predict.ReadCost;
import dev.keywright.modeler.split.SplitRule;
import dev.keywright.modeler.workload.Entity;
import dev.keywright.modeler.workload.Field;
import dev.keywright.modeler.workload.Query;
import dev.keywright.modeler.workload.Sql;
import dev.keywright.modeler.workload.Workload;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** What a read plan costs beyond one slice of one partition. */
final class ReadFindings {
  private static final int FIRST_WITH_SAI = 5;

  /** Rows fetched for one call, above which work in the client is worth a warning. */
  private static final int MANY_ROWS = 1000;

  private final Workload workload;
  private final Layout layout;
  private final Query query;
  private final Sql.Select select;
  private final ReadPlan plan;
  private final Entity entity;
  private final ReadCost cost;
  private final List<Finding> findings = new ArrayList<>();

  private ReadFindings(Workload workload, Layout layout, Query query, ReadPlan plan) {
    this.workload = workload;
    this.layout = layout;
    this.query = query;
    this.plan = plan;
    select = (Sql.Select) query.sql();
    entity = workload.entity(layout.entity());
    cost = ReadCost.of(workload, layout, plan, query.span());
  }

  static List<Finding> of(Workload workload, Layout layout, Query query, ReadPlan plan) {
    var judge = new ReadFindings(workload, layout, query, plan);
    judge.fanOut();
    judge.emptyBuckets();
    judge.filter();
    judge.sort();
    judge.aggregate();
    judge.lateWrites();
    return judge.findings;
  }

  private void fanOut() {
    int limit = workload.limits().fanOut();
    Double busy = cost.busy().partitions();
    Double quiet = cost.quiet().partitions();
    Route.Walk walk = plan.route().walk();
    boolean wholePast =
        walk != null && walk.floor() == Route.Floor.FIRST_ROW && query.span() == null;
    if (busy == null
        && walk != null
        && walk.from() != null
        && query.span() == null
        && entity.time() != null) {
      add(
          "unknown-volume",
          Severity.INFO,
          "is not priced: it needs `span`, the usual width of its time range.",
          "Add `span`, such as `span: 6 hours`, to the query.");
    } else if (busy != null && Math.rint(busy) > limit) {
      add(
          "scatter-gather",
          Severity.WARNING,
          "reads about %s on the largest key%s, over the fan-out limit of %d."
              .formatted(
                  Counts.of(Math.rint(busy), "partition"),
                  wholePast ? " after " + Durations.format(SplitRule.HORIZON) : "",
                  limit),
          fewerPartitions());
    } else if (quiet != null && Math.rint(quiet) > limit) {
      add(
          "over-split",
          Severity.WARNING,
          "reads about %s on a typical key, whose buckets are nearly empty; the fan-out limit is %d."
              .formatted(Counts.of(Math.rint(quiet), "partition"), limit),
          "Keep a table of each key's non-empty buckets, with a TTL no shorter than the rows', or pin a coarser `bucket` with more `salt`.");
    }
  }

  private String fewerPartitions() {
    Route.Walk walk = plan.route().walk();
    if (walk == null) {
      return "Add an equality that narrows it, or cache or precompute its answer.";
    }
    String source = layout.bucket().orElseThrow().bucket().source().name();
    if (plan.limit() == null || plan.merge() != ReadPlan.Merge.BUCKET_BY_BUCKET) {
      return "Give it a shorter range of `%s` or a LIMIT in that order, or keep %s."
          .formatted(source, Counters.ROLL_UP);
    }
    return walk.direction() == Order.ASC && walk.from() == null
        ? "Start it from a stored cursor, with `%s > ?`.".formatted(source)
        : "Give it a shorter range of `%s`, or add an equality that narrows it.".formatted(source);
  }

  private void emptyBuckets() {
    Route.Walk walk = plan.route().walk();
    if (walk != null
        && walk.from() == null
        && walk.floor() == Route.Floor.FIRST_ROW
        && plan.merge() == ReadPlan.Merge.BUCKET_BY_BUCKET
        && layout.bucket().orElseThrow().bucket() instanceof Bucket.ByTime time) {
      double yearly = (double) Duration.ofDays(365).toSeconds() / time.width().mean().toSeconds();
      findings.add(
          Finding.of(
              "empty-buckets",
              Severity.INFO,
              layout.table().name(),
              "Reads walk the buckets, so a key that has been silent for a year costs %s."
                  .formatted(Counts.of(Math.ceil(yearly - 0.01), "empty read")),
              "Stop at the key's first row, such as its creation time. If long silences are common, keep a table of non-empty buckets."));
    }
  }

  private void filter() {
    if (plan.filter().isEmpty()
        || layout.table().clustering().isEmpty()
        || Objects.equals(cost.busy().rows(), 1.0)) {
      return;
    }
    List<Column> columns =
        plan.filter().stream()
            .map(next -> layout.column(next.field()).orElseThrow())
            .distinct()
            .toList();
    String index =
        workload.cluster().version() < FIRST_WITH_SAI
            ? "Narrow the range; from Cassandra 5.0 a storage-attached index could filter on the server."
            : "To filter on the server, within the partition: `CREATE INDEX ON %s (%s) USING 'sai';`. It costs a little on every write and gives no order."
                .formatted(layout.table().name().cql(), columns.getFirst().cql());
    add(
        "client-filter",
        bySize(),
        "tests %s in the client, as a key serves only one range and one order. It fetches %s, and those that fail are waste."
            .formatted(String.join(" and ", Column.names(columns)), fetched()),
        index + " For two ranges that mean an overlap, store a row for each day covered instead.");
  }

  private void sort() {
    if (plan.merge() == ReadPlan.Merge.SORT_IN_CLIENT) {
      add(
          "client-sort",
          bySize(),
          "sorts in the client, as its key cannot both slice by one column and order by another. It fetches %s before any LIMIT applies."
              .formatted(fetched()),
          "Keep the range narrow, or make it an equality, such as a `day` column, so that the key can hold the order.");
    }
  }

  private void aggregate() {
    if (!select.aggregates().isEmpty() && !layout.table().hasCounters()) {
      add(
          "row-aggregate",
          bySize(),
          "visits %s, because %s."
              .formatted(fetched(), Counters.whyNot(workload, select).orElseThrow()),
          "If that is too many, " + Counters.insteadOfRows(workload, select) + ".");
    }
  }

  private void lateWrites() {
    Entity.RowTime time = entity.time();
    boolean followsTime =
        time != null
            && !select.order().isEmpty()
            && select.order().getFirst().equals(new Sql.Sort(Field.own(time.column()), Order.ASC));
    if (time == null
        || !followsTime
        || (time.lateness().isZero()
            && (plan.route().walk() == null || plan.route().walk().from() == null))) {
      return;
    }
    boolean stated = !time.lateness().isZero();
    add(
        "late-writes",
        stated ? Severity.WARNING : Severity.INFO,
        "reads forwards in time: a reader that keeps its cursor misses rows that arrive %s."
            .formatted(stated ? "up to " + Durations.format(time.lateness()) + " late" : "late"),
        stated
            ? "Stay %s behind now, or start each read that far before the cursor, even if that is in the bucket before."
                .formatted(Durations.format(time.lateness()))
            : "If rows can be late, state `time: {column: %s, lateness: …}` and stay that far behind now."
                .formatted(time.column()));
  }

  private String fetched() {
    Double rows = cost.busy().rows();
    return rows == null
        ? "an unknown number of rows"
        : "up to " + Counts.of(Math.ceil(rows), "row") + " on the largest key";
  }

  private Severity bySize() {
    Double rows = cost.busy().rows();
    return rows == null || rows > MANY_ROWS ? Severity.WARNING : Severity.INFO;
  }

  private void add(String rule, Severity severity, String message, String fix) {
    findings.add(
        Finding.of(
            rule, severity, layout.table().name(), "`" + query.name() + "` " + message, fix));
  }
}
