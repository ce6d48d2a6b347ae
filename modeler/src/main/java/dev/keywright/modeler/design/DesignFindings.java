package dev.keywright.modeler.design;

import dev.keywright.core.finding.Finding;
import dev.keywright.modeler.plan.ChangePlan;
import dev.keywright.modeler.plan.ReadPlan;
import dev.keywright.modeler.workload.Entity;
import dev.keywright.modeler.workload.Query;
import dev.keywright.modeler.workload.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Everything that a reviewer would raise about a design. */
final class DesignFindings {
  private DesignFindings() {}

  static List<Finding> of(Design design) {
    Workload workload = design.workload();
    List<Finding> findings = new ArrayList<>();
    for (TableDesign table : design.tables()) {
      findings.addAll(CapacityFindings.of(workload, table.layout(), table.prediction()));
    }
    Map<String, List<Query>> queries =
        workload.queries().stream().collect(Collectors.groupingBy(query -> query.sql().entity()));
    for (Entity entity : workload.entities()) {
      List<Query> own = queries.getOrDefault(entity.name(), List.of());
      findings.addAll(EntityFindings.of(design, entity, own));
      for (Query query : own) {
        ReadPlan read = design.reads().get(query.name());
        ChangePlan change = design.changes().get(query.name());
        if (read != null) {
          findings.addAll(
              ReadFindings.of(workload, design.table(read.table()).layout(), query, read));
        } else if (change instanceof ChangePlan.ReadFirst plan) {
          findings.addAll(ChangeFindings.of(design, query, plan));
        }
      }
    }
    return findings.stream().distinct().toList();
  }
}
