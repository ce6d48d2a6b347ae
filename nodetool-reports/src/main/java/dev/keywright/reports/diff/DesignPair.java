package dev.keywright.reports.diff;

import dev.keywright.core.finding.Finding;
import dev.keywright.core.finding.Severity;
import dev.keywright.core.schema.TableName;
import dev.keywright.modeler.design.Design;
import dev.keywright.modeler.design.TableDesign;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One table in two designs, of which one may lack it, and what its change means for stored rows.
 */
record DesignPair(
    TableName name,
    @Nullable TableDesign before,
    @Nullable TableDesign after,
    List<Finding> changes) {
  /** Tables are paired by name, and of the rest those that serve the same query. */
  static List<DesignPair> of(Design before, Design after) {
    Map<String, TableDesign> earlier = new LinkedHashMap<>();
    before.tables().forEach(table -> earlier.put(table.layout().name(), table));
    List<Optional<TableDesign>> namesakes =
        after.tables().stream()
            .map(table -> Optional.ofNullable(earlier.remove(table.layout().name())))
            .toList();
    List<DesignPair> pairs = new ArrayList<>();
    for (TableDesign now : after.tables()) {
      Optional<TableDesign> then =
          namesakes
              .get(pairs.size())
              .or(() ->
                  earlier.values().stream()
                      .filter(old -> !Collections.disjoint(old.queries(), now.queries()))
                      .findFirst());
      then.ifPresent(old -> earlier.remove(old.layout().name()));
      List<Finding> changes =
          then.map(old -> LayoutChanges.between(old.layout(), now.layout()))
              .orElseGet(() -> List.of(added(now, before)));
      pairs.add(new DesignPair(now.table().name(), then.orElse(null), now, changes));
    }
    earlier
        .values()
        .forEach(then ->
            pairs.add(new DesignPair(then.table().name(), then, null, List.of(removed(then)))));
    return pairs;
  }

  boolean breaking() {
    return changes.stream().anyMatch(change -> change.rule().equals(LayoutChanges.BREAKING));
  }

  /** One word for what happened to the table. */
  String fate() {
    if (before == null || after == null) {
      return before == null ? "added" : "removed";
    }
    return breaking() ? "breaking" : changes.isEmpty() ? "unchanged" : "compatible";
  }

  private static Finding added(TableDesign table, Design before) {
    String entity = table.layout().entity();
    boolean stored = before.tables().stream().anyMatch(old -> old.layout().entity().equals(entity));
    return stored
        ? Finding.of(
            LayoutChanges.BACKFILL,
            Severity.WARNING,
            table.table().name(),
            "The table is new, and lacks the rows of " + entity + " that are already stored.",
            "Create it, write to it, and backfill it before any query reads it.")
        : Finding.of(
            LayoutChanges.COMPATIBLE,
            Severity.INFO,
            table.table().name(),
            "The table is new.",
            "Create it: `keywright design --format cql` gives the statement.");
  }

  private static Finding removed(TableDesign table) {
    return Finding.of(
        LayoutChanges.COMPATIBLE,
        Severity.INFO,
        table.table().name(),
        "The table is no longer in the design.",
        "Drop it once nothing reads it and no backfill needs its rows.");
  }
}
