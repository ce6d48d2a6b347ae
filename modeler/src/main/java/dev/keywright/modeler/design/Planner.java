package dev.keywright.modeler.design;

import dev.keywright.core.schema.Column;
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
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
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
      copies.computeIfAbsent(next.layout().entity(), _ -> new ArrayList<>()).add(next.layout());
    }
  }

  ReadPlan read(Query query, Sql.Select select) {
    return read(Need.of(usage.workload().entity(select.entity()), query), select);
  }

  InsertPlan insert(Entity entity) {
    List<Layout> tables = copies(entity);
    return new InsertPlan(
        entity.name(),
        lookups(tables.stream().flatMap(layout -> layout.joins().stream())),
        tables.stream().map(layout -> new Mutations(layout).insert()).toList());
  }

  ChangePlan change(Query query) {
    Entity entity = usage.workload().entity(query.sql().entity());
    Need find = Need.of(entity, query);
    if (!homes.containsKey(find)) {
      return new ChangePlan.Blind(
          copies(entity).stream()
              .map(layout -> new Mutations(layout).sweep(entity, query.sql().where()).orElseThrow())
              .toList());
    }
    List<Sql.Assignment> set = query.sql() instanceof Sql.Update update ? update.set() : List.of();
    Set<Field> changed = fields(null, set);
    Map<Layout, List<Mutation>> reach =
        reach(
            copies(entity),
            layout ->
                set.isEmpty()
                    ? List.of(new Mutations(layout).delete())
                    : new Mutations(layout).update(changed, repointed(layout, changed)));
    return new ChangePlan.ReadFirst(
        read(find, find.select()),
        lookups(needed(reach, home(find), changed)),
        set,
        usage.reachedBy(query.sql()).stream()
            .flatMap(next -> cascades(next, set).stream())
            .toList(),
        all(reach));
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
    byStatic.forEach((once, tables) -> {
      Map<Layout, List<Mutation>> reach =
          reach(
              tables,
              layout ->
                  set.isEmpty()
                      ? List.of(new Mutations(layout).delete())
                      : new Mutations(layout).update(changed, List.of()));
      if (!reach.isEmpty()) {
        ReadPlan find = read(children, once ? children.select().limitedTo(1) : children.select());
        Stream<Join> others =
            needed(reach, home(children), Set.of()).filter(next -> !next.equals(join));
        cascades.add(new ChangePlan.Cascade(join, find, lookups(others), all(reach)));
      }
    });
    return cascades;
  }

  /** The mutations of a change, for each table that has any. */
  private static Map<Layout, List<Mutation>> reach(
      List<Layout> tables, Function<Layout, List<Mutation>> mutations) {
    Map<Layout, List<Mutation>> reach = new LinkedHashMap<>();
    tables.forEach(layout -> reach.put(layout, mutations.apply(layout)));
    reach.values().removeIf(List::isEmpty);
    return reach;
  }

  private static List<Mutation> all(Map<Layout, List<Mutation>> reach) {
    return reach.values().stream().flatMap(List::stream).toList();
  }

  /**
   * The joins that a change must look up: those whose fields it writes or needs for a key, those
   * that it points at another row, and those whose row may be gone although the change's own was
   * found.
   */
  private Stream<Join> needed(
      Map<Layout, List<Mutation>> reach, Layout foundIn, Set<Field> changed) {
    Set<Join> needed = new LinkedHashSet<>();
    reach.forEach((layout, mutations) -> {
      Stream.concat(
              Column.names(layout.table().primaryKey()).stream(),
              mutations.stream().flatMap(next -> next.statement().columnsBound().stream()))
          .flatMap(column -> layout.origin(column).fields().stream())
          .map(Field::join)
          .filter(Objects::nonNull)
          .forEach(needed::add);
      needed.addAll(repointed(layout, changed));
      layout.joins().stream()
          .filter(join -> usage.deleted(usage.workload().entity(join.entity())))
          .filter(join -> !foundIn.joins().contains(join))
          .forEach(needed::add);
    });
    return needed.stream();
  }

  private List<Lookup> lookups(Stream<Join> joins) {
    return joins
        .distinct()
        .map(join -> {
          Entity parent = usage.workload().entity(join.entity());
          Need byId = Need.byId(parent);
          return new Lookup(join, read(byId, byId.select()), !usage.deleted(parent));
        })
        .toList();
  }

  private ReadPlan read(Need need, Sql.Select select) {
    return ReadPlanner.plan(home(need), usage.workload().entity(select.entity()), select);
  }

  private Layout home(Need need) {
    return Objects.requireNonNull(homes.get(need));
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
}
