package dev.keywright.modeler.design;

import dev.keywright.core.finding.Finding;
import dev.keywright.core.finding.Severity;
import dev.keywright.modeler.layout.Layout;
import dev.keywright.modeler.predict.HottestKey;
import dev.keywright.modeler.predict.KeyVolume;
import dev.keywright.modeler.predict.Prediction;
import dev.keywright.modeler.predict.Volumes;
import dev.keywright.modeler.workload.Field;
import dev.keywright.modeler.workload.Workload;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * The figures that a workload lacks for one table, so that an unknown is never taken for a pass.
 */
final class VolumeFindings {
  /** A key with this many rows can get them in a burst that matters. */
  private static final int BURSTY_ROWS = 10_000;

  private final Workload workload;
  private final Layout layout;
  private final Prediction prediction;
  private final List<Finding> findings = new ArrayList<>();

  private VolumeFindings(Workload workload, Layout layout, Prediction prediction) {
    this.workload = workload;
    this.layout = layout;
    this.prediction = prediction;
  }

  static List<Finding> of(Workload workload, Layout layout, Prediction prediction) {
    var judge = new VolumeFindings(workload, layout, prediction);
    judge.unknownVolume();
    judge.uncountedChanges();
    return judge.findings;
  }

  private void unknownVolume() {
    List<Field> key = layout.naturalKey();
    KeyVolume volume = Volumes.of(workload, layout);
    String per = key.stream().map(Field::label).collect(Collectors.joining(", ", "[", "]"));
    String state =
        key.stream().anyMatch(field -> field.join() != null)
            ? "State the volume of %s per its join columns, and that of the joined entity per the columns looked up."
                .formatted(layout.entity())
            : "State `{per: %s, keys: …, typical: …, largest: …, peak: …}` under entities.%s.volume."
                .formatted(per, layout.entity());
    boolean split = layout.bucket().isPresent() || layout.salt().isPresent();
    if (volume.largest() == null) {
      add(
          Severity.WARNING,
          "Size is not judged: it needs `largest`, the most rows of %s per %s, as a rate or a count."
              .formatted(layout.entity(), per),
          state);
    } else if (volume.basis() == KeyVolume.Basis.UPPER_BOUND) {
      add(
          split ? Severity.WARNING : Severity.INFO,
          "`largest` per %s is not stated, so the figures are an upper bound from a coarser volume%s."
              .formatted(per, split ? ", and the split may be needless" : ""),
          state);
    } else if (volume.basis() == KeyVolume.Basis.DERIVED && key.isEmpty()) {
      add(
          Severity.INFO,
          "`largest` per [] is not stated, so it is estimated by summing a power law over the keys.",
          state);
    } else if (prediction.writesPerSecond() == null
        && volume.largest().rowsIn(Duration.ZERO) >= BURSTY_ROWS) {
      add(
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
    if (!names.isEmpty() && atWorst > workload.limits().writesPerPartition()) {
      add(
          Severity.INFO,
          "The hottest partition's writes leave out %s: a `rate` does not say how many calls fall on one key."
              .formatted(String.join(", ", names)),
          "Add `peak`, the most calls on one key, beside that `rate`.");
    }
  }

  private void add(Severity severity, String message, String fix) {
    findings.add(Finding.of("unknown-volume", severity, layout.table().name(), message, fix));
  }
}
