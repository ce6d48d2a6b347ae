package dev.keywright.modeler.design;

import dev.keywright.core.finding.Limits;
import dev.keywright.core.schema.Column;
import dev.keywright.core.unit.Durations;
import dev.keywright.modeler.bucket.Bucket;
import dev.keywright.modeler.bucket.Width;
import dev.keywright.modeler.layout.Layout;
import dev.keywright.modeler.predict.HottestKey;
import dev.keywright.modeler.predict.KeyVolume;
import dev.keywright.modeler.predict.Predictor;
import dev.keywright.modeler.predict.Volumes;
import dev.keywright.modeler.split.Candidate;
import dev.keywright.modeler.split.Demand;
import dev.keywright.modeler.split.Reach;
import dev.keywright.modeler.split.Split;
import dev.keywright.modeler.split.SplitRule;
import dev.keywright.modeler.workload.Amount;
import dev.keywright.modeler.workload.Entity;
import dev.keywright.modeler.workload.Field;
import dev.keywright.modeler.workload.Pins;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Applies {@link SplitRule} and the user's pins to a draft. */
final class Splitter {
  private final Usage usage;
  private final Predictor predictor;
  private final Layouts layouts;
  private final Limits limits;

  /**
   * How a draft's keys are cut.
   *
   * @param hotKeysOnly whether the typical key goes without salt
   * @param weighed null where no candidates were weighed
   */
  record Cut(@Nullable Bucket bucket, int salt, boolean hotKeysOnly, @Nullable Split weighed) {
    static final Cut NONE = new Cut(null, 1, false, null);
  }

  Splitter(Usage usage, Layouts layouts) {
    this.usage = usage;
    this.layouts = layouts;
    predictor = new Predictor(usage.workload());
    limits = usage.workload().limits();
  }

  /** Whether a draft would get a bucket if it held whole rows. */
  boolean buckets(Draft draft) {
    return cut(whole(draft)).bucket() != null;
  }

  /** Whether a draft needs no split even with whole rows, or nothing is known of any volume. */
  boolean roomy(Draft draft) {
    Cut cut = cut(whole(draft));
    boolean known = Volumes.of(usage.workload(), draft.entity, draft.partition).largest() != null;
    return cut.bucket() == null && cut.salt() == 1 && (known || draft.entity.volumes().isEmpty());
  }

  Cut cut(Draft draft) {
    if (draft.clustering.isEmpty() && !draft.counters) {
      return Cut.NONE;
    }
    Layout plain = layouts.unnamed(draft, Cut.NONE);
    KeyVolume volume = predictor.volume(plain);
    Integer salt = draft.pins().salt();
    Pins.BucketPin pin = draft.counters ? null : draft.pins().bucket();
    Width pinned = pin instanceof Pins.TimeBucket time ? time.width() : null;
    Optional<Demand> known = predictor.demand(plain, draft.readers());
    boolean everyKey = salt != null && !draft.pins().hotKeysOnly();
    Demand demand =
        known.map(next -> everyKey ? next.saltingEveryKey() : next).orElse(Demand.bounded(0, 0));
    Bucket.BySequence sequence = draft.counters ? null : sequence(draft, plain, demand);
    Split split;
    if (pin != null || sequence != null) {
      split = SplitRule.withWidth(demand, limits, pinned, salt);
    } else {
      split =
          salt == null
              ? SplitRule.choose(demand, limits)
              : SplitRule.withSalt(demand, limits, salt);
    }
    Entity.RowTime time = draft.entity.time();
    boolean endless =
        volume.largest() instanceof Amount.Rate
            && draft.entity.retention() == null
            && !draft.counters;
    if (endless
        && time == null
        && salt == null
        && sequence == null
        && split.chosen().salt() > limits.fanOut()) {
      // So much salt would ruin every read and only put off the limit: leave it to the finding.
      split = SplitRule.withWidth(demand, limits, null, null);
      split =
          new Split(
              split.chosen(),
              "No salt within the fan-out limit can hold the key.",
              split.rejected());
    }
    Candidate chosen = split.chosen();
    Bucket bucket =
        chosen.width() == null || time == null
            ? sequence
            : new Bucket.ByTime(draft.entity.column(time.column()), time.format(), chosen.width());
    boolean hotKeysOnly =
        salt == null
            ? volume
                .typicalShare()
                .filter(share -> !Reach.needsSalt(share, chosen.salt()))
                .isPresent()
            : draft.pins().hotKeysOnly();
    boolean directory = hotKeysOnly && chosen.salt() > 1 && !draft.partition.isEmpty();
    String reason = split.reason();
    if (demand.writesPerSecond() > limits.writesPerPartition()) {
      reason += new HottestKey(usage.workload(), plain).caveat();
    }
    if (endless) {
      Duration years = time == null ? SplitRule.HORIZON : SplitRule.FOR_EVER;
      reason +=
          " Rows are kept for ever, so a key with no bucket is sized after "
              + Durations.format(years)
              + ".";
    }
    split = new Split(chosen, reason, split.rejected());
    return new Cut(
        bucket, chosen.salt(), directory, known.isPresent() && sequence == null ? split : null);
  }

  /** Runs of a round length, 1, 2 or 5 times a power of ten, that fit the size target. */
  private Bucket.@Nullable BySequence sequence(Draft draft, Layout plain, Demand demand) {
    String name = draft.entity.sequence();
    Pins.BucketPin pin = draft.pins().bucket();
    if (name == null || draft.partition.contains(Field.own(name))) {
      return null;
    } else if (pin instanceof Pins.SequenceBucket pinned) {
      return new Bucket.BySequence(draft.entity.column(name), pinned.length());
    } else if (pin != null || demand.wholeBytes() <= SplitRule.targetBytes(limits)) {
      return null;
    }
    double rows = Math.max(1, SplitRule.targetBytes(limits) / predictor.rowBytes(plain));
    double power = Math.pow(10, Math.floor(Math.log10(rows)));
    double length = power * (rows >= 5 * power ? 5 : rows >= 2 * power ? 2 : 1);
    return new Bucket.BySequence(draft.entity.column(name), (long) length);
  }

  /** The draft as if it held every column, and was closed with the id. */
  private static Draft whole(Draft draft) {
    var whole = new Draft(draft.entity, draft.partition, false);
    draft.needs.forEach(whole::add);
    whole.stored.addAll(Field.own(Column.names(draft.entity.columns())));
    whole.clustering.addAll(draft.clustering);
    Field.own(draft.entity.id()).stream()
        .filter(field -> !draft.key().contains(field))
        .forEach(field -> whole.clustering.add(new Draft.Slot(field, null, "")));
    return whole;
  }
}
