package dev.keywright.reports.design;

import dev.keywright.core.schema.Order;
import dev.keywright.modeler.design.Design;
import dev.keywright.modeler.layout.Layout;
import dev.keywright.modeler.layout.Origin;
import dev.keywright.modeler.layout.SaltDirectory;
import dev.keywright.modeler.plan.ReadPlan;
import dev.keywright.modeler.plan.Route;
import dev.keywright.modeler.workload.Condition;
import dev.keywright.modeler.workload.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Which keys a plan visits and which rows it drops, as steps that a programmer can follow. */
final class RouteSteps {
  private RouteSteps() {}

  static List<String> of(Design design, ReadPlan plan) {
    List<String> steps = new ArrayList<>(of(design.table(plan.table()).layout(), plan.route()));
    if (!plan.filter().isEmpty()) {
      steps.add(
          "Drop the rows that fail the test of "
              + code(plan.filter().stream().map(next -> next.field().label()).distinct())
              + ".");
    }
    return steps;
  }

  static List<String> of(Layout layout, Route route) {

    List<String> steps = new ArrayList<>();
    if (hasIn(route)) {
      steps.add("Run it once for each value of the IN, or each combination of values.");
    }
    Route.Walk walk = route.walk();
    for (Origin.Bucketed bucket : layout.bucket().stream().toList()) {
      String name = layout.column(bucket).orElseThrow().name();
      steps.add(
          walk == null
              ? "Compute `%s` from `%s`.".formatted(name, bucket.bucket().source().name())
              : "Walk `%s` %s.".formatted(name, ends(walk)));
    }
    for (Origin.Salted salt : layout.salt().stream().toList()) {
      SaltDirectory directory = salt.directory();
      String name = layout.column(salt).orElseThrow().name();
      if (directory != null) {
        steps.add(
            "Take the key's salt count from `%s` (cached; 1 if absent)."
                .formatted(directory.table().name().name()));
      }
      steps.add(
          route.everySalt()
              ? "Run it for every `%s`%s, in parallel."
                  .formatted(
                      name,
                      directory == null ? " from 0 to " + (salt.count() - 1) : " below that count")
              : "Compute `%s` from %s."
                  .formatted(name, code(salt.fields().stream().map(Field::label))));
    }
    return steps;
  }

  private static String ends(Route.Walk walk) {
    String floor =
        switch (walk.floor()) {
          case RETENTION -> "the start of the retention";
          case FIRST_ROW -> "the key's first row";
          case ZERO -> "0";
        };
    String low = walk.from() == null ? floor : "the range's start";
    String high =
        walk.to() != null
            ? "the range's end"
            : walk.floor() == Route.Floor.ZERO ? "the key's highest number" : "now";
    return walk.direction() == Order.DESC
        ? "back from " + high + " to " + low
        : "on from " + low + " to " + high;
  }

  static boolean hasIn(Route route) {
    return route.keys().stream().anyMatch(key -> key.operator() == Condition.Operator.IN);
  }

  static String code(Stream<String> names) {
    return names.collect(Collectors.joining(", ", "`", "`"));
  }
}
