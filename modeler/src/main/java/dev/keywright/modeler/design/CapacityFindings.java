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
import dev.keywright.modeler.workload.Query;
import dev.keywright.modeler.workload.Workload;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Judges a table's predicted size and heat against the workload's limits. */
public final class CapacityFindings {
  /** Below this a split partition is more overhead than data. */
  private static final int TINY_BYTES = 10_000;

  /** A peak may well last this long. */
  private static final Duration LONG_PEAK = Duration.ofHours(1);

  private final Workload workload;
  private final Limits limits;
  private final Layout layout;
  private final List<Query> readers;
  private final Prediction prediction;
  private final Entity entity;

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

    volume = Volumes.of(workload, layout);
  }

  /** The findings for any table of an entity, designed or not, that these queries read. */
  public static List<Finding> of(
      Workload workload, Layout layout, List<Query> readers, Prediction prediction) {
    var judge = new CapacityFindings(workload, layout, readers, prediction);
    judge.findings.addAll(VolumeFindings.of(workload, layout, prediction));
    judge.size();
    judge.longPeak();
    judge.heat();
    judge.spread();
    return List.copyOf(judge.findings);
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
          layout.naturalKey().isEmpty() && layout.bucket().isPresent()
              ? "time-only-key"
              : "low-cardinality-key",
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
        .map(best ->
            "To fit the limits, %s.%s%s"
                .formatted(
                    best.advice(),
                    best.bytes() == 0
                        ? ""
                        : " The largest partition is then " + ByteSizes.format(best.bytes()) + ".",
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
