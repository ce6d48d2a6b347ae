package dev.keywright.modeler.review;

import dev.keywright.core.finding.Finding;
import dev.keywright.core.finding.Severity;
import dev.keywright.core.schema.Column;
import dev.keywright.core.schema.Schema;
import dev.keywright.core.schema.Table;
import dev.keywright.core.schema.TableName;
import dev.keywright.modeler.design.Designer;
import dev.keywright.modeler.design.TableDesign;
import dev.keywright.modeler.layout.Layout;
import dev.keywright.modeler.layout.Origin;
import dev.keywright.modeler.layout.SaltDirectory;
import dev.keywright.modeler.workload.Pins;
import dev.keywright.modeler.workload.Query;
import dev.keywright.modeler.workload.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Asks the designer for the tables that should take over from faulty ones. */
final class Proposals {
  private static final Set<String> NOT_OF_THE_KEY = Set.of("unknown-volume", "retention-mismatch");

  private Proposals() {}

  /** Whether a finding calls for another table. */
  static boolean callsForOne(Finding finding) {
    return finding.accepted() == null
        && finding.severity() != Severity.INFO
        && !NOT_OF_THE_KEY.contains(finding.rule());
  }

  /**
   * The designed tables of some queries, but for those whose key is the one that they have now.
   *
   * @param present the table that each of those queries uses now, by the query's name
   */
  static List<Review.Proposed> of(
      Workload workload, Schema schema, Set<String> queries, Map<String, Existing> present) {
    if (queries.isEmpty()) {
      return List.of();
    }
    Set<String> taken =
        Stream.concat(schema.tables().stream(), schema.views().stream().map(Schema.View::table))
            .map(table -> table.name().name())
            .collect(Collectors.toSet());
    List<Review.Proposed> proposals = new ArrayList<>();
    for (TableDesign design : Designer.design(unpinned(workload)).tables()) {
      List<String> served = design.queries().stream().filter(queries::contains).toList();
      List<Existing> replaced = served.stream().map(present::get).filter(Objects::nonNull).toList();
      if (replaced.size() < served.size()
          || replaced.stream().anyMatch(old -> differs(old, design))) {
        Stream<Table> directory =
            design.layout().salt().map(Origin.Salted::directory).map(SaltDirectory::table).stream();
        proposals.add(
            new Review.Proposed(
                design,
                Stream.concat(Stream.of(design.table()), directory)
                    .map(t -> renamed(t, taken))
                    .toList(),
                replaced.stream().map(old -> old.table().name()).distinct().toList()));
      }
    }
    return List.copyOf(proposals);
  }

  /** In a review, pins describe the tables that exist; the designer must be free of them. */
  private static Workload unpinned(Workload workload) {
    List<Query> queries =
        workload.queries().stream()
            .map(q ->
                new Query(
                    q.name(), q.line(), q.text(), q.sql(), q.rate(), q.peak(), q.span(), Pins.NONE))
            .toList();
    return workload.with(workload.entities(), queries);
  }

  private static boolean differs(Existing old, TableDesign design) {
    Layout layout = design.layout();
    return !old.table().keyNotation().equals(design.table().keyNotation())
        || !old.layout().bucket().equals(layout.bucket())
        || !old.layout()
            .salt()
            .map(Origin.Salted::count)
            .equals(layout.salt().map(Origin.Salted::count))
        || !Column.names(old.table().columns()).containsAll(Column.names(design.table().columns()));
  }

  private static Table renamed(Table table, Set<String> taken) {
    String name = table.name().name();
    for (int version = 2; taken.contains(name); version++) {
      name = "%.42s_v%d".formatted(table.name().name(), version);
    }
    return table.named(new TableName(table.name().keyspace(), name));
  }
}
