package dev.keywright.modeler.design;

import dev.keywright.modeler.layout.SaltDirectory;
import dev.keywright.modeler.plan.Mutations;
import dev.keywright.modeler.workload.Entity;
import dev.keywright.modeler.workload.Query;
import dev.keywright.modeler.workload.Sql;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds every read that a workload needs, the writes' own included, and the tables for them. */
final class Placer {
  private final Usage usage;
  private final Layouts layouts;
  private final Splitter splitter;
  private final TableNames names;

  Placer(Usage usage) {
    this.usage = usage;
    layouts = new Layouts(usage);
    splitter = new Splitter(usage, layouts);
    names = new TableNames(usage.workload());
  }

  /** Every table, entity by entity. */
  List<Placement> place() {
    Map<String, Set<Need>> cascades = new HashMap<>();
    for (Entity parent : usage.workload().entities()) {
      for (Query query : changes(parent)) {
        for (Usage.Reference next : usage.reachedBy(query.sql())) {
          cascades
              .computeIfAbsent(next.child().name(), _ -> new LinkedHashSet<>())
              .add(Need.children(next.child(), next.join()));
        }
      }
    }
    return usage.workload().entities().stream()
        .flatMap(entity -> place(entity, cascades.getOrDefault(entity.name(), Set.of())).stream())
        .toList();
  }

  private List<Placement> place(Entity entity, Set<Need> forCascades) {
    List<Need> needs = new ArrayList<>();
    List<Query> blind = new ArrayList<>();
    for (Query query : usage.queries(entity)) {
      if (query.sql() instanceof Sql.Select) {
        needs.add(Need.of(entity, query));
      }
    }
    for (Query change : changes(entity)) {
      if (change.sql() instanceof Sql.Delete
          && !needs.isEmpty()
          && usage.reachedBy(change.sql()).isEmpty()) {
        blind.add(change);
      } else {
        needs.add(Need.of(entity, change));
      }
    }
    needs.addAll(forCascades);
    if (usage.joined(entity) || needs.isEmpty()) {
      needs.add(Need.byId(entity));
    }
    // A DELETE that some table's key cannot follow must find its rows, which may add a table that
    // another DELETE cannot follow.
    while (true) {
      List<Placement> tables =
          new Keys(usage, entity, splitter).draft(needs).stream().map(this::cut).toList();
      List<Query> lost = blind.stream().filter(delete -> !sweeps(tables, entity, delete)).toList();
      if (lost.isEmpty()) {
        return named(tables);
      }
      blind.removeAll(lost);
      lost.forEach(delete -> needs.add(Need.of(entity, delete)));
    }
  }

  private List<Query> changes(Entity entity) {
    return usage.queries(entity).stream()
        .filter(query -> !(query.sql() instanceof Sql.Select))
        .toList();
  }

  private Placement cut(Draft draft) {
    Splitter.Cut cut = splitter.cut(draft);
    return new Placement(draft, cut, layouts.unnamed(draft, cut));
  }

  private static boolean sweeps(List<Placement> tables, Entity entity, Query delete) {
    return tables.stream()
        .allMatch(
            next -> new Mutations(next.layout()).sweep(entity, delete.sql().where()).isPresent());
  }

  /** Tables with the same key and salt count share a directory. */
  private List<Placement> named(List<Placement> tables) {
    Map<List<Object>, SaltDirectory> directories = new HashMap<>();
    List<Placement> named = new ArrayList<>();
    for (Placement next : tables) {
      Draft draft = next.draft();
      String name = names.of(draft);
      SaltDirectory directory =
          next.cut().hotKeysOnly()
              ? directories.computeIfAbsent(
                  List.of(draft.partition, next.cut().salt()),
                  _ -> layouts.directory(draft, names.ofDirectory(draft)))
              : null;
      named.add(
          new Placement(draft, next.cut(), layouts.layout(draft, next.cut(), name, directory)));
    }
    return named;
  }
}
