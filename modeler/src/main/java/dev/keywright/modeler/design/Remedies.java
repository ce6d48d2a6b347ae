package dev.keywright.modeler.design;

import dev.keywright.core.finding.Limits;
import dev.keywright.core.unit.Counts;
import dev.keywright.core.unit.Durations;
import dev.keywright.modeler.layout.Layout;
import dev.keywright.modeler.layout.Origin;
import dev.keywright.modeler.predict.KeyVolume;
import dev.keywright.modeler.predict.Prediction;
import dev.keywright.modeler.predict.Predictor;
import dev.keywright.modeler.predict.Skew;
import dev.keywright.modeler.predict.Volumes;
import dev.keywright.modeler.split.SplitRule;
import dev.keywright.modeler.workload.Amount;
import dev.keywright.modeler.workload.ClusterShape;
import dev.keywright.modeler.workload.Entity;
import dev.keywright.modeler.workload.Field;
import dev.keywright.modeler.workload.Volume;
import dev.keywright.modeler.workload.Workload;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/** The ways to relieve a hot or huge key, each with what it gains and costs. */
public final class Remedies {
  private static final double BUFFER_SECONDS = 0.1;
  private static final double CACHE_SECONDS = 1;

  /** The share of a table from which moving one key away relieves the rest. */
  private static final double WORTH_ISOLATING = 0.01;

  /** The size from which Cassandra, by default, warns of a batch. */
  private static final int BATCH_BYTES = 5 << 10;

  private final Workload workload;
  private final Layout layout;
  private final Prediction prediction;
  private final Entity entity;
  private final int salts;
  private final List<Remedy> remedies = new ArrayList<>();

  private Remedies(Workload workload, Layout layout, Prediction prediction) {
    this.workload = workload;
    this.layout = layout;
    this.prediction = prediction;
    entity = workload.entity(layout.entity());
    salts = layout.salts();
  }

  /** The remedies for a table; none if its largest key is within every limit without salt. */
  public static List<Remedy> of(Workload workload, Layout layout, Prediction prediction) {
    var all = new Remedies(workload, layout, prediction);
    Limits limits = workload.limits();
    double writes = Objects.requireNonNullElse(prediction.writesPerSecond(), 0.0) * all.salts;
    double bytes = prediction.largest() == null ? 0 : prediction.largest().bytes() * all.salts;
    double reads = Objects.requireNonNullElse(prediction.readsPerSecond(), 0.0);
    boolean hot = writes > limits.writesPerPartition();
    if (hot || (all.salts > 1 && bytes > SplitRule.targetBytes(limits))) {
      all.salt(writes);
      if (hot) {
        all.buffer(writes);
      }
      all.naturalColumn();
      all.isolate();
    }
    if (reads > limits.readsPerPartition()) {
      all.hotReads(reads);
    }
    return List.copyOf(all.remedies);
  }

  private void salt(double writes) {
    if (layout.table().clustering().isEmpty() && !layout.table().hasCounters()) {
      return;
    }
    int count = Math.max(salts, SplitRule.saltForHeat(writes, workload.limits()));
    ClusterShape cluster = workload.cluster();
    // Salts fall on replica sets at random, so some share a node.
    double held = (double) cluster.replication() / cluster.nodes();
    double nodes = cluster.nodes() * (1 - Math.pow(1 - held, count));
    String relief =
        cluster.nodes() == cluster.replication()
            ? "no node is relieved, as every node holds every partition"
            : "about %s share the key instead of %d, and no node is relieved by more than %s times"
                .formatted(
                    Counts.of((double) Math.round(nodes), "node"),
                    cluster.replication(),
                    Counts.format(Math.min(count, 1 / held)));
    String gain =
        (writes > 0 ? Counts.perSecond(writes / count) : "1/" + count + " of the rows")
            + " on each of %d partitions; %s".formatted(count, relief);
    boolean directory = layout.salt().map(Origin.Salted::directory).isPresent();
    String applied = salts == count ? " (applied)" : "";
    add(
        "Salt every key" + (directory ? "" : applied),
        gain,
        "every key's full read takes %d requests, however small the key".formatted(count));
    if (!layout.naturalKey().isEmpty()) {
      add(
          "Salt only the hot keys" + (directory ? applied : ""),
          "the same for the hot keys; other keys still take 1 request",
          "a cached directory look-up, and a key must be listed before its first row");
    }
  }

  private void buffer(double writes) {
    String delay = Durations.format(Duration.ofMillis((long) (BUFFER_SECONDS * 1000)));
    String risk =
        "writes show up to %s late, and a crash loses up to %s not yet sent"
            .formatted(delay, Counts.format(Math.ceil(writes * BUFFER_SECONDS)));
    if (layout.table().clustering().isEmpty()) {
      add(
          "Buffer and combine",
          "%s becomes %s from each application instance"
              .formatted(Counts.perSecond(writes), Counts.perSecond(1 / BUFFER_SECONDS)),
          risk);
      return;
    }
    double rows =
        Math.floor(Math.min(BATCH_BYTES / prediction.rowBytes(), writes * BUFFER_SECONDS / salts));
    if (rows >= 2) {
      add(
          "Buffer and batch",
          "%s requests instead of %s, in one-partition batches of %s; the bytes stay the same"
              .formatted(
                  Counts.perSecond(writes / rows),
                  Counts.perSecond(writes),
                  Counts.of(rows, "row")),
          risk);
    }
  }

  /** A stated volume over more columns shows what splitting by those columns would give. */
  private void naturalColumn() {
    List<String> key = layout.naturalKey().stream().map(Field::label).toList();
    Amount whole = Volumes.of(workload, layout).largest();
    for (Volume finer : entity.volumes()) {
      if (whole != null
          && finer.largest() != null
          && finer.per().size() > key.size()
          && finer.per().containsAll(key)) {
        Duration kept = Predictor.lifetime(entity);
        double times = whole.rowsIn(kept) / finer.largest().rowsIn(kept);
        if (times > 1) {
          String added =
              finer.per().stream()
                  .filter(column -> !key.contains(column))
                  .collect(Collectors.joining(", "));
          add(
              "Split by " + added,
              "the largest key is %s times smaller".formatted(Counts.format(times)),
              "a read must name %s, or make at least %s for the largest key"
                  .formatted(added, Counts.of(Math.ceil(times), "request")));
        }
      }
    }
  }

  private void isolate() {
    KeyVolume volume = Volumes.of(workload, layout);
    Optional<Skew> skew =
        volume.skew().filter(next -> next.exponent() > 0 && 1 / next.total() >= WORTH_ISOLATING);
    if (skew.isPresent()) {
      double total = skew.get().total();
      add(
          "Isolate the largest key",
          "%s of the table moves to a cluster of its own: the key is %s times the mean and %s times the median"
              .formatted(
                  Counts.percent(1 / total),
                  Counts.format(skew.get().keys() / total),
                  Counts.format(1 / volume.typicalShare().orElseThrow())),
          "%s more and routing by key; the key still needs its split there"
              .formatted(Counts.of(workload.cluster().replication(), "node")));
    }
  }

  private void hotReads(double reads) {
    int copies = (int) Math.ceil(reads / workload.limits().readsPerPartition());
    String stale =
        "answers up to " + Durations.format(Duration.ofSeconds((long) CACHE_SECONDS)) + " old";
    add(
        "Cache briefly",
        "%s reads become %s from each application instance"
            .formatted(Counts.perSecond(reads), Counts.perSecond(1 / CACHE_SECONDS)),
        stale);
    add(
        "Copy under %d keys".formatted(copies),
        "%s reads on each copy, picked at random".formatted(Counts.perSecond(reads / copies)),
        "%d times the key's writes and bytes, and copies may differ for a moment"
            .formatted(copies));
    add(
        "Serve from a CDN",
        "%s reads from each edge location".formatted(Counts.perSecond(1 / CACHE_SECONDS)),
        stale + "; only for what is public and the same for everyone");
  }

  private void add(String name, String gain, String price) {
    remedies.add(new Remedy(name, gain, price));
  }
}
