package dev.keywright.modeler.design;

import dev.keywright.modeler.layout.Layout;
import dev.keywright.modeler.plan.ChangePlan;
import dev.keywright.modeler.plan.InsertPlan;
import dev.keywright.modeler.plan.Lookup;
import dev.keywright.modeler.plan.Mutation;
import dev.keywright.modeler.plan.Mutations;
import dev.keywright.modeler.plan.ReadPlan;
import dev.keywright.modeler.plan.ReadPlanner;
import dev.keywright.modeler.workload.Entity;
import dev.keywright.modeler.workload.Field;
import dev.keywright.modeler.workload.Join;
import dev.keywright.modeler.workload.Query;
import dev.keywright.modeler.workload.Sql;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Plans every read and write over the finished tables. */
final class Planner {
  private final Usage usage;
  private final Map<Need, Layout> homes = new HashMap<>();
  private final Map<String, List<Layout>> copies = new HashMap<>();

  Planner(Usage usage, List<Placement> tables) {
    this.usage = usage;
    for (Placement next : tables) {
      next.draft().needs.forEach(need -> homes.put(need, next.layout()));
      copies.computeIfAbsent(next.layout().entity(), key -> new ArrayList<>()).add(next.layout());
    }
  }

  ReadPlan read(Query query, Sql.Select select) {
    return read(new Need(query.name(), select, query), select);
  }

  InsertPlan insert(Entity entity) {
    List<Layout> tables = copies(entity);
    return new InsertPlan(
        entity.name(),
        lookups(tables, null),
        tables.stream().map(layout -> new Mutations(layout).insert()).toList());
  }

  ChangePlan change(Query query) {
    Entity entity = usage.workload().entity(query.sql().entity());
    Need find = Need.toFind(entity, query);
    if (!homes.containsKey(find)) {
      return new ChangePlan.Blind(
          copies(entity).stream()
              .map(layout -> new Mutations(layout).sweep(entity, query.sql().where()).orElseThrow())
              .toList());
    }
    List<Sql.Assignment> set = query.sql() instanceof Sql.Update update ? update.set() : List.of();
    Set<Field> changed = fields(null, set);
    Reach reach =
        reach(
            copies(entity),
            layout ->
                set.isEmpty()
                    ? List.of(new Mutations(layout).delete())
                    : new Mutations(layout).update(changed, repointed(layout, changed)));
    return new ChangePlan.ReadFirst(
        read(find, find.select()),
        lookups(reach.tables, null),
        set,
        usage.reachedBy(query.sql()).stream()
            .flatMap(next -> cascades(next, set).stream())
            .toList(),
        reach.mutations);
  }

  /** One cascade through every child, and one through a single child for the static copies. */
  private List<ChangePlan.Cascade> cascades(Usage.Reference reference, List<Sql.Assignment> set) {
    Join join = reference.join();
    Set<Field> changed = fields(join, set);
    Map<Boolean, List<Layout>> byStatic =
        copies(reference.child()).stream()
            .filter(layout -> layout.joins().contains(join))
            .collect(
                Collectors.partitioningBy(
                    layout -> !set.isEmpty() && new Mutations(layout).onlyStatic(changed)));
    Need children = Need.children(reference.child(), join);
    List<ChangePlan.Cascade> cascades = new ArrayList<>();
    byStatic.forEach(
        (once, tables) -> {
          Reach reach =
              reach(
                  tables,
                  layout ->
                      set.isEmpty()
                          ? List.of(new Mutations(layout).delete())
                          : new Mutations(layout).update(changed, List.of()));
          if (!reach.mutations.isEmpty()) {
            ReadPlan find = read(children, once ? first(children.select()) : children.select());
            cascades.add(
                new ChangePlan.Cascade(join, find, lookups(reach.tables, join), reach.mutations));
          }
        });
    return cascades;
  }

  /** The mutations of a change, and the tables that have any. */
  private record Reach(List<Layout> tables, List<Mutation> mutations) {}

  private static Reach reach(List<Layout> tables, Function<Layout, List<Mutation>> mutations) {
    var reach = new Reach(new ArrayList<>(), new ArrayList<>());
    for (Layout layout : tables) {
      if (reach.mutations.addAll(mutations.apply(layout))) {
        reach.tables.add(layout);
      }
    }
    return reach;
  }

  private List<Lookup> lookups(List<Layout> tables, @Nullable Join known) {
    return tables.stream()
        .flatMap(layout -> layout.joins().stream())
        .distinct()
        .filter(join -> !join.equals(known))
        .map(
            join -> {
              Entity parent = usage.workload().entity(join.entity());
              Need byId = Need.byId(parent);
              return new Lookup(join, read(byId, byId.select()), !usage.deleted(parent));
            })
        .toList();
  }

  private ReadPlan read(Need need, Sql.Select select) {
    return ReadPlanner.plan(
        Objects.requireNonNull(homes.get(need)), usage.workload().entity(select.entity()), select);
  }

  private List<Layout> copies(Entity entity) {
    return copies.getOrDefault(entity.name(), List.of());
  }

  private static List<Join> repointed(Layout layout, Set<Field> changed) {
    return layout.joins().stream()
        .filter(join -> !Collections.disjoint(Field.own(join.on()), changed))
        .toList();
  }

  private static Set<Field> fields(@Nullable Join join, List<Sql.Assignment> set) {
    return set.stream().map(next -> new Field(join, next.column())).collect(Collectors.toSet());
  }

  private static Sql.Select first(Sql.Select all) {
    return new Sql.Select(
        all.entity(), all.joins(), all.fields(), List.of(), all.where(), all.order(), 1);
  }
}
