package dev.keywright.modeler.design;

import dev.keywright.modeler.plan.ChangePlan;
import dev.keywright.modeler.plan.Mutation;
import dev.keywright.modeler.plan.ReadPlan;
import dev.keywright.modeler.predict.NodeLoads;
import dev.keywright.modeler.predict.RingForecast;
import dev.keywright.modeler.predict.Volumes;
import dev.keywright.modeler.workload.Amount;
import dev.keywright.modeler.workload.Entity;
import dev.keywright.modeler.workload.Query;
import dev.keywright.modeler.workload.Workload;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A design's predicted load on the workload's cluster and on one of twice the nodes.
 *
 * @param rings hashed, hashed and doubled, ordered, ordered and doubled
 * @param uncounted the figures that the workload does not give, so that the loads are lower bounds
 */
public record ClusterForecast(List<NodeLoads> rings, List<String> uncounted) {
  /** The forecast for a design. */
  public static ClusterForecast of(Design design) {
    Workload workload = design.workload();
    Map<String, Double> reads = new HashMap<>();
    Map<String, Double> changes = new HashMap<>();
    List<String> uncounted = new ArrayList<>();
    for (Entity entity : workload.entities()) {
      Amount all = Volumes.of(entity, List.of()).largest();
      if (!(all instanceof Amount.Rate)) {
        uncounted.add((all == null ? "the rows of " : "the steady inserts of ") + entity.name());
      }
    }
    for (Query query : workload.queries()) {
      Double rate = query.rate();
      if (rate == null) {
        uncounted.add(query.name());
      } else {
        count(design, query, rate, reads, changes);
      }
    }
    List<NodeLoads> rings = new ArrayList<>();
    for (boolean hashed : List.of(true, false)) {
      var forecast = new RingForecast(workload, hashed);
      for (TableDesign table : design.tables()) {
        String name = table.layout().name();
        forecast.add(
            table.layout(),
            table.prediction(),
            reads.getOrDefault(name, 0.0),
            changes.getOrDefault(name, 0.0));
      }
      rings.add(forecast.on(workload.cluster().nodes()));
      rings.add(forecast.on(workload.cluster().nodes() * 2));
    }
    return new ClusterForecast(List.copyOf(rings), List.copyOf(uncounted));
  }

  /** Counts a call as it costs on a typical key, and a change as one of a single row. */
  private static void count(
      Design design,
      Query query,
      double rate,
      Map<String, Double> reads,
      Map<String, Double> changes) {
    ReadPlan read = design.reads().get(query.name());
    switch (design.changes().get(query.name())) {
      case ChangePlan.ReadFirst plan -> {
        read = plan.find();
        plan.mutations().stream()
            .filter(next -> next.when() != Mutation.When.STAYED)
            .forEach(next -> changes.merge(next.table(), rate, Double::sum));
      }
      case ChangePlan.Blind plan ->
          plan.sweeps().forEach(next -> changes.merge(next.table(), rate, Double::sum));
      case null -> {}
    }
    if (read != null) {
      Double partitions = design.cost(read, query.span()).quiet().partitions();
      reads.merge(read.table(), rate * (partitions == null ? 1 : partitions), Double::sum);
    }
  }
}
