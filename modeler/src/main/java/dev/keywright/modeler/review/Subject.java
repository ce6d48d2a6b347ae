package dev.keywright.modeler.review;

import dev.keywright.core.cql.Identifiers;
import dev.keywright.core.finding.Finding;
import dev.keywright.core.finding.Limits;
import dev.keywright.core.finding.Severity;
import dev.keywright.core.schema.Column;
import dev.keywright.core.schema.Schema.Index;
import dev.keywright.core.schema.Table;
import dev.keywright.core.schema.TableName;
import dev.keywright.modeler.naming.Role;
import dev.keywright.modeler.naming.Words;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One table, as a {@link Suspicion} sees it.
 *
 * @param base for a materialized view, its table
 */
record Subject(Table table, List<Index> indexes, @Nullable TableName base, Limits limits) {
  /** What the table's name says that its rows are: {@code order} for {@code orders_by_user}. */
  Words rows() {
    return Words.of(table.name().name()).before("by");
  }

  /** Whether every partition key column has one of these roles. */
  boolean keyedOnlyBy(Role... roles) {
    return table.partitionKey().stream().map(Role::of).allMatch(Arrays.asList(roles)::contains);
  }

  /** Whether some partition key column has one of these roles. */
  boolean keyedBy(Role... roles) {
    return table.partitionKey().stream().map(Role::of).anyMatch(Arrays.asList(roles)::contains);
  }

  /** Whether a partition can hold more than one row. */
  boolean wide() {
    return !table.clustering().isEmpty();
  }

  /** The partition key for a sentence: {@code status}, or {@code (status, day)}. */
  String key() {
    String names = Identifiers.quoteAll(Column.names(table.partitionKey()));
    return table.partitionKey().size() == 1 ? names : "(" + names + ")";
  }

  Finding finding(String rule, Severity severity, String message, String fix) {
    return Finding.of(rule, severity, table.name(), message, fix);
  }
}
