package dev.keywright.modeler.review;

import dev.keywright.core.finding.Finding;
import dev.keywright.core.finding.Limits;
import dev.keywright.core.finding.Severity;
import dev.keywright.core.schema.Schema;
import dev.keywright.core.schema.Table;
import dev.keywright.core.schema.TableName;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs the rules over a schema. */
final class Reviewer {
  private final Schema schema;
  private final Limits limits;

  Reviewer(Schema schema, Limits limits) {
    this.schema = schema;
    this.limits = limits;
  }

  Review review() {
    List<Subject> all = subjects();
    List<Subject> own = all.stream().filter(next -> !next.table().name().isSystem()).toList();
    List<Finding> findings = new ArrayList<>();
    Set<String> undefined = new HashSet<>();
    for (Schema.Skipped skipped : schema.skipped()) {
      if (unreadable(skipped) || undefined.add(skipped.problem())) {
        findings.add(finding(skipped));
      }
    }
    List<Review.Reviewed> tables = new ArrayList<>();
    for (Subject subject : own) {
      Table table = subject.table();
      Stream.concat(Suspicion.ofKeys().stream(), Suspicion.ofStructure().stream())
          .flatMap(rule -> rule.check(subject).stream())
          .forEach(finding -> findings.add(located(finding, table)));
      tables.add(
          new Review.Reviewed(
              table, schema.places().get(table.name()), Splitting.of(table.partitionKey())));
    }
    findings.sort(Finding.WORST_FIRST);
    return new Review(
        List.copyOf(tables),
        all.size() - own.size(),
        schema.skipped().stream().anyMatch(Reviewer::unreadable),
        List.copyOf(findings));
  }

  private List<Subject> subjects() {
    Map<TableName, List<Schema.Index>> indexes =
        schema.indexes().stream().collect(Collectors.groupingBy(Schema.Index::table));
    return Stream.concat(
            schema.tables().stream()
                .map(t -> new Subject(t, indexes.getOrDefault(t.name(), List.of()), null, limits)),
            schema.views().stream().map(v -> new Subject(v.table(), List.of(), v.base(), limits)))
        .toList();
  }

  private Finding located(Finding finding, Table table) {
    Schema.Place place = schema.places().get(table.name());
    String where =
        (place == null ? "" : place.label() + ": ") + "PRIMARY KEY " + table.keyNotation();
    return finding.withEvidence(
        Stream.concat(Stream.of(where), finding.evidence().stream()).toList());
  }

  private static Finding finding(Schema.Skipped skipped) {
    String message = skipped.place().label() + ": " + skipped.problem() + ".";
    return unreadable(skipped)
        ? Finding.of(
            "unreadable-statement",
            Severity.WARNING,
            null,
            message,
            "Correct the statement: it was left out of this review.")
        : Finding.of(
            "skipped-statement",
            Severity.INFO,
            null,
            message,
            "Statements on it were left out. To review it, give the file that creates it first.");
  }

  private static boolean unreadable(Schema.Skipped skipped) {
    return skipped.cause() == Schema.Skipped.Cause.UNREADABLE;
  }
}
