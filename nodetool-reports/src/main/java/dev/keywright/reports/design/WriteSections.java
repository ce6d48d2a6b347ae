package dev.keywright.reports.design;

import dev.keywright.modeler.design.Design;
import dev.keywright.modeler.plan.ChangePlan;
import dev.keywright.modeler.plan.InsertPlan;
import dev.keywright.modeler.plan.Lookup;
import dev.keywright.modeler.plan.Mutation;
import dev.keywright.modeler.plan.ReadPlan;
import dev.keywright.modeler.workload.Query;
import dev.keywright.reports.document.Block;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;

/** The sections on a design's inserts, updates and deletes. */
final class WriteSections {
  private final Design design;

  WriteSections(Design design) {
    this.design = design;
  }

  List<Block> blocks() {
    List<Block> blocks = new ArrayList<>();
    design.inserts().values().forEach(plan -> blocks.add(insert(plan)));
    for (Query query : design.workload().queries()) {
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
    switch (plan) {
      case ChangePlan.Blind blind -> {
        notes.add("It needs no read.");
        for (ChangePlan.Sweep sweep : blind.sweeps()) {
          lines.add(sweep.statement().cql() + ";");
          notes.addAll(RouteSteps.of(design.table(sweep.table()).layout(), sweep.route()));
        }
      }
      case ChangePlan.ReadFirst change -> {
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
    RouteSteps.of(design, plan).forEach(step -> lines.add("--   " + step));
    lines.add(plan.first().cql() + ";");
    return lines;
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
}
