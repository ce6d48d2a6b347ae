package dev.keywright.loader.generate;

import dev.keywright.loader.executor.RowShape;
import dev.keywright.modeler.design.Design;
import dev.keywright.modeler.run.Scale;
import dev.keywright.modeler.workload.Entity;
import dev.keywright.modeler.workload.Join;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Counts every entity at one scale, children first, so that each row referred to exists. */
final class Census {
  /**
   * One entity, counted.
   *
   * @param references the joins whose columns take their values from the joined entity
   * @param joined whether another entity refers to it
   */
  record Entry(Population population, Numbering numbering, List<Join> references, boolean joined) {}

  private static final double SMALL_ROW_BYTES = 300;

  private final Design design;
  private final List<Entity> parentsFirst = new ArrayList<>();
  private final Map<String, List<Join>> references = new HashMap<>();

  Census(Design design) {
    this.design = design;
    Set<String> seen = new HashSet<>();
    design.workload().entities().forEach(entity -> order(entity, seen));
  }

  /** The entities, each after those that it refers to. */
  List<Entry> at(Scale scale) {
    Map<String, Long> referenced = new HashMap<>();
    List<Entry> entries = new ArrayList<>();
    for (Entity entity : parentsFirst.reversed()) {
      List<Join> joins = references.getOrDefault(entity.name(), List.of());
      var population = new Population(entity, scale, referenced.getOrDefault(entity.name(), 0L));
      Set<String> columns =
          joins.stream().flatMap(join -> join.on().stream()).collect(Collectors.toSet());
      var numbering = new Numbering(population, columns, scale.seed());
      for (Join join : joins) {
        Numbering.Rule rule = numbering.of(join.on().getFirst());
        referenced.merge(join.entity(), rule == null ? 1 : rule.bound(), Math::max);
      }
      entries.add(new Entry(population, numbering, joins, referenced.containsKey(entity.name())));
    }
    return entries.reversed();
  }

  /** The work of writing a history, in small rows: a row counts once for each of its tables. */
  double work(Scale scale) {
    return at(scale).stream()
        .mapToDouble(entry -> entry.population.groups.rows() * workOfARow(entry.population.entity))
        .sum();
  }

  private double workOfARow(Entity entity) {
    return design.tables().stream()
        .filter(table -> table.layout().entity().equals(entity.name()))
        .mapToDouble(table -> Math.max(1, table.prediction().rowBytes() / SMALL_ROW_BYTES))
        .sum();
  }

  /** An id that is made of its own ancestor's would have no end, so such a join gives no values. */
  private void order(Entity entity, Set<String> seen) {
    if (!seen.add(entity.name())) {
      return;
    }
    List<Join> joins = new ArrayList<>();
    for (Join join : new RowShape(design, entity).joins()) {
      Entity parent = design.workload().entity(join.entity());
      order(parent, seen);
      if (parentsFirst.contains(parent) || Collections.disjoint(join.on(), entity.id())) {
        joins.add(join);
      }
    }
    references.put(entity.name(), joins);
    parentsFirst.add(entity);
  }
}
