package dev.keywright.loader.generate;

import dev.keywright.core.failure.InputException;
import dev.keywright.core.unit.Counts;
import dev.keywright.modeler.run.Scale;
import dev.keywright.modeler.workload.Amount;
import dev.keywright.modeler.workload.Entity;
import dev.keywright.modeler.workload.Volume;
import java.time.Duration;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * How many rows an entity gets, and how they fall into the groups of each of its volumes.
 *
 * <p>One volume leads: its keys are those that {@code --keys} counts, and their rows are all the
 * rows. It is the one with the largest key, so that the largest key of every other fits among them.
 * Each other volume then gets as many keys as it takes to hold those rows. A volume of few keys,
 * such as by status, describes the whole population and shrinks with it.
 */
final class Population {
  /** Keeps products of two serials within a long. */
  static final long MOST_ROWS = 3_000_000_000L;

  private static final double FEW_KEYS = 100;
  private static final double ASSUMED_ROWS = 10;
  private static final Duration SHORTEST = Duration.ofSeconds(1);

  final Entity entity;
  final Duration span;
  final Volume leading;
  final Groups groups;
  final Map<Volume, Groups> others = new LinkedHashMap<>();

  /** {@code referenced}: the rows that other entities' rows refer to, which must all exist. */
  Population(Entity entity, Scale scale, long referenced) {
    this.entity = entity;
    Duration retention = Objects.requireNonNullElse(entity.retention(), scale.history());
    Duration kept = retention.compareTo(scale.history()) < 0 ? retention : scale.history();
    span = kept.compareTo(SHORTEST) < 0 ? SHORTEST : kept;
    leading = leading(entity, scale.keys());
    long keys = Math.min(scale.keys(), statedKeys(leading));
    groups =
        leading.per().isEmpty()
            ? new Groups(1, 0, checked(Math.max(referenced, largest(leading))))
            : holding(leading, referenced, keys, Math.max(keys, referenced));
    checked(groups.rows());
    for (Volume volume : entity.volumes()) {
      if (!volume.equals(leading) && !volume.per().isEmpty()) {
        long most = Math.min(statedKeys(volume), Math.max(groups.rows(), (long) FEW_KEYS));
        others.put(volume, holding(volume, groups.rows(), most <= FEW_KEYS ? most : 1, most));
      }
    }
  }

  /** New rows each second on the largest key; 0 where its rows are a fixed count. */
  double largestRate() {
    return amount(leading) instanceof Amount.Rate rate ? rate.perSecond() : 0;
  }

  /** A volume as it is generated, of which a key holds these rows. */
  Volume asGenerated(List<String> per, long keys, double typical, double largest) {
    return new Volume(per, (double) keys, amount(typical), amount(largest), null);
  }

  private Amount amount(double rows) {
    return entity.time() != null || largestRate() > 0
        ? new Amount.Rate(rows / (span.toMillis() / 1e3))
        : new Amount.Rows(rows);
  }

  /** The fewest keys, within bounds, that hold some rows. */
  private Groups holding(Volume volume, long rows, long least, long most) {
    double largest = entity.identifiedBy(volume.per()) ? 1 : checked(largest(volume));
    Amount typical = volume.typical();
    double median = typical == null ? largest : Math.min(largest, typical.rowsIn(span));
    double floor = Math.max(median, largest / MOST_ROWS);
    long keys =
        least == most
            ? least
            : Search.first(least, most, n -> new Groups(n, floor, largest).rows() >= rows);
    checked(keys * Math.max(1, floor / 2));
    return new Groups(keys, floor, largest);
  }

  private double largest(Volume volume) {
    return amount(volume).rowsIn(span);
  }

  private double checked(double rows) {
    if (rows > MOST_ROWS) {
      throw new InputException(
          "This history has over %s of %s. Shorten --history or lower --keys."
              .formatted(Counts.of(MOST_ROWS, "row"), entity.name()));
    }
    return rows;
  }

  private static Volume leading(Entity entity, long keys) {
    Entity.RowTime time = entity.time();
    boolean timeInId = time != null && entity.id().contains(time.column());
    return entity.volumes().stream()
        .max(
            Comparator.comparing((Volume volume) -> !volume.per().isEmpty())
                .thenComparing(volume -> volume.largest() != null || volume.typical() != null)
                .thenComparing(volume -> time == null || !volume.per().contains(time.column()))
                .thenComparing(volume -> timeInId && entity.id().containsAll(volume.per()))
                .thenComparingDouble(volume -> Math.min(statedKeys(volume), FEW_KEYS))
                .thenComparingDouble(volume -> amount(volume).rowsIn(Duration.ofDays(365))))
        .orElse(new Volume(List.of(), null, null, new Amount.Rows(keys), null));
  }

  private static Amount amount(Volume volume) {
    return volume.largest() != null
        ? volume.largest()
        : Objects.requireNonNullElse(volume.typical(), new Amount.Rows(ASSUMED_ROWS));
  }

  private static long statedKeys(Volume volume) {
    Double keys = volume.keys();
    return volume.per().isEmpty() ? 1 : keys == null ? MOST_ROWS : Math.max(1, Math.round(keys));
  }
}
