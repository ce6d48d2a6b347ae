package dev.keywright.modeler.review;

import dev.keywright.core.cql.Identifiers;
import dev.keywright.core.finding.Finding;
import dev.keywright.core.finding.Severity;
import dev.keywright.core.schema.Column;
import dev.keywright.core.unit.Counts;
import dev.keywright.core.unit.Durations;
import dev.keywright.modeler.bucket.TimeFormat;
import dev.keywright.modeler.design.CapacityFindings;
import dev.keywright.modeler.design.QueueFindings;
import dev.keywright.modeler.predict.Hazards;
import dev.keywright.modeler.predict.KeyVolume;
import dev.keywright.modeler.predict.Prediction;
import dev.keywright.modeler.predict.Predictor;
import dev.keywright.modeler.predict.Volumes;
import dev.keywright.modeler.workload.Amount;
import dev.keywright.modeler.workload.Entity;
import dev.keywright.modeler.workload.Query;
import dev.keywright.modeler.workload.Sql;
import dev.keywright.modeler.workload.Workload;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Judges an existing table's uniqueness, size and heat by a workload's figures. */
final class TableFaults {
  private static final Set<String> SIZE_RULES =
      Set.of("oversized-partition", "unbounded-partition", "over-split", "long-peak");

  private final Workload workload;
  private final Existing existing;
  private final Entity entity;
  private final Prediction prediction;
  private final List<Query> readers;

  TableFaults(Existing existing, List<Query> readers) {
    this.existing = existing;
    this.readers = readers;
    entity = existing.entity();

    workload = existing.asStored();
    prediction = new Predictor(workload).predict(existing.layout(), readers);
  }

  /** Empty where the width of the table's bucket or its number of salts is not known. */
  Optional<Prediction> prediction() {
    return existing.bucketUnknown() || existing.saltUnknown()
        ? Optional.empty()
        : Optional.of(prediction);
  }

  List<Finding> findings() {
    Stream<Finding> capacity =
        CapacityFindings.of(workload, existing.layout(), readers, prediction).stream()
            .filter(_ -> !existing.saltUnknown())
            .filter(finding -> !existing.bucketUnknown() || !SIZE_RULES.contains(finding.rule()));
    return Stream.concat(
            capacity,
            Stream.of(uniqueness(), unknownSplit(), retention(), changingKey(), queue())
                .flatMap(Optional::stream))
        .toList();
  }

  private Optional<Finding> uniqueness() {
    List<String> key = ownKeyColumns();
    if (existing.table().hasCounters() || entity.identifiedBy(key)) {
      return Optional.empty();
    }
    List<String> lacking =
        entity.identities().stream()
            .map(id -> id.stream().filter(column -> !key.contains(column)).toList())
            .min(Comparator.comparingInt(List::size))
            .orElseThrow();
    return Optional.of(
        finding(
                "key-not-unique",
                Severity.ERROR,
                "The primary key does not identify a row of %s: of two with the same %s, the later silently replaces the first."
                    .formatted(entity.name(), String.join(" and ", key)),
                "Add %s to the end of the clustering key. Salt does not cure it."
                    .formatted(Identifiers.quoteAll(lacking)))
            .withEvidence(lostShare(key).stream().toList()));
  }

  /** Where rows are told apart by a clock with no bits to spare for ties. */
  private Optional<String> lostShare(List<String> key) {
    Entity.RowTime time = entity.time();
    if (time == null || !key.contains(time.column()) || existing.splitting().salt() != null) {
      return Optional.empty();
    }
    TimeFormat.Kind kind = time.format().kind();
    boolean coarse = kind == TimeFormat.Kind.MILLIS || time.format().resolutionMillis() > 1;
    KeyVolume volume =
        Volumes.of(entity, key.stream().filter(column -> !column.equals(time.column())).toList());
    if (!coarse
        || volume.basis() != KeyVolume.Basis.STATED
        || !(volume.largest() instanceof Amount.Rate rate)) {
      return Optional.empty();
    }
    double lost = Hazards.lostShare(rate.perSecond(), time.format());
    return Optional.of(
        "At %s, arriving at random, the largest key loses about %s of its rows."
            .formatted(Counts.perSecond(rate.perSecond()), Counts.percent(lost)));
  }

  private Optional<Finding> unknownSplit() {
    if (existing.saltUnknown()) {
      return Optional.of(
          finding(
              "unknown-volume",
              Severity.WARNING,
              "Size and heat are not judged: %s looks like a salt, and its number of values is not known."
                  .formatted(Objects.requireNonNull(existing.splitting().salt()).cql()),
              "State it on a query of this table, as in `salt: 8`."));
    } else if (existing.bucketUnknown()) {
      return Optional.of(
          finding(
              "unknown-volume",
              Severity.WARNING,
              "Size is not judged: %s looks like a bucket, and what it spans is not known."
                  .formatted(existing.splitting().bucketColumn().orElseThrow().cql()),
              "Give %s its `time`, and state the width on a query of this table, as in `bucket: 10 days`; or `salt: 8` if it is a salt."
                  .formatted(entity.name())));
    }
    return Optional.empty();
  }

  private Optional<Finding> retention() {
    String kept = entity.retention() == null ? "ever" : Durations.format(entity.retention());
    Optional<Duration> ttl = existing.table().timeToLive();
    if (existing.expiresEarly()) {
      return Optional.of(
          finding(
              "retention-mismatch",
              Severity.WARNING,
              "Rows expire after %s, but the workload keeps %s for %s. The sizes here follow the table."
                  .formatted(Durations.format(ttl.orElseThrow()), entity.name(), kept),
              "Correct `retention`, or the table's default_time_to_live."));
    } else if (entity.retention() != null
        && !ttl.equals(Optional.of(entity.retention()))
        && !existing.table().hasCounters()) {
      return Optional.of(
          finding(
              "retention-mismatch",
              Severity.INFO,
              "The workload keeps %s for %s, and the table's default TTL does not say so. The sizes here hold only if each write sets a TTL."
                  .formatted(entity.name(), kept),
              "Set default_time_to_live = %d%s."
                  .formatted(
                      entity.retention().toSeconds(),
                      existing.subject().base() == null ? "" : " on the view's table")));
    }
    return Optional.empty();
  }

  private Optional<Finding> changingKey() {
    List<String> key = ownKeyColumns();
    for (Query query : workload.queries(entity.name())) {
      if (query.sql() instanceof Sql.Update update) {
        for (Sql.Assignment set : update.set()) {
          if (key.contains(set.column())) {
            return Optional.of(
                finding(
                    "changing-key",
                    Severity.WARNING,
                    "`%s` changes %s, which is in the primary key. That takes a read, a delete and an insert: it leaves a tombstone, and two at once leave two rows."
                        .formatted(query.name(), set.column()),
                    "If it changes often, take it out of the key and index it, or sort in the client."));
          }
        }
      }
    }
    return Optional.empty();
  }

  private Optional<Finding> queue() {
    return readers.stream()
        .flatMap(reader -> QueueFindings.of(workload, existing.layout(), reader).stream())
        .findFirst();
  }

  private List<String> ownKeyColumns() {
    return existing.table().primaryKey().stream()
        .map(column ->
            entity.columns().stream()
                .map(Column::name)
                .filter(column.name()::equalsIgnoreCase)
                .findFirst()
                .orElse(column.name()))
        .toList();
  }

  private Finding finding(String rule, Severity severity, String message, String fix) {
    return existing.subject().finding(rule, severity, message, fix);
  }
}
