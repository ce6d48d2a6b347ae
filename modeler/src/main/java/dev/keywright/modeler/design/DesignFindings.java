package dev.keywright.modeler.design;

import dev.keywright.core.finding.Finding;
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
      findings.addAll(CapacityFindings.of(workload, table.layout(), table.prediction()));
    }
    return findings;
  }
}
