package dev.keywright.modeler.design;

import dev.keywright.core.finding.Finding;
import dev.keywright.core.schema.Table;
import dev.keywright.modeler.layout.Origin;
import dev.keywright.modeler.layout.SaltDirectory;
import dev.keywright.modeler.plan.ChangePlan;
import dev.keywright.modeler.plan.InsertPlan;
import dev.keywright.modeler.plan.ReadPlan;
import dev.keywright.modeler.predict.ReadCost;
import dev.keywright.modeler.workload.IndexedList;
import dev.keywright.modeler.workload.Workload;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The tables for a workload, and how to read and write them. A query that cannot be served
 * correctly has no plan, and a finding that says why.
 *
 * @param reads by query name, in the workload's order
 * @param inserts by entity name, in the workload's order
 * @param changes by the name of each UPDATE and DELETE, in the workload's order
 * @param findings the worst first
 */
public record Design(
    Workload workload,
    List<TableDesign> tables,
    Map<String, ReadPlan> reads,
    Map<String, InsertPlan> inserts,
    Map<String, ChangePlan> changes,
    List<Finding> findings) {

  public Design {
    tables = new IndexedList<>(tables, table -> table.layout().name());
  }

  /** The table of this name, which a plan of this design gave. */
  public TableDesign table(String name) {
    return ((IndexedList<TableDesign>) tables).named(name).getFirst();
  }

  /** The cost of one of this design's reads, whose time range is usually {@code span} wide. */
  public ReadCost cost(ReadPlan plan, @Nullable Duration span) {
    return ReadCost.of(workload, table(plan.table()).layout(), plan, span);
  }

  /** The salt directories, each once. */
  public List<SaltDirectory> directories() {
    return tables.stream()
        .flatMap(next -> next.layout().salt().map(Origin.Salted::directory).stream())
        .distinct()
        .toList();
  }

  /** Every table to create: the designed ones, then the salt directories. */
  public List<Table> schema() {
    return Stream.concat(
            tables.stream().map(TableDesign::table),
            directories().stream().map(SaltDirectory::table))
        .toList();
  }
}
