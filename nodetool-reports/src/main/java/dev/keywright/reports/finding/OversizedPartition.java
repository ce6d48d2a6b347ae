package dev.keywright.reports.finding;

import dev.keywright.core.finding.Finding;
import dev.keywright.core.finding.Severity;
import dev.keywright.core.measurement.Bounds;
import dev.keywright.core.measurement.Certainty;
import dev.keywright.core.measurement.Sizes;
import dev.keywright.core.measurement.Source;
import dev.keywright.core.measurement.TableMeasurement;
import dev.keywright.core.unit.ByteSizes;
import dev.keywright.core.unit.Counts;
import dev.keywright.core.unit.Durations;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A partition is larger than the limit: an error where it surely is, a warning where the limit lies
 * inside the measured interval. A table gets one finding, about its largest key.
 */
final class OversizedPartition implements Rule {
  private static final String RULE = "oversized-partition";

  /** An estimate this close to the limit could lie on either side of it. */
  private static final double ESTIMATE_MARGIN = 1.1;

  /** ScyllaDB's threshold for a large partition, used where only rows were counted. */
  private static final long MANY_ROWS = 100_000;

  @Override
  public void judge(TableMeasurement table, Inquiry inquiry) {
    Sizes sizes = table.sizes();
    if (sizes == null) {
      inquiry.cannotJudge(
          "Partition sizes in %s: they were not measured. `keywright measure` or `nodetool tablestats` gives them.",
          table);
      return;
    }
    if (sizes.coverage().partial() || sizes.coverage().share() < 1) {
      inquiry.cannotJudge(
          "Partition sizes in part of %s: a larger partition may lie on a node or in a range that was not measured.",
          table);
    }
    Bounds bounds = sizes.largestPartition();
    if (bounds == null) {
      judgeWithoutBytes(table, sizes, inquiry);
    } else if (mayBeOver(bounds, inquiry)) {
      inquiry.foundWorst(offenders(table, sizes, bounds, inquiry));
    } else if (bounds.atMost() == null) {
      inquiry.cannotJudge(
          "Partition sizes in %s: only a lower bound is known. `keywright measure` gives the sizes.",
          table);
    }
  }

  private static boolean mayBeOver(Bounds bounds, Inquiry inquiry) {
    return Objects.requireNonNullElse(bounds.atMost(), bounds.atLeast())
        > inquiry.limits().partitionBytes();
  }

  private static List<Finding> offenders(
      TableMeasurement table, Sizes sizes, Bounds largest, Inquiry inquiry) {
    List<Finding> findings = new ArrayList<>();
    for (Sizes.Partition partition : sizes.largest()) {
      Long bytes = partition.bytes();
      if (bytes != null && bytes > inquiry.limits().partitionBytes()) {
        if (findings.isEmpty() && bytes < largest.atLeast()) {
          // The largest is known only from a histogram: this key is an offender, but maybe not the
          // worst.
          break;
        }
        findings.add(
            finding(
                table,
                sizes,
                findings.isEmpty() ? largest : Bounds.exactly(bytes),
                partition,
                inquiry));
      }
    }
    return findings.isEmpty() ? List.of(finding(table, sizes, largest, null, inquiry)) : findings;
  }

  private static Finding finding(
      TableMeasurement table,
      Sizes sizes,
      Bounds bounds,
      Sizes.@Nullable Partition partition,
      Inquiry inquiry) {
    long limit = inquiry.limits().partitionBytes();
    boolean estimate =
        sizes.byteCertainty() == Certainty.ESTIMATE
            && Objects.equals(bounds.atMost(), bounds.atLeast());
    boolean sure = bounds.atLeast() > (estimate ? ESTIMATE_MARGIN * limit : limit);
    String message =
        "A partition holds %s%s and %s over the limit of %s."
            .formatted(
                estimate ? "about " : "",
                Phrases.size(bounds),
                sure ? "is" : "may be",
                ByteSizes.format(limit));
    List<String> evidence = new ArrayList<>();
    evidence.add(Spread.of(table, sizes, limit).sentence());
    if (partition != null) {
      if (partition.rows() != null) {
        evidence.add(
            "It has "
                + Counts.of(partition.rows(), "row")
                + (partition.span() == null
                    ? "."
                    : ", written over " + Durations.format(partition.span()) + "."));
      }
      inquiry
          .topology()
          .place(table, partition.token())
          .ifPresent(place -> evidence.add(place.sentence()));
    } else {
      List<String> nodes =
          sizes.nodes().stream()
              .filter(node ->
                  node.largestPartition() != null && mayBeOver(node.largestPartition(), inquiry))
              .map(Sizes.OfNode::node)
              .toList();
      evidence.add(
          "Its key is unknown; `keywright measure` or `sstablepartitions` names it."
              + (nodes.isEmpty() ? "" : " Look on " + Phrases.list(nodes, 5) + "."));
      if (sizes.largest().stream()
          .anyMatch(named -> named.bytes() != null && named.bytes() > limit)) {
        evidence.add(
            "It may be one of the table's listed partitions, which were over the limit but smaller when seen.");
      }
    }
    long bytes = Objects.requireNonNullElse(bounds.atMost(), bounds.atLeast());
    return Finding.of(
            RULE,
            sure ? Severity.ERROR : Severity.WARNING,
            table.name(),
            message,
            Fixes.split(table, partition, bytes, inquiry.limits()))
        .withKey(partition == null ? null : partition.key())
        .withEvidence(evidence);
  }

  private static void judgeWithoutBytes(TableMeasurement table, Sizes sizes, Inquiry inquiry) {
    if (sizes.rows() == null) {
      boolean empty =
          Objects.equals(sizes.partitions(), 0L)
              && sizes.source() != Source.NODETOOL
              && sizes.source() != Source.SSTABLES;
      if (!empty) {
        inquiry.cannotJudge(
            "Partition sizes in %s: no SSTables were found. If there is data, run `nodetool flush` and look again.",
            table);
      }
    } else if (sizes.rows() > 0) {
      inquiry.cannotJudge(
          "Partition sizes in %s: only rows were counted. Measure without `--rows-only` for bytes.",
          table);
    }
    List<Finding> wide = new ArrayList<>();
    for (Sizes.Partition partition : sizes.largest()) {
      Long rows = partition.rows();
      if (rows != null && rows > MANY_ROWS) {
        long limit = inquiry.limits().partitionBytes();
        wide.add(
            Finding.of(
                    RULE,
                    Severity.WARNING,
                    table.name(),
                    "A partition has %s and may be over the limit of %s."
                        .formatted(Counts.of(rows, "row"), ByteSizes.format(limit)),
                    "Measure its bytes. " + Fixes.rekey(table.name()))
                .withKey(partition.key())
                .withEvidence(
                    List.of(
                        "It is over the limit if its rows average %s. Without bytes, the threshold is %s."
                            .formatted(
                                ByteSizes.format((double) limit / rows),
                                Counts.of(MANY_ROWS, "row")))));
      }
    }
    inquiry.foundWorst(wide);
  }
}
