package dev.keywright.reports.finding;

import dev.keywright.core.finding.Finding;
import dev.keywright.core.finding.Severity;
import dev.keywright.core.measurement.Source;
import dev.keywright.core.measurement.TableMeasurement;
import dev.keywright.core.measurement.Tombstones;
import dev.keywright.core.unit.Counts;
import dev.keywright.reports.evidence.Buckets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads wade through deleted data, or a partition is full of it. */
final class TooManyTombstones implements Rule {
  /** Cassandra's default tombstone_failure_threshold. */
  private static final long ABORTS = 100_000;

  @Override
  public void judge(TableMeasurement table, Inquiry inquiry) {
    Tombstones tombstones = table.tombstones();
    if (tombstones == null) {
      inquiry.cannotJudge(
          "Tombstones in %s: they were not counted. Once a table has been read, `nodetool tablestats` and the logs show them.",
          table);
      return;
    }
    long limit = inquiry.thresholds().tombstones();
    long perRead = Objects.requireNonNullElse(tombstones.mostPerRead(), 0L);
    List<Finding> findings = new ArrayList<>();
    for (Tombstones.Partition partition : tombstones.worst()) {
      if (partition.tombstones() > limit) {
        // Only the worst read is known, and a partition that holds less was not its cause.
        long read = findings.isEmpty() || partition.tombstones() >= perRead ? perRead : 0;
        findings.add(finding(table, tombstones, read, partition, limit));
      }
    }
    boolean warnedOnly =
        tombstones.mostPerRead() == null
            && tombstones.worst().isEmpty()
            && Objects.requireNonNullElse(tombstones.warnings(), 0L) > 0;
    if (findings.isEmpty() && (perRead > limit || warnedOnly)) {
      findings.add(finding(table, tombstones, perRead, null, limit));
    }
    inquiry.foundWorst(findings);
  }

  private static Finding finding(
      TableMeasurement table,
      Tombstones tombstones,
      long perRead,
      Tombstones.@Nullable Partition partition,
      long limit) {
    String threshold = "; the threshold is " + Counts.format(limit) + ".";
    List<String> evidence = new ArrayList<>();
    String message = "Cassandra warned of tombstones in reads.";
    if (perRead > limit) {
      message =
          "A read met %s%s%s"
              .formatted(
                  tombstones.source() == Source.LOG ? "" : "up to ",
                  Counts.of(perRead, "tombstone"),
                  threshold);
      evidence.add("By default Cassandra aborts a read at " + Counts.of(ABORTS, "tombstone") + ".");
      if (partition != null) {
        evidence.add(
            "The partition named holds at least "
                + Counts.of(partition.tombstones(), "tombstone")
                + ".");
      }
    } else if (partition != null) {
      message = "A partition holds " + Counts.of(partition.tombstones(), "tombstone") + threshold;
    }
    if (tombstones.warnings() != null && tombstones.warnings() > 0) {
      evidence.add(
          "The logs hold "
              + Counts.of(tombstones.warnings(), "tombstone warning")
              + " for this table.");
    }
    if (tombstones.meanPerRead() != null) {
      evidence.add("The mean is " + Counts.format(tombstones.meanPerRead()) + " for each read.");
    }
    long surely = tombstones.source() == Source.NODETOOL ? Buckets.of(perRead).atLeast() : perRead;
    Severity severity = surely > Math.max(limit, ABORTS) ? Severity.ERROR : Severity.WARNING;
    return Finding.of("tombstones", severity, table.name(), message, Fixes.fewerTombstones(table))
        .withKey(partition == null ? null : partition.key())
        .withEvidence(evidence);
  }
}
