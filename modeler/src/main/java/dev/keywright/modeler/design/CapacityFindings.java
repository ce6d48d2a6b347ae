package dev.keywright.modeler.design;

import dev.keywright.core.finding.Finding;
import dev.keywright.core.finding.Limits;
import dev.keywright.core.finding.Severity;
import dev.keywright.core.unit.ByteSizes;
import dev.keywright.core.unit.Counts;
import dev.keywright.core.unit.Durations;
import dev.keywright.modeler.layout.Layout;
import dev.keywright.modeler.predict.HottestKey;
import dev.keywright.modeler.predict.KeyVolume;
import dev.keywright.modeler.predict.NodeLoads;
import dev.keywright.modeler.predict.Prediction;
import dev.keywright.modeler.predict.Predictor;
import dev.keywright.modeler.predict.Volumes;
import dev.keywright.modeler.split.Demand;
import dev.keywright.modeler.split.SplitRule;
import dev.keywright.modeler.workload.Amount;
import dev.keywright.modeler.workload.ClusterShape;
import dev.keywright.modeler.workload.Entity;
import dev.keywright.modeler.workload.Field;
import dev.keywright.modeler.workload.Query;
import dev.keywright.modeler.workload.Workload;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/** Judges a table's predicted size and heat against the workload's limits. */
public final class CapacityFindings {
  /** Below this a split partition is more overhead than data. */
  private static final int TINY_BYTES = 10_000;

  /** A key with this many rows can get them in a burst that matters. */
  private static final int BURSTY_ROWS = 10_000;

  /** A peak may well last this long. */
  private static final Duration LONG_PEAK = Duration.ofHours(1);

  private final Workload workload;
  private final Limits limits;
  private final Layout layout;
  private final List<Query> readers;
  private final Prediction prediction;
  private final Entity entity;
  private final List<Field> key;
  private final KeyVolume volume;
  private final List<Finding> findings = new ArrayList<>();

  private CapacityFindings(
      Workload workload, Layout layout, List<Query> readers, Prediction prediction) {
    this.workload = workload;
    this.layout = layout;
    this.readers = readers;
    this.prediction = prediction;
    limits = workload.limits();
    entity = workload.entity(layout.entity());
    key = layout.naturalKey();
    volume = Volumes.of(workload, entity, key);
  }

  /** The findings for any table of an entity, designed or not, that these queries read. */
  public static List<Finding> of(
      Workload workload, Layout layout, List<Query> readers, Prediction prediction) {
    var judge = new CapacityFindings(workload, layout, readers, prediction);
    judge.unknownVolume();
    judge.uncountedChanges();
    judge.size();
    judge.longPeak();
    judge.heat();
    judge.spread();
    return List.copyOf(judge.findings);
  }

  private void unknownVolume() {
    String per = key.stream().map(Field::label).collect(Collectors.joining(", ", "[", "]"));
    String state =
        key.stream().anyMatch(field -> field.join() != null)
            ? "State the volume of %s per its join columns, and that of the joined entity per the columns looked up."
                .formatted(entity.name())
            : "Under entities.%s.volume state `{per: %s, keys: …, typical: …, largest: …, peak: …}`."
                .formatted(entity.name(), per);
    boolean split = layout.bucket().isPresent() || layout.salt().isPresent();
    if (volume.largest() == null) {
      add(
          "unknown-volume",
          Severity.WARNING,
          "Size is not judged: it needs `largest`, the most rows of %s per %s, as a rate or a count."
              .formatted(entity.name(), per),
          state);
    } else if (volume.basis() == KeyVolume.Basis.UPPER_BOUND) {
      add(
          "unknown-volume",
          split ? Severity.WARNING : Severity.INFO,
          "`largest` per %s is not stated, so the figures are an upper bound from a coarser volume%s."
              .formatted(per, split ? ", and the split may be needless" : ""),
          state);
    } else if (volume.basis() == KeyVolume.Basis.DERIVED && key.isEmpty()) {
      add(
          "unknown-volume",
          Severity.INFO,
          "`largest` per [] is not stated, so it is estimated by summing a power law over the keys.",
          state);
    } else if (prediction.writesPerSecond() == null
        && volume.largest().rowsIn(Duration.ZERO) >= BURSTY_ROWS) {
      add(
          "unknown-volume",
          Severity.INFO,
          "Heat is not judged: it needs `peak`, the fastest that one key per %s gains rows."
              .formatted(per),
          "Add `peak`, such as `peak: 50/s`, to that volume.");
    }
  }

  /** Those that could take the key over the limit, if all of their calls fell on it. */
  private void uncountedChanges() {
    var hottest = new HottestKey(workload, layout);
    List<String> names =
        hottest.uncountedChanges().stream().map(query -> "`" + query.name() + "`").toList();
    double atWorst =
        Objects.requireNonNullElse(prediction.writesPerSecond(), 0.0)
            + hottest.uncountedWrites() / layout.salts();
    if (!names.isEmpty() && atWorst > limits.writesPerPartition()) {
      add(
          "unknown-volume",
          Severity.INFO,
          "The hottest partition's writes leave out %s: a `rate` does not say how many calls fall on one key."
              .formatted(String.join(", ", names)),
          "Add `peak`, the most calls on one key, beside that `rate`.");
    }
  }

  private void size() {
    Prediction.Size largest = prediction.largest();
    if (largest == null) {
      return;
    }
    boolean over = largest.bytes() > limits.partitionBytes();
    String limit = ByteSizes.format(limits.partitionBytes());
    String crossing =
        prediction.untilFull() == null ? "" : " after " + Durations.format(prediction.untilFull());
    if (over) {
      add(
          "oversized-partition",
          Severity.ERROR,
          "The largest partition reaches %s (%s)%s; it passes the limit of %s%s."
              .formatted(
                  ByteSizes.format(largest.bytes()),
                  Counts.of(Math.rint(largest.rows()), "row"),
                  prediction.window() == null ? "" : " in " + Durations.format(prediction.window()),
                  limit,
                  crossing),
          layout.table().clustering().isEmpty()
              ? "No key can split one row: cut the value into chunks with a `sequence`, or keep it in an object store."
              : betterSplit());
    }
    boolean remote =
        prediction.untilFull() != null && prediction.untilFull().compareTo(SplitRule.FOR_EVER) > 0;
    if (!prediction.bounded() && !remote) {
      boolean salted = layout.salt().isPresent();
      add(
          "unbounded-partition",
          over || salted ? Severity.WARNING : Severity.INFO,
          "Partitions grow for ever; the largest passes %s%s.".formatted(limit, crossing),
          over || needsClock()
              ? betterSplit()
              : "Nothing, if that is far enough off; else set a `retention` or pin a `bucket`.");
    }
    if (layout.bucket().isPresent()
        && largest.bytes() < TINY_BYTES
        && largest.bytes() < limits.partitionBytes() / 100.0) {
      add(
          "over-split",
          Severity.WARNING,
          "Even the largest partition is only %s, so reads gather many tiny buckets."
              .formatted(ByteSizes.format(largest.bytes())),
          betterSplit());
    }
  }

  private void longPeak() {
    Duration longest = prediction.longestPeak();
    if (longest == null
        || longest.compareTo(LONG_PEAK) >= 0
        || !(volume.largest() instanceof Amount.Rate sustained)) {
      return;
    }
    double peak = Objects.requireNonNull(volume.writesPerSecond());
    Demand atPeak =
        new Predictor(workload)
            .demand(layout, readers)
            .orElseThrow()
            .times(peak / sustained.perSecond());
    add(
        "long-peak",
        Severity.INFO,
        "Partitions are sized by the sustained rate. If the peak of %s lasts %s, the largest passes %s."
            .formatted(
                Counts.perSecond(peak),
                Durations.format(longest),
                ByteSizes.format(limits.partitionBytes())),
        "Nothing, if peaks are shorter. To hold one of any length, %s."
            .formatted(SplitRule.choose(atPeak, limits).chosen().advice()));
  }

  private void heat() {
    Double writes = prediction.writesPerSecond();
    if (writes != null && writes > limits.writesPerPartition()) {
      boolean oneRow = layout.table().clustering().isEmpty() && !layout.table().hasCounters();
      add(
          "hot-partition",
          Severity.ERROR,
          "The hottest partition takes %s writes, over the limit of %s.%s"
              .formatted(
                  Counts.perSecond(writes),
                  Counts.perSecond(limits.writesPerPartition()),
                  new HottestKey(workload, layout).caveat()),
          oneRow
              ? "No key can spread one row: buffer its updates and write only the latest."
              : betterSplit());
    }
    Double reads = prediction.readsPerSecond();
    if (reads != null && reads > limits.readsPerPartition()) {
      add(
          "hot-partition",
          Severity.WARNING,
          "The hottest partition takes %s reads, over the limit of %s. Salt does not lower that: a read of the whole key asks every salt."
              .formatted(Counts.perSecond(reads), Counts.perSecond(limits.readsPerPartition())),
          "Cache the answer for a second: each application instance then reads the key once a second.");
    }
  }

  private void spread() {
    ClusterShape cluster = workload.cluster();
    int salts = layout.salts();
    Double writes = prediction.writesPerSecond();
    boolean busy = writes != null && writes * 10 > limits.writesPerPartition();
    if (!cluster.partitioner().hashed() && NodeLoads.piledUp(entity, layout)) {
      add(
          "hot-range",
          Severity.WARNING,
          "On an ordered ring this key starts with the time or a constant, so every new row goes to the same %s, salted or not."
              .formatted(Counts.of(cluster.replication(), "node")),
          "Use the Murmur3 partitioner, or lead the key with a column that does not follow time.");
    } else if (busy
        && volume.keys() != null
        && volume.keys() * salts * cluster.replication() < cluster.nodes()) {
      add(
          key.isEmpty() && layout.bucket().isPresent() ? "time-only-key" : "low-cardinality-key",
          Severity.WARNING,
          "Writes go to only %s at a time, so at most %s of %d take them."
              .formatted(
                  Counts.of(volume.keys() * salts, "partition"),
                  Counts.of(volume.keys() * salts * cluster.replication(), "node"),
                  cluster.nodes()),
          "Pin `salt: %d` to spread them, at that many requests for each read."
              .formatted((int) Math.ceil(cluster.nodes() / volume.keys() / cluster.replication())));
    }
  }

  private boolean needsClock() {
    return !prediction.bounded() && entity.time() == null && entity.sequence() == null;
  }

  private String betterSplit() {
    if (needsClock()
        && Objects.requireNonNullElse(prediction.writesPerSecond(), 0.0)
            <= limits.writesPerPartition()) {
      return "Name the column of %s to bucket by as its `time` or `sequence`, or give it a `retention`."
          .formatted(entity.name());
    }
    return new Predictor(workload)
        .demand(layout, readers)
        .map(demand -> SplitRule.choose(demand, limits).chosen())
        .map(
            best ->
                "To fit the limits, %s.%s%s"
                    .formatted(
                        best.advice(),
                        best.bytes() == 0
                            ? ""
                            : " The largest partition is then "
                                + ByteSizes.format(best.bytes())
                                + ".",
                        best.salt() == 1 || best.writesPerSecond() == 0
                            ? ""
                            : " The hottest takes "
                                + Counts.perSecond(best.writesPerSecond())
                                + " writes."))
        .orElse("State the key's volume, so that a split can be sized.");
  }

  private void add(String rule, Severity severity, String message, String fix) {
    findings.add(Finding.of(rule, severity, layout.table().name(), message, fix));
  }
}
