package dev.keywright.modeler.design;

import dev.keywright.core.finding.Finding;
import dev.keywright.modeler.plan.ChangePlan;
import dev.keywright.modeler.plan.ReadPlan;
import dev.keywright.modeler.workload.Entity;
import dev.keywright.modeler.workload.Query;
import dev.keywright.modeler.workload.Workload;
import java.util.ArrayList;
import java.util.List;

/** Everything that a reviewer would raise about a design. */
final class DesignFindings {
  private DesignFindings() {}

  static List<Finding> of(Design design) {
    Workload workload = design.workload();
    List<Finding> findings = new ArrayList<>();
    for (TableDesign table : design.tables()) {
      findings.addAll(
          CapacityFindings.of(workload, table.layout(), table.readers(), table.prediction()));
    }

    for (Entity entity : workload.entities()) {
      findings.addAll(EntityFindings.of(design, entity));
      for (Query query : workload.queries(entity.name())) {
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
