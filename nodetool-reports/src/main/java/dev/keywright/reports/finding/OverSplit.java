package dev.keywright.reports.finding;

import dev.keywright.core.finding.Finding;
import dev.keywright.core.finding.Severity;
import dev.keywright.core.measurement.Sizes;
import dev.keywright.core.measurement.TableMeasurement;
import dev.keywright.core.schema.Table;
import dev.keywright.core.unit.ByteSizes;
import dev.keywright.core.unit.Counts;
import dev.keywright.modeler.split.SplitRule;
import java.util.List;

/**
 * A time bucket is so fine that even the largest partition is tiny, so a read of any length of time
 * visits many partitions. Small partitions without a bucket are no fault: that is a look-up table.
 */
final class OverSplit implements Rule {
  private static final long MANY_PARTITIONS = 10_000;
  private static final long TINY_MEAN = 10 << 10;
  private static final int TIMES_UNDER_LIMIT = 100;

  @Override
  public void judge(TableMeasurement table, Inquiry inquiry) {
    Sizes sizes = table.sizes();
    if (sizes == null
        || sizes.partitions() == null
        || sizes.bytes() == null
        || sizes.coverage().partial()
        || table.name().isSystem()) {
      return;
    }
    long partitions = sizes.partitions();
    double mean = (double) sizes.bytes() / partitions;
    Long largest = sizes.largestPartition() == null ? null : sizes.largestPartition().atMost();
    long limit = inquiry.limits().partitionBytes();
    if (partitions < MANY_PARTITIONS
        || mean >= TINY_MEAN
        || largest == null
        || largest > limit / TIMES_UNDER_LIMIT) {
      return;
    }
    Table schema = table.schema();
    if (schema == null) {
      inquiry.cannotJudge(
          "Over-splitting in %s: the partitions are many and tiny, which is a fault only if the key has a time bucket. Add the output of `DESCRIBE SCHEMA`.",
          table);
      return;
    }
    Fixes.timeBucket(schema)
        .ifPresent(column ->
            inquiry.found(
                Finding.of(
                        "over-split",
                        Severity.WARNING,
                        table.name(),
                        "The bucket %s cuts the table into %s of %s on average."
                            .formatted(
                                Fixes.code(column),
                                Counts.of(partitions, "partition"),
                                ByteSizes.format(mean)),
                        "If reads span several buckets, widen %s: the largest partition can grow %s times and stay within half the limit. %s"
                            .formatted(
                                Fixes.code(column),
                                Counts.format(
                                    Math.floor(
                                        SplitRule.targetBytes(inquiry.limits())
                                            / Math.max(1, largest))),
                                Fixes.rekey(table.name())))
                    .withEvidence(
                        List.of(
                            "The largest holds at most %s. The thresholds are a mean under %s and a largest under %s."
                                .formatted(
                                    ByteSizes.format(largest),
                                    ByteSizes.format(TINY_MEAN),
                                    ByteSizes.format((double) limit / TIMES_UNDER_LIMIT))))));
  }
}
