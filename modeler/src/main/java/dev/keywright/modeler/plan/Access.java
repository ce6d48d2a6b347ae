package dev.keywright.modeler.plan;

import dev.keywright.core.schema.Clustering;
import dev.keywright.core.schema.Order;
import dev.keywright.modeler.bucket.Bucket;
import dev.keywright.modeler.bucket.TimeFormat;
import dev.keywright.modeler.layout.Layout;
import dev.keywright.modeler.layout.Origin;
import dev.keywright.modeler.workload.Condition;
import dev.keywright.modeler.workload.Entity;
import dev.keywright.modeler.workload.Field;
import dev.keywright.modeler.workload.Sql;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a table's key does for a WHERE and an ORDER BY, and what it leaves to the client.
 *
 * @param missing fields of the partition key that the query does not fix; it can run only if none
 * @param keys the conditions that fix the partition key and the first clustering columns
 * @param slice the range on the next clustering column
 * @param filter every other condition
 * @param free the clustering columns after those that are fixed
 * @param sorted whether a partition's rows come in the wanted order, read forwards or backwards
 */
public record Access(
    List<Field> missing,
    List<Condition> keys,
    List<Condition> slice,
    List<Condition> filter,
    List<Clustering> free,
    boolean sorted,
    boolean reversed) {

  /** Matches a query against a table's key. */
  public static Access of(Layout layout, List<Condition> where, List<Sql.Sort> order) {
    Map<Field, Condition> fixed = new HashMap<>();
    where.stream().filter(Condition::fixes).forEach(next -> fixed.put(next.field(), next));
    List<Field> missing = new ArrayList<>();
    List<Condition> keys = new ArrayList<>();
    for (Field field : layout.naturalKey()) {
      if (fixed.containsKey(field)) {
        keys.add(fixed.get(field));
      } else {
        missing.add(field);
      }
    }
    List<Clustering> free = layout.table().clustering();
    while (!free.isEmpty() && fixed.containsKey(field(layout, free.getFirst()))) {
      keys.add(fixed.get(field(layout, free.getFirst())));
      free = free.subList(1, free.size());
    }
    Field next = free.isEmpty() ? null : field(layout, free.getFirst());
    List<Condition> slice = where.stream().filter(term -> term.field().equals(next)).toList();
    List<Condition> filter =
        where.stream().filter(term -> !keys.contains(term) && !slice.contains(term)).toList();
    List<Sql.Sort> wanted =
        order.stream()
            .filter(term -> keys.stream().noneMatch(key -> key.field().equals(term.field())))
            .toList();
    boolean forwards = follows(layout, free, wanted, false);
    boolean backwards = !forwards && follows(layout, free, wanted, true);
    return new Access(missing, keys, slice, filter, free, forwards || backwards, backwards);
  }

  /** The keys to visit. The salt and the bucket are computed where the query fixes their fields. */
  Route route(Layout layout, Entity entity, Order direction) {
    List<Condition> known = new ArrayList<>(keys);
    filter.stream().filter(next -> next.operator() == Condition.Operator.EQUAL).forEach(known::add);
    List<Field> fields = known.stream().map(Condition::field).toList();
    return new Route(
        List.copyOf(known),
        layout
            .bucket()
            .filter(bucket -> !fields.containsAll(bucket.fields()))
            .map(bucket -> walk(bucket, entity, direction))
            .orElse(null),
        layout.salt().filter(salt -> !salt.followsFrom(fields)).isPresent());
  }

  private Route.Walk walk(Origin.Bucketed bucketed, Entity entity, Order direction) {
    Condition from = null;
    Condition to = null;
    for (Condition next : Stream.concat(slice.stream(), filter.stream()).toList()) {
      if (bucketed.fields().contains(next.field())) {
        from = next.operator().lower() ? next : from;
        to = next.operator().upper() ? next : to;
      }
    }
    Route.Floor floor = Route.Floor.ZERO;
    boolean wholeSteps = true;
    if (bucketed.bucket() instanceof Bucket.ByTime time) {
      floor = entity.retention() == null ? Route.Floor.FIRST_ROW : Route.Floor.RETENTION;
      // Values of the other kinds can be lower than the bound and yet share its millisecond.
      wholeSteps =
          EnumSet.of(TimeFormat.Kind.DAYS, TimeFormat.Kind.SECONDS, TimeFormat.Kind.MILLIS)
              .contains(time.format().kind());
    }
    return new Route.Walk(
        direction,
        from == null ? null : from.operand(),
        to == null ? null : to.operand(),
        to != null && to.operator() == Condition.Operator.BELOW && wholeSteps,
        floor);
  }

  /** Terms past the end of the key need no order: the key has already told the rows apart. */
  private static boolean follows(
      Layout layout, List<Clustering> free, List<Sql.Sort> wanted, boolean backwards) {
    for (int i = 0; i < Math.min(free.size(), wanted.size()); i++) {
      if (!wanted.get(i).field().equals(field(layout, free.get(i)))
          || (wanted.get(i).order() != free.get(i).order()) != backwards) {
        return false;
      }
    }
    return true;
  }

  private static @Nullable Field field(Layout layout, Clustering clustering) {
    return layout.origin(clustering.column().name()) instanceof Origin.Copied copied
        ? copied.field()
        : null;
  }
}
