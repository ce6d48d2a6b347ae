package dev.keywright.modeler.review;

import dev.keywright.core.finding.Finding;
import dev.keywright.core.finding.Limits;
import dev.keywright.core.finding.Severity;
import dev.keywright.core.schema.Schema;
import dev.keywright.core.schema.Table;
import dev.keywright.core.schema.TableName;
import dev.keywright.modeler.workload.Query;
import dev.keywright.modeler.workload.Sql;
import dev.keywright.modeler.workload.Workload;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs the rules over a schema, once. */
final class Reviewer {
  private final Schema schema;
  private final @Nullable Workload workload;
  private final List<Finding> findings = new ArrayList<>();
  private final Map<String, Review.Checked> checked = new HashMap<>();
  private final Map<String, Existing> present = new HashMap<>();
  private final Set<String> badlyServed = new HashSet<>();

  Reviewer(Schema schema, @Nullable Workload workload) {
    this.schema = schema;
    this.workload = workload;
  }

  Review review() {
    List<Subject> all = subjects();
    List<Subject> own = all.stream().filter(next -> !next.table().name().isSystem()).toList();
    reportSkipped();
    Matchmaker matchmaker = workload == null ? null : new Matchmaker(workload, own);
    Map<TableName, List<Query>> queries =
        workload == null || matchmaker == null ? Map.of() : assign(workload, matchmaker);
    List<Review.Reviewed> tables = new ArrayList<>();
    for (Subject subject : own) {
      List<Query> users = queries.get(subject.table().name());
      tables.add(
          matchmaker == null || users == null
              ? suspect(subject)
              : judge(matchmaker, subject, users));
      apply(Suspicion.ofStructure(), subject);
    }
    return new Review(
        List.copyOf(tables),
        all.size() - own.size(),
        schema.skipped().stream().anyMatch(Reviewer::unreadable),
        workload == null
            ? List.of()
            : workload.queries().stream()
                .map(q -> Objects.requireNonNull(checked.get(q.name())))
                .toList(),
        workload == null ? List.of() : Proposals.of(workload, schema, badlyServed, present),
        findings.stream().sorted(Finding.WORST_FIRST).toList());
  }

  private List<Subject> subjects() {
    Limits limits = workload == null ? Limits.DEFAULT : workload.limits();
    Map<TableName, List<Schema.Index>> indexes =
        schema.indexes().stream().collect(Collectors.groupingBy(Schema.Index::table));
    Map<TableName, Table> tables =
        schema.tables().stream().collect(Collectors.toMap(Table::name, table -> table));
    return Stream.concat(
            schema.tables().stream()
                .map(t -> new Subject(t, indexes.getOrDefault(t.name(), List.of()), null, limits)),
            schema.views().stream()
                .map(v ->
                    new Subject(
                        expiring(v.table(), tables.get(v.base())), List.of(), v.base(), limits)))
        .toList();
  }

  /** A view can have no TTL of its own: its rows expire with those of its table. */
  private static Table expiring(Table view, @Nullable Table base) {
    String ttl = base == null ? null : base.options().get(Table.TIME_TO_LIVE);
    return ttl == null ? view : view.withOption(Table.TIME_TO_LIVE, ttl);
  }

  /** The queries of each table. */
  private Map<TableName, List<Query>> assign(Workload stated, Matchmaker matchmaker) {
    Map<TableName, List<Query>> queries = new HashMap<>();
    for (Query query : stated.queries()) {
      Optional<Subject> subject = matchmaker.tableFor(query);
      if (subject.isPresent()) {
        queries.computeIfAbsent(subject.get().table().name(), _ -> new ArrayList<>()).add(query);
      } else {
        findings.add(stated.judge(matchmaker.homeless(query)));
        checked.put(query.name(), new Review.Checked(query.name(), null, false));
        badlyServed.add(query.name());
      }
    }
    return queries;
  }

  private Review.Reviewed suspect(Subject subject) {
    Table table = subject.table();
    apply(Suspicion.ofKeys(), subject);
    return new Review.Reviewed(
        table,
        schema.places().get(table.name()),
        Splitting.of(table.partitionKey()),
        List.of(),
        null);
  }

  /** The table's figures are those of the entity of its first query. */
  private Review.Reviewed judge(Matchmaker matchmaker, Subject subject, List<Query> users) {
    Table table = subject.table();
    Map<String, Existing> byEntity = new LinkedHashMap<>();
    for (Query query : users) {
      Existing existing =
          byEntity.computeIfAbsent(
              query.sql().entity(), _ -> matchmaker.read(subject, query, users));
      List<Finding> faults = QueryFaults.of(query, existing);
      present.put(query.name(), existing);
      checked.put(query.name(), new Review.Checked(query.name(), table.name(), faults.isEmpty()));
      if (report(faults, table)) {
        badlyServed.add(query.name());
      }
    }
    Existing existing = byEntity.values().iterator().next();
    List<Query> readers = users.stream().filter(q -> q.sql() instanceof Sql.Select).toList();
    List<String> names = readers.stream().map(Query::name).toList();
    var faults = new TableFaults(existing, readers);
    if (report(faults.findings(), table)) {
      badlyServed.addAll(names);
    }
    return new Review.Reviewed(
        table,
        schema.places().get(table.name()),
        existing.splitting(),
        names,
        faults.prediction().orElse(null));
  }

  private void apply(List<Suspicion> rules, Subject subject) {
    report(rules.stream().flatMap(rule -> rule.check(subject).stream()).toList(), subject.table());
  }

  /** Adds findings with the table's place and key, and tells whether one calls for a new table. */
  private boolean report(List<Finding> found, Table table) {
    Schema.Place place = schema.places().get(table.name());
    boolean serious = false;
    for (Finding finding : found) {
      List<String> evidence = new ArrayList<>(finding.evidence());
      evidence.add(
          (place == null ? "" : place.label() + ": ") + "PRIMARY KEY " + table.keyNotation());
      Finding located = finding.withEvidence(List.copyOf(evidence));
      Finding judged = workload == null ? located : workload.judge(located);
      findings.add(judged);
      serious |= Proposals.callsForOne(judged);
    }
    return serious;
  }

  private void reportSkipped() {
    Set<String> undefined = new HashSet<>();
    for (Schema.Skipped skipped : schema.skipped()) {
      String message = skipped.place().label() + ": " + skipped.problem() + ".";
      if (unreadable(skipped)) {
        String fix = "Correct the statement: it was left out of this review.";
        findings.add(Finding.of("unreadable-statement", Severity.WARNING, null, message, fix));
      } else if (undefined.add(skipped.problem())) {
        String fix = "Statements on it were left out. To review it, give its file first.";
        findings.add(Finding.of("skipped-statement", Severity.INFO, null, message, fix));
      }
    }
  }

  private static boolean unreadable(Schema.Skipped skipped) {
    return skipped.cause() == Schema.Skipped.Cause.UNREADABLE;
  }
}
