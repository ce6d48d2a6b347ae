package dev.keywright.modeler.review;

import dev.keywright.core.cql.CqlType;
import dev.keywright.core.finding.Finding;
import dev.keywright.core.finding.Severity;
import dev.keywright.core.schema.Column;
import dev.keywright.core.schema.Table;
import dev.keywright.modeler.naming.Role;
import dev.keywright.modeler.naming.Words;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A primary key that two different rows can probably share, so that the later replaces the first.
 */
final class LikelyOverwrite implements Suspicion {
  private static final Set<String> COINCIDING =
      Words.vocabulary("event log message comment post transaction payment order click audit");
  private static final Set<String> SHARED_NAMES =
      Words.vocabulary("lastname firstname surname city zip zipcode postcode age");
  private static final Set<String> UNIQUE_ATTRIBUTES =
      Words.vocabulary("external legacy oauth provider email token slug hash key number code");

  @Override
  public Optional<Finding> check(Subject subject) {
    Table table = subject.table();
    if (subject.base() != null || table.hasCounters() || carriesIdentity(subject)) {
      return Optional.empty();
    }
    List<Column> ids = table.regulars().stream().filter(c -> Role.of(c) == Role.ID).toList();
    Optional<Column> ownId = ids.stream().filter(id -> identifiesRow(subject, id)).findFirst();
    Column last = table.primaryKey().getLast();
    if (Role.of(last) == Role.INSTANT && subject.wide()) {
      Optional<Column> id = ownId.or(() -> soleContent(table, ids));
      return id.isPresent() || COINCIDING.contains(subject.rows().head())
          ? Optional.of(finding(subject, "in one partition have the same " + last.cql(), id))
          : Optional.empty();
    }
    boolean lookup = Words.of(table.name().name()).list().contains("by");
    boolean shared = table.primaryKey().stream().allMatch(LikelyOverwrite::canBeShared);
    boolean byName = table.primaryKey().stream().anyMatch(LikelyOverwrite::isSharedName);
    return lookup && shared && (ownId.isPresent() || byName)
        ? Optional.of(
            finding(
                subject,
                "have the same " + String.join(" and ", Column.names(table.primaryKey())),
                ownId))
        : Optional.empty();
  }

  private static Finding finding(Subject subject, String condition, Optional<Column> id) {
    return subject.finding(
        "key-not-unique",
        Severity.WARNING,
        "The primary key may not be unique: if two rows %s, the later silently replaces the first."
            .formatted(condition),
        "Add %s as the last clustering column."
            .formatted(id.map(Column::cql).orElse("what identifies a row, such as a uuid,")));
  }

  private static boolean carriesIdentity(Subject subject) {
    Table table = subject.table();
    return table.primaryKey().stream().anyMatch(column -> identifiesRow(subject, column))
        || table.clusteringColumns().stream().anyMatch(c -> c.type() == CqlType.Native.TIMEUUID);
  }

  /** {@code id}, or {@code order_id} in a table of orders. */
  private static boolean identifiesRow(Subject subject, Column column) {
    String thing = Words.of(column.name()).before("id").before("uuid").head();
    return Role.of(column) == Role.ID && (thing.isEmpty() || thing.equals(subject.rows().head()));
  }

  /** An index table holds nothing but the id to which it leads. */
  private static Optional<Column> soleContent(Table table, List<Column> ids) {
    return table.regulars().size() == 1 ? ids.stream().findFirst() : Optional.empty();
  }

  private static boolean canBeShared(Column column) {
    return isSharedName(column)
        || (Role.of(column) != Role.OTHER && !Words.of(column.name()).any(UNIQUE_ATTRIBUTES));
  }

  private static boolean isSharedName(Column column) {
    Words name = Words.of(column.name());
    return SHARED_NAMES.contains(name.head())
        || SHARED_NAMES.contains(name.before("name").head() + "name");
  }
}
