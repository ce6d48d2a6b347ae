package dev.keywright.reports.design;

import dev.keywright.core.schema.Order;
import dev.keywright.core.unit.Counts;
import dev.keywright.modeler.design.Design;
import dev.keywright.modeler.plan.ReadPlan;
import dev.keywright.modeler.predict.ReadCost;
import dev.keywright.modeler.workload.Operand;
import dev.keywright.modeler.workload.Query;
import dev.keywright.reports.document.Block;
import java.util.ArrayList;
import java.util.List;

/** The section on one SELECT: its statements, steps and cost. */
final class ReadSection {
  private ReadSection() {}

  static Block of(Design design, Query query, ReadPlan plan) {
    List<String> steps = RouteSteps.of(design, plan);
    boolean several = !steps.isEmpty();
    String order =
        RouteSteps.code(
            plan.order().stream()
                .map(next -> next.column().name() + (next.order() == Order.DESC ? " DESC" : "")));
    if (!plan.totals().isEmpty()) {
      steps.add("Add up what comes back.");
    } else if (plan.merge() == ReadPlan.Merge.SORT_IN_CLIENT) {
      steps.add("Read every row, then sort by " + order + ".");
    } else if (plan.route().everySalt()
        || RouteSteps.hasIn(plan.route())
        || (plan.route().walk() != null && plan.merge() == ReadPlan.Merge.ALL_AT_ONCE)) {
      steps.add("Merge the answers by " + order + ".");
    }
    if (plan.limit() != null && several) {
      steps.add(
          "Stop at "
              + Counts.of(plan.limit(), "row")
              + "; ask each statement for all the rows still wanted.");
    }
    var cql = new StringBuilder(plan.first().cql() + ";");
    if (plan.limit() != null && plan.limit() > 1 && !plan.resume().isEmpty()) {
      steps.add("For the next page, keep the last row's " + order + " and skip rows up to it.");
      cql.append("\n-- next page").append(plan.resume().size() > 1 ? ", in turn" : "");
      plan.resume().forEach(next -> cql.append('\n').append(next.cql()).append(';'));
    }
    ReadCost cost = design.cost(plan, query.span());
    List<Block> blocks =
        new ArrayList<>(
            List.of(new Block.Note(query.text()), new Block.Code("cql", cql.toString())));
    if (!steps.isEmpty()) {
      blocks.add(new Block.Steps(steps));
    }
    boolean assumed =
        plan.route().keys().stream()
            .anyMatch(key -> key.operand() instanceof Operand.ParameterList);
    blocks.add(
        new Block.Paragraph(
            "Cost: %s%s."
                .formatted(
                    costs(cost),
                    assumed
                        ? ", assuming " + ReadCost.ASSUMED_IN_VALUES + " values for `IN ?`"
                        : "")));
    return new Block.Section("Read " + query.name(), blocks);
  }

  private static String costs(ReadCost cost) {
    String busy = cost(cost.busy());
    String quiet = cost(cost.quiet());
    return busy.equals(quiet) ? busy : busy + " on the largest key; " + quiet + " on a typical one";
  }

  private static String cost(ReadCost.Cost cost) {
    if (cost.partitions() == null) {
      return "unknown";
    }
    String partitions = Counts.of(Math.round(cost.partitions() * 10) / 10.0, "partition");
    return cost.rows() == null
        ? partitions
        : partitions + " and up to " + Counts.of(Math.ceil(cost.rows()), "row");
  }
}
