package dev.keywright.reports.design;

import dev.keywright.core.schema.Order;
import dev.keywright.core.unit.Counts;
import dev.keywright.modeler.design.Design;
import dev.keywright.modeler.layout.Layout;
import dev.keywright.modeler.layout.Origin;
import dev.keywright.modeler.layout.SaltDirectory;
import dev.keywright.modeler.plan.ChangePlan;
import dev.keywright.modeler.plan.InsertPlan;
import dev.keywright.modeler.plan.Lookup;
import dev.keywright.modeler.plan.Mutation;
import dev.keywright.modeler.plan.ReadPlan;
import dev.keywright.modeler.plan.Route;
import dev.keywright.modeler.predict.ReadCost;
import dev.keywright.modeler.workload.Condition;
import dev.keywright.modeler.workload.Field;
import dev.keywright.modeler.workload.Operand;
import dev.keywright.modeler.workload.Query;
import dev.keywright.reports.document.Block;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A design's plans as steps that a programmer can follow. */
final class PlanSections {
  private final Design design;

  PlanSections(Design design) {
    this.design = design;
  }

  List<Block> blocks() {
    List<Block> blocks = new ArrayList<>();
    List<Query> queries = design.workload().queries();
    for (Query query : queries) {
      ReadPlan plan = design.reads().get(query.name());
      if (plan != null) {
        blocks.add(read(query, plan));
      }
    }
    design.inserts().values().forEach(plan -> blocks.add(insert(plan)));
    for (Query query : queries) {
      ChangePlan plan = design.changes().get(query.name());
      if (plan != null) {
        blocks.add(change(query, plan));
      }
    }
    blocks.add(new Block.Section("For every write", new Block.Bullets(rules())));
    return blocks;
  }

  private List<String> rules() {
    List<String> rules = new ArrayList<>();
    rules.add(
        "Leave a null unset, so that it writes no tombstone. An unset TIMESTAMP is the client's clock.");
    if (design.workload().entities().stream()
        .anyMatch(next -> next.retention() != null && next.time() != null)) {
      rules.add("A TTL is the retention less the row's age.");
    }
    if (design.inserts().values().stream().anyMatch(plan -> plan.mutations().size() > 1)) {
      rules.add("Copies are not written atomically: retry each until it succeeds.");
    }
    if (design.tables().stream().anyMatch(next -> next.table().hasCounters())) {
      rules.add(
          "A counter update that timed out may have counted, and inserting an id twice counts it twice.");
    }
    if (design.changes().values().stream()
        .anyMatch(plan -> plan instanceof ChangePlan.ReadFirst change && !change.set().isEmpty())) {
      rules.add(
          "A caller that holds the row can skip an update's read. An update that races a delete leaves a row with only the updated columns: treat it as deleted.");
    }
    return rules;
  }

  private Block read(Query query, ReadPlan plan) {
    List<String> steps = steps(plan);
    boolean several = !steps.isEmpty();
    String order =
        code(
            plan.order().stream()
                .map(next -> next.column().name() + (next.order() == Order.DESC ? " DESC" : "")));
    if (!plan.totals().isEmpty()) {
      steps.add("Add up what comes back.");
    } else if (plan.merge() == ReadPlan.Merge.SORT_IN_CLIENT) {
      steps.add("Read every row, then sort by " + order + ".");
    } else if (plan.route().everySalt()
        || hasIn(plan.route())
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

  private List<String> route(String table, Route route) {
    Layout layout = design.table(table).layout();
    List<String> steps = new ArrayList<>();
    if (hasIn(route)) {
      steps.add("Run it once for each value of the IN, or each combination of values.");
    }
    Route.Walk walk = route.walk();
    for (Origin.Bucketed bucket : layout.bucket().stream().toList()) {
      String name = layout.column(bucket).orElseThrow().name();
      steps.add(
          walk == null
              ? "Compute `%s` from `%s`.".formatted(name, bucket.fields().get(0).column())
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

  private Block insert(InsertPlan plan) {
    List<String> lines = new ArrayList<>();
    plan.lookups().forEach(lookup -> lines.add(lookup(lookup)));
    plan.mutations().forEach(mutation -> lines.add(mutation.statement().cql() + ";"));
    return new Block.Section(
        "Insert " + plan.entity(), new Block.Code("cql", String.join("\n", lines)));
  }

  private Block change(Query query, ChangePlan plan) {
    List<String> lines = new ArrayList<>();
    List<String> notes = new ArrayList<>();
    if (plan instanceof ChangePlan.Blind blind) {
      notes.add("It needs no read.");
      for (ChangePlan.Sweep sweep : blind.sweeps()) {
        lines.add(sweep.statement().cql() + ";");
        notes.addAll(route(sweep.table(), sweep.route()));
      }
    } else if (plan instanceof ChangePlan.ReadFirst change) {
      lines.addAll(find("the rows", change.find()));

      change.lookups().forEach(lookup -> lines.add(lookup(lookup)));
      for (ChangePlan.Cascade cascade : change.cascades()) {
        lines.addAll(
            find(
                (cascade.find().limit() == null ? "the rows" : "a row") + " that copied it",
                cascade.find()));
        cascade.lookups().forEach(lookup -> lines.add(lookup(lookup)));
        lines.addAll(mutations("for each of those", cascade.mutations()));
      }
      lines.addAll(mutations("for each row found first", change.mutations()));
    }
    List<Block> blocks =
        new ArrayList<>(
            List.of(new Block.Note(query.text()), new Block.Code("cql", String.join("\n", lines))));
    if (!notes.isEmpty()) {
      blocks.add(new Block.Note(String.join(" ", new LinkedHashSet<>(notes))));
    }
    return new Block.Section("Write " + query.name(), blocks);
  }

  private List<String> find(String what, ReadPlan plan) {
    List<String> lines = new ArrayList<>(List.of("-- find " + what));
    steps(plan).forEach(step -> lines.add("--   " + step));
    lines.add(plan.first().cql() + ";");
    return lines;
  }

  /** Which keys a read visits, and which rows it drops. */
  private List<String> steps(ReadPlan plan) {
    List<String> steps = new ArrayList<>(route(plan.table(), plan.route()));
    if (!plan.filter().isEmpty()) {
      steps.add(
          "Drop the rows that fail the test of "
              + code(plan.filter().stream().map(next -> next.field().label()).distinct())
              + ".");
    }
    return steps;
  }

  private static List<String> mutations(String subject, List<Mutation> mutations) {
    List<String> lines = new ArrayList<>();
    String last = "";
    for (Mutation next : mutations) {
      String when =
          switch (next.when()) {
            case ALWAYS -> "";
            case MOVED -> ", if its key changes";
            case STAYED -> ", if its key stays";
          };
      String comment =
          "-- %s%s, with its %s values"
              .formatted(subject, when, next.image() == Mutation.Image.OLD ? "old" : "new");
      if (!comment.equals(last)) {
        lines.add(comment);
      }
      last = comment;
      lines.add(next.statement().cql() + ";");
    }
    return lines;
  }

  private static String lookup(Lookup lookup) {
    return "-- look up its " + lookup.join().entity() + "\n" + lookup.read().first().cql() + ";";
  }

  private static boolean hasIn(Route route) {
    return route.keys().stream().anyMatch(key -> key.operator() == Condition.Operator.IN);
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

  private static String code(Stream<String> names) {
    return names.collect(Collectors.joining(", ", "`", "`"));
  }
}
