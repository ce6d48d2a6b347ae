package dev.keywright.modeler.design;

import dev.keywright.core.finding.Finding;
import dev.keywright.core.finding.Severity;
import dev.keywright.core.schema.TableName;
import dev.keywright.core.unit.Counts;
import dev.keywright.modeler.plan.ChangePlan;
import dev.keywright.modeler.plan.Mutation;
import dev.keywright.modeler.plan.ReadPlan;
import dev.keywright.modeler.workload.Query;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What an UPDATE or DELETE that reads first costs: moved rows, tombstones and copies. */
final class ChangeFindings {
  /** Cassandra's default threshold for a warning about the tombstones in one read. */
  private static final int MANY_ROWS = 1000;

  private final Design design;
  private final Query query;
  private final ChangePlan.ReadFirst plan;
  private final List<Finding> findings = new ArrayList<>();

  private ChangeFindings(Design design, Query query, ChangePlan.ReadFirst plan) {
    this.design = design;
    this.query = query;
    this.plan = plan;
  }

  static List<Finding> of(Design design, Query query, ChangePlan.ReadFirst plan) {
    var judge = new ChangeFindings(design, query, plan);
    judge.moves();
    judge.massChange();
    plan.cascades().forEach(judge::cascade);
    return judge.findings;
  }

  private void moves() {
    Stream.concat(
            plan.mutations().stream()
                .filter(next -> design.table(next.table()).layout().movedBy(query.sql())),
            plan.cascades().stream().flatMap(next -> next.mutations().stream()))
        .filter(next -> next.when() == Mutation.When.MOVED && next.image() == Mutation.Image.OLD)
        .map(Mutation::table)
        .distinct()
        .forEach(table ->
            add(
                "key-column-update",
                Severity.WARNING,
                table,
                "can change this table's key, so it reads, deletes and inserts. Each moved row leaves a tombstone%s, and two updates at once can leave two copies."
                    .formatted(
                        query.rate() == null
                            ? ""
                            : " ("
                                + Counts.format(query.rate() * Duration.ofDays(1).toSeconds())
                                + " a day)"),
                "Send the updates of one row through one writer. If they are frequent, keep the column out of the key and sort or filter in the client."));
  }

  private void massChange() {
    Double rows = rows(plan.find(), query.span());
    if (rows == null || rows <= MANY_ROWS) {
      return;
    }
    boolean deletes = plan.set().isEmpty();
    add(
        deletes ? "tombstones" : "mass-update",
        Severity.WARNING,
        plan.find().table(),
        "%s up to %s one by one on the largest key%s."
            .formatted(
                deletes ? "deletes" : "updates",
                Counts.of(Math.ceil(rows), "row"),
                deletes
                    ? ", as not every copy's key lets it drop a range; reads must then pass those tombstones"
                    : ""),
        deletes
            ? "Run it in the background at a limited rate, or let a `retention` remove the rows."
            : "Run it in the background at a limited rate, or move the column to an entity with one row for the key.");
  }

  private void cascade(ChangePlan.Cascade cascade) {
    if (cascade.find().limit() != null) {
      return;
    }
    Double rows = rows(cascade.find(), null);
    String table = cascade.mutations().getFirst().table();
    String child = design.table(table).layout().entity();
    String parent = cascade.join().entity();
    add(
        "copied-column-update",
        rows == null || rows > MANY_ROWS ? Severity.WARNING : Severity.INFO,
        table,
        "must %s each %s that copied the %s: %s, found through `%s`."
            .formatted(
                plan.set().isEmpty() ? "delete" : "rewrite",
                child,
                parent,
                rows == null
                    ? "an unknown number of rows"
                    : "up to " + Counts.of(Math.ceil(rows), "row"),
                cascade.find().table()),
        "Run it in the background, or drop the JOIN and read each %s by its id through a cache: a change is then 1 write."
            .formatted(parent));
  }

  private @Nullable Double rows(ReadPlan find, @Nullable Duration span) {
    return design.cost(find, span).busy().rows();
  }

  private void add(String rule, Severity severity, String table, String message, String fix) {
    findings.add(
        Finding.of(
            rule,
            severity,
            new TableName(design.workload().keyspace(), table),
            "`" + query.name() + "` " + message,
            fix));
  }
}
