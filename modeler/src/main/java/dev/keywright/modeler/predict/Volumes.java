package dev.keywright.modeler.predict;

import dev.keywright.modeler.layout.Layout;
import dev.keywright.modeler.predict.KeyVolume.Basis;
import dev.keywright.modeler.workload.Amount;
import dev.keywright.modeler.workload.Entity;
import dev.keywright.modeler.workload.Field;
import dev.keywright.modeler.workload.Join;
import dev.keywright.modeler.workload.Volume;
import dev.keywright.modeler.workload.Workload;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Finds the volume of a key among those that a workload states. */
public final class Volumes {
  /** So few rows in all that any key over them is small. */
  private static final double FEW_ROWS = 100_000;

  private Volumes() {}

  /** The volume of a table's natural key. */
  public static KeyVolume of(Workload workload, Layout layout) {
    return of(workload, workload.entity(layout.entity()), layout.naturalKey());
  }

  /** The volume of an entity's rows that share these fields, its own or joined. */
  public static KeyVolume of(Workload workload, Entity entity, List<Field> key) {
    List<String> own =
        key.stream().filter(field -> field.join() == null).map(Field::column).toList();
    List<Join> joins = key.stream().map(Field::join).filter(Objects::nonNull).distinct().toList();
    if (joins.isEmpty() || entity.identifiedBy(own)) {
      return of(entity, own);
    } else if (!own.isEmpty()) {
      return asBound(of(entity, own));
    } else if (joins.size() > 1) {
      return KeyVolume.UNKNOWN;
    }
    Join join = joins.getFirst();
    return product(
        of(workload.entity(join.entity()), key.stream().map(Field::column).toList()),
        of(entity, join.on()));
  }

  /** The volume of an entity's rows that share these columns. */
  public static KeyVolume of(Entity entity, Collection<String> columns) {
    if (entity.identifiedBy(columns)) {
      return new KeyVolume(Basis.ONE_ROW, null, new Amount.Rows(1), new Amount.Rows(1), null);
    }
    Set<String> key = Set.copyOf(columns);
    return entity.volumes().stream()
        .filter(volume -> Set.copyOf(volume.per()).equals(key))
        .findAny()
        .map(Volumes::stated)
        .or(() -> key.isEmpty() ? total(entity) : coarser(entity, key))
        .orElse(KeyVolume.UNKNOWN);
  }

  private static KeyVolume stated(Volume volume) {
    boolean whole = volume.per().isEmpty();
    Amount largest = whole && volume.largest() == null ? volume.typical() : volume.largest();
    Double writes = volume.peak();
    if (largest instanceof Amount.Rate rate) {
      writes = Math.max(rate.perSecond(), writes == null ? 0 : writes);
    }
    return whole
        ? new KeyVolume(Basis.STATED, 1.0, largest, largest, writes)
        : new KeyVolume(Basis.STATED, volume.keys(), volume.typical(), largest, writes);
  }

  /** All rows, as the sum over the keys of the first volume that leaves no row out. */
  private static Optional<KeyVolume> total(Entity entity) {
    for (Volume volume : entity.volumes()) {
      KeyVolume each = stated(volume);
      if (each.skew().isPresent()
          && each.largest() != null
          && Collections.disjoint(volume.per(), entity.optional())) {
        Amount all = each.largest().times(each.skew().get().total());
        KeyVolume sum = stated(new Volume(List.of(), null, all, all, each.writesPerSecond()));
        return Optional.of(new KeyVolume(Basis.DERIVED, 1.0, all, all, sum.writesPerSecond()));
      }
    }
    return Optional.empty();
  }

  /**
   * The tightest volume of some of the key's columns. A key that has the time stops growing. One
   * that has the sequence does not grow at their rate either, but by how much is not known.
   */
  private static Optional<KeyVolume> coarser(Entity entity, Set<String> key) {
    Entity.RowTime time = entity.time();
    boolean numbered = entity.sequence() != null && key.contains(entity.sequence());
    List<KeyVolume> bounds = new ArrayList<>();
    for (Volume volume : entity.volumes()) {
      KeyVolume next = stated(volume);
      if (!key.containsAll(volume.per())
          || next.largest() == null
          || (numbered && next.largest() instanceof Amount.Rate)) {
        continue;
      }
      boolean instant = time != null && key.contains(time.column());
      if (time != null && instant && next.largest() instanceof Amount.Rate) {
        Duration tick = Duration.ofMillis(time.format().resolutionMillis());
        var rows = new Amount.Rows(Math.ceil(next.largest().rowsIn(tick)));
        Basis basis = key.size() == volume.per().size() + 1 ? Basis.DERIVED : Basis.UPPER_BOUND;
        bounds.add(new KeyVolume(basis, null, null, rows, next.writesPerSecond()));
      } else if (!volume.per().isEmpty() || rows(entity, next) <= FEW_ROWS) {
        bounds.add(asBound(next));
      }
    }
    return bounds.stream().min(Comparator.comparingDouble(bound -> rows(entity, bound)));
  }

  /** The children of all the parents that share a value. */
  private static KeyVolume product(KeyVolume parents, KeyVolume children) {
    if (!(parents.largest() instanceof Amount.Rows most) || children.largest() == null) {
      return KeyVolume.UNKNOWN;
    }
    // At worst the largest group has the largest parents.
    double share =
        children
            .skew()
            .map(skew -> new Skew(most.count(), skew.exponent()).total())
            .orElse(most.count());
    Amount typical =
        parents.typical() instanceof Amount.Rows usual && children.typical() != null
            ? children.typical().times(usual.count())
            : null;
    Double writes = children.writesPerSecond();
    return new KeyVolume(
        Basis.DERIVED,
        parents.keys(),
        typical,
        children.largest().times(share),
        writes == null ? null : (Double) (writes * share));
  }

  private static KeyVolume asBound(KeyVolume volume) {
    return volume.largest() == null
        ? KeyVolume.UNKNOWN
        : new KeyVolume(Basis.UPPER_BOUND, null, null, volume.largest(), volume.writesPerSecond());
  }

  private static double rows(Entity entity, KeyVolume volume) {
    return Objects.requireNonNull(volume.largest()).rowsIn(Predictor.lifetime(entity));
  }
}
