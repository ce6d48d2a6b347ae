package dev.keywright.reports.design;

import dev.keywright.modeler.design.Design;
import dev.keywright.modeler.plan.ChangePlan;
import dev.keywright.modeler.plan.Lookup;
import dev.keywright.modeler.plan.Marker;
import dev.keywright.modeler.plan.Mutation;
import dev.keywright.modeler.plan.ReadPlan;
import dev.keywright.modeler.plan.Route;
import dev.keywright.modeler.plan.Statement;
import dev.keywright.modeler.predict.ReadCost;
import dev.keywright.modeler.workload.Condition;
import dev.keywright.modeler.workload.Field;
import dev.keywright.modeler.workload.Join;
import dev.keywright.modeler.workload.Operand;
import dev.keywright.modeler.workload.Query;
import dev.keywright.reports.json.JsonObject;
import java.util.List;
import java.util.Objects;

/** A design's plans in JSON, field for field as the modeler's {@code plan} package defines them. */
final class PlanJson {
  private PlanJson() {}

  static JsonObject of(Design design) {
    List<Query> queries = design.workload().queries();
    return new JsonObject()
        .list(
            "reads",
            queries.stream().filter(query -> design.reads().containsKey(query.name())).toList(),
            query -> {
              ReadPlan plan = Objects.requireNonNull(design.reads().get(query.name()));
              ReadCost cost = design.cost(plan, query.span());
              return named(query)
                  .putAll(read(plan))
                  .put(
                      "cost",
                      new JsonObject()
                          .put("busy", cost(cost.busy()))
                          .put("quiet", cost(cost.quiet())));
            })
        .list(
            "inserts",
            List.copyOf(design.inserts().values()),
            plan ->
                new JsonObject()
                    .put("entity", plan.entity())
                    .list("lookups", plan.lookups(), PlanJson::lookup)
                    .list("mutations", plan.mutations(), PlanJson::mutation))
        .list(
            "changes",
            queries.stream().filter(query -> design.changes().containsKey(query.name())).toList(),
            query ->
                named(query)
                    .putAll(change(Objects.requireNonNull(design.changes().get(query.name())))));
  }

  private static JsonObject named(Query query) {
    return new JsonObject().put("query", query.name()).put("sql", query.text());
  }

  private static JsonObject cost(ReadCost.Cost cost) {
    return new JsonObject().put("partitions", cost.partitions()).put("rows", cost.rows());
  }

  private static JsonObject read(ReadPlan plan) {
    return new JsonObject()
        .put("table", plan.table())
        .put("route", route(plan.route()))
        .put("first", statement(plan.first()))
        .list("resume", plan.resume(), PlanJson::statement)
        .list("filter", plan.filter(), PlanJson::condition)
        .list("order", plan.order(), TableJson::clustering)
        .put("merge", plan.merge())
        .put("limit", plan.limit())
        .list("fields", plan.fields(), Field::label)
        .list(
            "totals",
            plan.totals(),
            next ->
                new JsonObject().put("of", next.aggregate().label()).put("column", next.column()));
  }

  private static JsonObject change(ChangePlan plan) {
    return switch (plan) {
      case ChangePlan.Blind blind ->
          new JsonObject()
              .list(
                  "sweeps",
                  blind.sweeps(),
                  next ->
                      new JsonObject()
                          .put("table", next.table())
                          .put("route", route(next.route()))
                          .putAll(statement(next.statement())));
      case ChangePlan.ReadFirst change ->
          new JsonObject()
              .put("find", read(change.find()))
              .list("lookups", change.lookups(), PlanJson::lookup)
              .list(
                  "set",
                  change.set(),
                  next ->
                      new JsonObject()
                          .put("column", next.column())
                          .put("value", operand(next.value())))
              .list(
                  "cascades",
                  change.cascades(),
                  next ->
                      join(next.join())
                          .put("find", read(next.find()))
                          .list("lookups", next.lookups(), PlanJson::lookup)
                          .list("mutations", next.mutations(), PlanJson::mutation))
              .list("mutations", change.mutations(), PlanJson::mutation);
    };
  }

  private static JsonObject route(Route route) {
    return new JsonObject()
        .list("keys", route.keys(), PlanJson::condition)
        .optional(
            "walk",
            route.walk(),
            walk ->
                new JsonObject()
                    .put("direction", walk.direction().name())
                    .optional("from", walk.from(), PlanJson::operand)
                    .optional("to", walk.to(), PlanJson::operand)
                    .put("toExcluded", walk.toExcluded())
                    .put("floor", walk.floor()))
        .put("everySalt", route.everySalt());
  }

  private static JsonObject lookup(Lookup lookup) {
    return join(lookup.join()).put("required", lookup.required()).put("read", read(lookup.read()));
  }

  private static JsonObject join(Join join) {
    return new JsonObject().put("entity", join.entity()).put("on", join.on());
  }

  private static JsonObject mutation(Mutation mutation) {
    return new JsonObject()
        .put("table", mutation.table())
        .putAll(statement(mutation.statement()))
        .put("image", mutation.image())
        .put("when", mutation.when());
  }

  private static JsonObject statement(Statement statement) {
    return new JsonObject()
        .put("cql", statement.cql())
        .list("markers", statement.markers(), PlanJson::marker);
  }

  private static JsonObject marker(Marker marker) {
    return switch (marker) {
      case Marker.Value(String column) -> new JsonObject().put("value", column);
      case Marker.ValueIfSet(String column) -> new JsonObject().put("valueIfSet", column);
      case Marker.Cursor(String column) -> new JsonObject().put("cursor", column);
      case Marker.Argument(Operand operand) -> operand(operand);
      case Marker.Computed _ -> new JsonObject().put("computed", marker);
    };
  }

  private static JsonObject condition(Condition condition) {
    return new JsonObject()
        .put("field", condition.field().label())
        .put("operator", condition.operator().symbol())
        .list("operands", condition.operands(), PlanJson::operand);
  }

  private static JsonObject operand(Operand operand) {
    return switch (operand) {
      case Operand.Parameter(int index) -> new JsonObject().put("parameter", index);
      case Operand.ParameterList(int index) -> new JsonObject().put("parameterList", index);
      case Operand.Literal(_, String cql) -> new JsonObject().put("literal", cql);
    };
  }
}
