package dev.keywright.modeler.predict;

import dev.keywright.modeler.layout.Layout;
import dev.keywright.modeler.workload.Amount;
import dev.keywright.modeler.workload.Entity;
import dev.keywright.modeler.workload.Field;
import dev.keywright.modeler.workload.Workload;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Adds up tables' loads, and predicts how they fall on a hashed or an ordered ring. */
public final class RingForecast {
  private static final int RANKS = 10;

  private final Workload workload;
  private final boolean hashed;
  private final Spread writes = new Spread();
  private final Spread reads = new Spread();
  private final Spread bytes = new Spread();

  public RingForecast(Workload workload, boolean hashed) {
    this.workload = workload;
    this.hashed = hashed;
  }

  /**
   * Adds a table.
   *
   * @param readsPerSecond partition reads over all keys
   * @param changesPerSecond writes over all keys, besides the inserts
   */
  public void add(
      Layout layout, Prediction prediction, double readsPerSecond, double changesPerSecond) {
    Entity entity = workload.entity(layout.entity());
    KeyVolume volume = Volumes.of(workload, layout);
    Optional<Skew> skew =
        volume.basis() == KeyVolume.Basis.ONE_ROW ? Optional.empty() : volume.skew();
    Amount largest = volume.largest();
    Amount all = allRows(entity, layout, volume);
    Duration kept = Predictor.lifetime(entity);
    double firstShare =
        skew.isEmpty() || largest == null || all == null
            ? 0
            : Math.min(1, largest.rowsIn(kept) / all.rowsIn(kept));
    int salts = layout.salts();
    double allWrites = changesPerSecond + (all instanceof Amount.Rate rate ? rate.perSecond() : 0);
    var keys =
        new Keys(
            layout, skew.orElse(null), firstShare, !hashed && NodeLoads.piledUp(entity, layout));
    spread(
        writes,
        keys,
        allWrites,
        Objects.requireNonNullElse(prediction.writesPerSecond(), 0.0) * salts);
    spread(
        reads,
        keys,
        readsPerSecond,
        Objects.requireNonNullElse(prediction.readsPerSecond(), 0.0) * salts);
    if (layout.table().hasCounters()) {
      Prediction.Size one = Objects.requireNonNull(prediction.largest());
      bytes.addEven(Objects.requireNonNullElse(volume.keys(), 0.0) * one.bytes());
    } else if (all != null) {
      double rows = all.rowsIn(kept);
      boolean oneRow = layout.table().clustering().isEmpty();
      double stored =
          rows
              * (oneRow
                  ? Objects.requireNonNull(prediction.largest()).bytes()
                  : prediction.rowBytes());
      if (layout.bucket().isPresent() && (hashed || keys.piledUp)) {
        bytes.addEven(stored);
      } else {
        spread(bytes, new Keys(layout, keys.skew, firstShare, false), stored, 0);
      }
    }
  }

  /** The load on a ring of this many nodes. */
  public NodeLoads on(int nodes) {
    int replicas = workload.cluster().replication();
    return new NodeLoads(
        hashed,
        writes.overNodes(nodes, replicas, 1),
        reads.overNodes(nodes, replicas, 1.0 / replicas),
        bytes.overNodes(nodes, replicas, 1));
  }

  /**
   * A table's rows. Every full copy has the entity's total, whatever its own keys sum to. Their sum
   * serves where an optional key leaves rows out, or where only it gives the rate of inserts.
   */
  private static @Nullable Amount allRows(Entity entity, Layout layout, KeyVolume volume) {
    Amount whole = Volumes.of(entity, List.of()).largest();
    Amount largest = volume.largest();
    Optional<Skew> skew = volume.skew();
    if (largest == null || skew.isEmpty()) {
      return whole;
    }
    boolean partial =
        !Collections.disjoint(
            layout.copied(layout.table().primaryKey()), Field.own(List.copyOf(entity.optional())));
    boolean onlyRate = largest instanceof Amount.Rate && !(whole instanceof Amount.Rate);
    return whole == null || partial || onlyRate ? largest.times(skew.get().total()) : whole;
  }

  /** A table's keys, the largest of which has {@code firstShare} of its rows; 0 if not known. */
  private record Keys(Layout layout, @Nullable Skew skew, double firstShare, boolean piledUp) {}

  /** Shares a table's load among its keys by their size, the largest taking at least its peak. */
  private void spread(Spread spread, Keys keys, double total, double peak) {
    Skew skew = keys.skew;
    double first = total * keys.firstShare;
    if (keys.piledUp) {
      spread.addKey(total + Math.max(0, peak - first), 1);
      return;
    }
    spread.addKey(Math.max(first, peak), partitions(keys, 1));
    double rest = total - first;
    for (int rank = 2; skew != null && rank <= Math.min(RANKS, skew.keys()); rank++) {
      double load = Math.min(rest, first * skew.share(rank));
      spread.addKey(load, partitions(keys, skew.share(rank)));
      rest -= load;
    }
    spread.addEven(rest);
  }

  /** In key order a key's salts are neighbours, and so spread nothing. */
  private int partitions(Keys keys, double share) {
    return hashed ? keys.layout.salt().map(salt -> salt.countFor(share)).orElse(1) : 1;
  }
}
