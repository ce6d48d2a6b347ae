package dev.keywright.modeler.review;

import dev.keywright.core.finding.Finding;
import dev.keywright.core.finding.Severity;
import dev.keywright.core.unit.Counts;
import dev.keywright.modeler.bucket.Width;
import dev.keywright.modeler.design.Counters;
import dev.keywright.modeler.layout.Layout;
import dev.keywright.modeler.plan.Access;
import dev.keywright.modeler.predict.Predictor;
import dev.keywright.modeler.predict.Reaches;
import dev.keywright.modeler.predict.Volumes;
import dev.keywright.modeler.workload.Amount;
import dev.keywright.modeler.workload.Condition;
import dev.keywright.modeler.workload.Field;
import dev.keywright.modeler.workload.Query;
import dev.keywright.modeler.workload.Sql;
import dev.keywright.modeler.workload.Workload;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What stands between one query and one existing table. */
final class QueryFaults {
  /** Counting more rows than this on every call is slow enough to raise. */
  private static final int MANY_ROWS = 10_000;

  private static final String OWN_TABLE = "Give the query a table whose key serves it.";

  private final Workload workload;
  private final Query query;
  private final Existing existing;
  private final Access access;
  private final List<Finding> findings = new ArrayList<>();

  private QueryFaults(Query query, Existing existing) {
    workload = existing.asStored();
    this.query = query;
    this.existing = existing;
    access =
        Access.of(
            existing.layout(),
            query.sql().where().stream().filter(term -> !existing.splitsBy(term.field())).toList(),
            query.sql() instanceof Sql.Select select ? select.order() : List.of());
  }

  static List<Finding> of(Query query, Existing existing) {
    var faults = new QueryFaults(query, existing);
    if (faults.reachesPartition() && query.sql() instanceof Sql.Select select) {
      faults.filter();
      faults.order(select);
      faults.fanOut(select);
      faults.columns(select);
      faults.count(select);
    }
    return List.copyOf(faults.findings);
  }

  private boolean reachesPartition() {
    if (access.missing().isEmpty()) {
      return true;
    }
    boolean indexed =
        query.sql() instanceof Sql.Select
            && query.sql().where().stream().anyMatch(term -> existing.indexes(term.field()));
    add(
        "scatter-gather",
        indexed ? Severity.WARNING : Severity.ERROR,
        "does not give %s of the partition key, so it %s."
            .formatted(
                labels(access.missing().stream()),
                indexed ? "asks the index on every node" : "would have to scan the whole table"),
        indexed ? "If it is frequent, give it a table whose key serves it." : OWN_TABLE);
    return false;
  }

  private void filter() {
    List<Field> fields =
        access.filter().stream().map(Condition::field).filter(f -> !existing.indexes(f)).toList();
    List<Field> absent = fields.stream().filter(field -> !existing.holds(field)).toList();
    if (!absent.isEmpty()) {
      unserved(
          Severity.ERROR,
          "filters on %s, which the table lacks.".formatted(labels(absent.stream())));
    } else if (!fields.isEmpty()) {
      unserved(
          Severity.WARNING,
          "filters on %s, which the key cannot seek: it needs ALLOW FILTERING, and reads rows only to drop them."
              .formatted(labels(fields.stream())));
    }
  }

  private void order(Sql.Select select) {
    if (!access.sorted()) {
      unserved(
          select.limit() == null ? Severity.WARNING : Severity.ERROR,
          "sorts by %s, which the clustering order does not give: the client must read every matching row and sort."
              .formatted(labels(select.order().stream().map(Sql.Sort::field))));
    }
  }

  /** A filter may match nothing, so no LIMIT is sure to end its walk. */
  private void fanOut(Sql.Select select) {
    Layout layout = existing.layout();
    Width width = layout.width().orElse(null);
    long buckets =
        width == null || select.fixed().stream().anyMatch(existing::splitsBy)
            ? 1
            : Reaches.of(
                    workload,
                    layout,
                    access.filter().isEmpty() ? select : select.limitedTo(null),
                    query.span())
                .stream()
                .mapToLong(reach -> reach.buckets(width))
                .max()
                .orElse(1);
    List<Field> fixed = access.keys().stream().map(Condition::field).toList();
    int salts =
        layout.salt().filter(salt -> salt.followsFrom(fixed)).isPresent() ? 1 : layout.salts();
    if (buckets * salts > workload.limits().fanOut()) {
      add(
          "scatter-gather",
          Severity.WARNING,
          "touches up to %s (%s by %s), over the limit of %d."
              .formatted(
                  Counts.of(buckets * salts, "partition"),
                  Counts.of(buckets, "bucket"),
                  Counts.of(salts, "salt"),
                  workload.limits().fanOut()),
          access.filter().isEmpty()
              ? "Use a wider bucket or fewer salts, or read a roll-up table for long spans."
              : OWN_TABLE);
    }
  }

  private void columns(Sql.Select select) {
    Stream<Field> summed =
        existing.table().hasCounters()
            ? Stream.empty()
            : select.aggregates().stream().map(Sql.Aggregate::of).filter(Objects::nonNull);
    String absent =
        labels(Stream.concat(select.fields().stream(), summed).filter(f -> !existing.holds(f)));
    if (!absent.isEmpty()) {
      add(
          "unserved-query",
          Severity.WARNING,
          "returns %s, which the table lacks, so each row takes a second read.".formatted(absent),
          "Add those columns to the table, or leave them out of the query.");
    }
  }

  private void count(Sql.Select select) {
    if (select.aggregates().isEmpty() || existing.table().hasCounters()) {
      return;
    }
    List<Field> fixed = access.keys().stream().map(Condition::field).toList();
    Amount largest = Volumes.of(workload, workload.entity(select.entity()), fixed).largest();
    Duration span =
        Objects.requireNonNullElse(
            query.span(), Predictor.lifetime(workload.entity(select.entity())));
    if (largest != null && largest.rowsIn(span) > MANY_ROWS) {
      add(
          "unserved-query",
          Severity.WARNING,
          "reads up to %s on each call to work out its %s."
              .formatted(
                  Counts.of(largest.rowsIn(span), "row"), select.aggregates().getFirst().label()),
          "If that is too many, " + Counters.insteadOfRows(workload, select) + ".");
    }
  }

  private void unserved(Severity severity, String predicate) {
    add("unserved-query", severity, predicate, OWN_TABLE);
  }

  private void add(String rule, Severity severity, String predicate, String fix) {
    findings.add(
        existing.subject().finding(rule, severity, "`" + query.name() + "` " + predicate, fix));
  }

  private static String labels(Stream<Field> fields) {
    return fields.map(Field::label).distinct().collect(Collectors.joining(", "));
  }
}
