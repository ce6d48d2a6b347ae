package dev.keywright.modeler.review;

import dev.keywright.core.finding.Finding;
import dev.keywright.core.finding.Severity;
import dev.keywright.core.schema.Column;
import dev.keywright.core.schema.Table;
import dev.keywright.core.unit.ByteSizes;
import dev.keywright.core.unit.Counts;
import dev.keywright.core.unit.Durations;
import dev.keywright.modeler.naming.Role;
import dev.keywright.modeler.naming.Words;
import dev.keywright.modeler.size.MeanSize;
import dev.keywright.modeler.size.SizeModel;
import dev.keywright.modeler.size.Writes;
import dev.keywright.modeler.split.SplitRule;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;

/**
 * Rows that gather by time under a key with no bucket. It is a warning for a stream: a table whose
 * names say that machines or crowds write it, or whose rows are told apart by time alone. Elsewhere
 * few keys ever grow large, so it is a note.
 */
final class UnboundedPartition implements Suspicion {
  private static final Set<String> STREAMS =
      Words.vocabulary(
          "sensor device meter host server service metric measurement reading telemetry sample"
              + " event log message click view tick ticker symbol trade price location position"
              + " series timeseries activity feed timeline channel conversation tenant vehicle"
              + " station temperature rollup");

  /** Things that end, and take their last row with them. */
  private static final Set<String> SHORT_LIVED =
      Words.vocabulary("trace session request order cart run job transaction trip call shipment");

  /** One person, by hand, does not write millions of rows. */
  private static final Set<String> PEOPLE =
      Words.vocabulary("user username customer author member guest employee email");

  @Override
  public Optional<Finding> check(Subject subject) {
    Table table = subject.table();
    Optional<Column> time = table.clusteringColumns().stream().filter(Role::ticks).findFirst();
    if (time.isEmpty()
        || subject.keyedBy(Role.PERIOD, Role.INSTANT, Role.SPLIT)
        || keyNames(table, SHORT_LIVED)) {
      return Optional.empty();
    }
    boolean stream = subject.rows().any(STREAMS) || keyNames(table, STREAMS);
    if (!stream && keyNames(table, PEOPLE)) {
      return Optional.empty();
    }
    Column last = table.clusteringColumns().get(table.clustering().size() - 1);
    stream |= Role.of(last) == Role.INSTANT;
    if (expires(table)) {
      return stream ? Optional.of(boundedOnlyByTtl(subject, time.get())) : Optional.empty();
    }
    return Optional.of(
        subject.finding(
            "unbounded-partition",
            stream ? Severity.WARNING : Severity.INFO,
            ("Each %s gathers rows by %s with no time bucket and no default TTL. Unless the"
                    + " application expires them, %s.")
                .formatted(subject.key(), time.get().cql(), fills(subject)),
            fix(subject)));
  }

  private static Finding boundedOnlyByTtl(Subject subject, Column time) {
    String rate =
        subject
            .table()
            .timeToLive()
            .map(ttl ->
                ", or a steady %s over its TTL of %s"
                    .formatted(
                        Counts.perSecond(rows(subject) / ttl.toSeconds()), Durations.format(ttl)))
            .orElse("");
    return subject.finding(
        "unbounded-partition",
        Severity.INFO,
        "Each %s gathers rows by %s with no time bucket, so only expiry bounds it: %s%s."
            .formatted(subject.key(), time.cql(), fills(subject), rate),
        fix(subject));
  }

  private static String fills(Subject subject) {
    return "a partition is past %s at %s rows"
        .formatted(ByteSizes.format(subject.limits().partitionBytes()), roughly(rows(subject)));
  }

  private static String fix(Subject subject) {
    return ("If the busiest key can get there, add a time bucket to the partition key. `keywright"
            + " rekey %s` finds the width from the real rows.")
        .formatted(subject.table().name().cql());
  }

  /** The most rows that fit: every value of variable length is taken to be one byte. */
  private static double rows(Subject subject) {
    Table table = subject.table();
    Duration span = table.timeToLive().orElse(SplitRule.HORIZON);
    var model = new SizeModel(table, Writes.over(span, table, 1));
    return subject.limits().partitionBytes() / model.meanRow(_ -> new MeanSize(1.0, 0.0));
  }

  /** Rounded up to two digits. */
  private static String roughly(double count) {
    double step = Math.pow(10, Math.max(0, Math.floor(Math.log10(count)) - 1));
    return Counts.format(Math.ceil(count / step) * step);
  }

  /** A template's placeholder counts as a TTL, and so does the compaction that is made for one. */
  private static boolean expires(Table table) {
    String ttl = table.options().getOrDefault(Table.TIME_TO_LIVE, "0");
    return !ttl.matches("'?0+'?")
        || table.options().getOrDefault("compaction", "").contains("TimeWindow");
  }

  private static boolean keyNames(Table table, Set<String> vocabulary) {
    return table.partitionKey().stream().anyMatch(key -> Words.of(key.name()).any(vocabulary));
  }
}
