package dev.keywright.modeler.design;

import dev.keywright.core.finding.Finding;
import dev.keywright.modeler.layout.Layout;
import dev.keywright.modeler.plan.ChangePlan;
import dev.keywright.modeler.plan.InsertPlan;
import dev.keywright.modeler.plan.ReadPlan;
import dev.keywright.modeler.predict.History;
import dev.keywright.modeler.predict.Prediction;
import dev.keywright.modeler.predict.Predictor;
import dev.keywright.modeler.workload.Query;
import dev.keywright.modeler.workload.Sql;
import dev.keywright.modeler.workload.Workload;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Designs the tables for a workload. The same workload always gives the same design. */
public final class Designer {
  private Designer() {}

  /** The design, with each partition predicted at its fullest. */
  public static Design design(Workload workload) {
    return design(workload, new Predictor(workload));
  }

  /** The same tables and plans, with predictions for a cluster just filled with this history. */
  public static Design design(Workload workload, History history) {
    return design(workload, new Predictor(workload, history));
  }

  private static Design design(Workload workload, Predictor predictor) {
    Map<String, Finding> refused = new LinkedHashMap<>();
    var all = new Usage(workload, workload.queries());
    for (Query query : workload.queries()) {
      Refusals.check(all, query).ifPresent(finding -> refused.put(query.name(), finding));
    }
    List<Query> served;
    Usage usage;
    List<Placement> placements;
    do {
      served =
          workload.queries().stream().filter(query -> !refused.containsKey(query.name())).toList();
      usage = new Usage(workload, served);
      placements = new Placer(usage).place();
    } while (refuseNameClashes(placements, refused));

    var planner = new Planner(usage, placements);
    Map<String, ReadPlan> reads = new LinkedHashMap<>();
    Map<String, ChangePlan> changes = new LinkedHashMap<>();
    for (Query query : served) {
      if (query.sql() instanceof Sql.Select select) {
        reads.put(query.name(), planner.read(query, select));
      } else {
        changes.put(query.name(), planner.change(query));
      }
    }
    Map<String, InsertPlan> inserts = new LinkedHashMap<>();
    workload.entities().forEach(entity -> inserts.put(entity.name(), planner.insert(entity)));
    List<TableDesign> tables =
        placements.stream().map(next -> describe(next, workload, predictor)).toList();

    var unjudged = new Design(workload, tables, reads, inserts, changes, List.of());
    List<Finding> findings =
        Stream.concat(refused.values().stream(), DesignFindings.of(unjudged).stream())
            .map(workload::judge)
            .sorted(Finding.WORST_FIRST)
            .toList();
    return new Design(workload, tables, reads, inserts, changes, findings);
  }

  /** Refuses the queries that pin a name which an earlier table, unfit for them, has taken. */
  private static boolean refuseNameClashes(
      List<Placement> placements, Map<String, Finding> refused) {
    int before = refused.size();
    Map<String, Layout> byName = new HashMap<>();
    for (Placement next : placements) {
      Layout owner = byName.putIfAbsent(next.layout().name(), next.layout());
      for (Need need : next.draft().needs) {
        Query query = need.query();
        if (owner != null && query != null && need.pins().table() != null) {
          refused.put(
              query.name(),
              Refusals.of(
                  query,
                  "it is pinned to `%s`, whose key %s or pins are another query's and cannot serve it"
                      .formatted(owner.name(), owner.table().keyNotation()),
                  "Pin it to a table of its own, or take the pin away."));
        }
      }
    }
    return refused.size() > before;
  }

  private static TableDesign describe(Placement placement, Workload workload, Predictor predictor) {
    List<Query> readers = placement.draft().readers();
    Prediction prediction = predictor.predict(placement.layout(), readers);
    return new TableDesign(
        placement.layout(),
        readers,
        Reasons.of(placement, predictor),
        prediction,
        placement.cut().weighed(),
        Remedies.of(workload, placement.layout(), prediction));
  }
}
