package dev.keywright.modeler.rekey;

import dev.keywright.modeler.naming.Periods;
import dev.keywright.modeler.split.SplitRule;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;

/** How large the largest partition of a key will become. */
final class Growth {
  /*
   * A large partition is growing if its last row is recent: no further behind the table's latest
   * than a quarter of its own life. It is taken to go on at its mean rate, until its bucket ends or
   * its rows expire. A young partition's rate is spread over at least a tenth of the table's
   * history, as a burst says little about the years to come.
   *
   * Whether to migrate at all is judged no further ahead than ten times the history that was seen.
   * Once a table must move, its bucket is sized for the whole of the rule's horizon.
   */
  private static final int FORESIGHT = 10;

  private final Brief brief;
  private final Trial trial;
  private final double history;
  private final double latest;

  Growth(Brief brief, Trial trial, Instant now) {
    this.brief = brief;
    this.trial = trial;
    Census.Period all = trial.census().history();
    long present = now.toEpochMilli();
    latest = all == null ? 0 : all.first() < present ? Math.min(all.last(), present) : all.last();
    double earliest =
        trial.census().largest().stream()
            .map(Census.Partition::period)
            .filter(Objects::nonNull)
            .mapToDouble(Census.Period::first)
            .min()
            .orElse(latest);
    history = Math.max(0, latest - earliest);
  }

  /** The bytes that a tried key's largest partition reaches within the rule's horizon. */
  double eventually(NewKey key) {
    return after(key, SplitRule.HORIZON.toMillis());
  }

  /** The bytes that the present key's largest partition reaches as far ahead as can be seen. */
  double foreseeably() {
    return after(NewKey.current(brief.table()), foresight().toMillis());
  }

  /** How far ahead can be seen. */
  Duration foresight() {
    return Duration.ofMillis((long) Math.min(SplitRule.HORIZON.toMillis(), history * FORESIGHT));
  }

  /** When the present key's largest partition passes the limit, if it does within the horizon. */
  Optional<Duration> untilFull() {
    NewKey key = NewKey.current(brief.table());
    double room = brief.limits().partitionBytes() - trial.of(key).largestBytes();
    return room > 0 && eventually(key) > brief.limits().partitionBytes()
        ? Optional.of(Duration.ofMillis((long) (room / bytesPerMilli(key))))
        : Optional.empty();
  }

  private double after(NewKey key, double millis) {
    double gathering = Math.min(millis, gatheringMillis(key));
    return Math.max(trial.of(key).largestBytes(), bytesPerMilli(key) * gathering / key.salts());
  }

  /** For how long one partition gains rows; 0 behind an existing bucket of unknown width. */
  private double gatheringMillis(NewKey key) {
    double kept = brief.table().timeToLive().orElse(SplitRule.HORIZON).toMillis();
    if (key.bucket() != null) {
      return Math.min(kept, key.bucket().width().longest().toMillis());
    }
    return key.columns().stream().anyMatch(Candidates::isBucket)
        ? Math.min(kept, Periods.finest(key.columns()).map(w -> w.longest().toMillis()).orElse(0L))
        : kept;
  }

  /** The lives of merged partitions are not known, so they are taken to span the whole table. */
  private double bytesPerMilli(NewKey key) {
    Census.Period all = trial.census().history();
    long whole = trial.of(key.unsplit()).largestBytes();
    if (all == null || latest <= all.first()) {
      return 0;
    } else if (!key.onlySplits()) {
      return whole / (latest - all.first());
    }
    double fastest =
        trial.census().largest().stream().mapToDouble(this::bytesPerMilli).max().orElse(0);
    return fastest * whole / trial.of(NewKey.current(brief.table())).largestBytes();
  }

  private double bytesPerMilli(Census.Partition partition) {
    Census.Period life = partition.period();
    if (life == null || life.length() == 0 || latest - life.last() > life.length() / 4) {
      return 0;
    }
    boolean bucketed = brief.table().partitionKey().stream().anyMatch(Candidates::isBucket);
    return partition.bytes() / Math.max(life.length(), bucketed ? 0 : history / FORESIGHT);
  }
}
