package dev.keywright.modeler.design;

import dev.keywright.core.schema.Order;
import dev.keywright.modeler.workload.Entity;
import dev.keywright.modeler.workload.Field;
import dev.keywright.modeler.workload.Join;
import dev.keywright.modeler.workload.Pins;
import dev.keywright.modeler.workload.Query;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table while its key is being worked out and reads are being added to it. */
final class Draft {
  /**
   * A clustering column.
   *
   * @param order null while no read cares
   * @param reason why it is there
   */
  record Slot(Field field, @Nullable Order order, String reason) {}

  final Entity entity;
  final List<Field> partition;
  final boolean counters;
  final List<Slot> clustering = new ArrayList<>();
  final List<Need> needs = new ArrayList<>();
  final Set<Join> joins = new LinkedHashSet<>();
  final Set<Field> stored = new LinkedHashSet<>();

  /** Columns that no read names, which this table keeps so that they are stored somewhere. */
  final Set<Field> unread = new LinkedHashSet<>();

  private Pins pins = Pins.NONE;

  Draft(Entity entity, List<Field> partition, boolean counters) {
    this.entity = entity;
    this.partition = partition;
    this.counters = counters;
  }

  Pins pins() {
    return pins;
  }

  /** The natural partition key, then the clustering columns. */
  List<Field> key() {
    return Stream.concat(partition.stream(), clustering.stream().map(Slot::field)).toList();
  }

  /** The queries that read it, a change that finds its rows here included, in the file's order. */
  List<Query> readers() {
    return needs.stream()
        .map(Need::query)
        .filter(Objects::nonNull)
        .sorted(Comparator.comparingInt(Query::line))
        .toList();
  }

  /** Whether the pins of a read contradict none of this table's. */
  boolean allows(Pins other) {
    return agree(pins.table(), other.table())
        && agree(pins.bucket(), other.bucket())
        && agree(pins.salt(), other.salt())
        && (pins.salt() == null
            || other.salt() == null
            || pins.hotKeysOnly() == other.hotKeysOnly());
  }

  void add(Need need) {
    needs.add(need);
    joins.addAll(need.select().joins());
    stored.addAll(need.select().named());
    Pins other = need.pins();
    pins =
        new Pins(
            pins.table() != null ? pins.table() : other.table(),
            pins.bucket() != null ? pins.bucket() : other.bucket(),
            pins.salt() != null ? pins.salt() : other.salt(),
            pins.hotKeysOnly() || other.hotKeysOnly());
  }

  /**
   * The clustering that would serve both this table's reads and another: its equalities first, in
   * any order, then its tail, forwards or wholly reversed. Empty if there is none.
   */
  Optional<List<Slot>> clusteringFor(List<Slot> equalities, List<Slot> tail) {
    List<Slot> result = new ArrayList<>(clustering);
    List<Slot> unplaced = new ArrayList<>(equalities);
    for (Slot slot : clustering.subList(0, Math.min(clustering.size(), equalities.size()))) {
      if (!unplaced.removeIf(next -> next.field().equals(slot.field()))) {
        return Optional.empty();
      }
    }
    result.addAll(unplaced);
    Boolean flipped = null;
    for (int i = 0; i < tail.size(); i++) {
      int at = equalities.size() + i;
      Slot wanted = tail.get(i);
      Slot present = at < result.size() ? result.get(at) : null;
      if (present != null && !present.field().equals(wanted.field())) {
        return Optional.empty();
      }
      Order order = wanted.order();
      if (order != null && flipped == null) {
        flipped = present != null && present.order() != null && present.order() != order;
      }
      order = order != null && Boolean.TRUE.equals(flipped) ? order.reversed() : order;
      var placed = new Slot(wanted.field(), order, wanted.reason());
      if (present == null) {
        result.add(placed);
      } else if (present.order() == null && order != null) {
        result.set(at, placed);
      } else if (order != null && present.order() != order) {
        return Optional.empty();
      }
    }
    return Optional.of(result);
  }

  private static boolean agree(@Nullable Object one, @Nullable Object other) {
    return one == null || other == null || one.equals(other);
  }
}
