package dev.keywright.modeler.design;

import dev.keywright.core.schema.Column;
import dev.keywright.core.schema.Table;
import dev.keywright.core.unit.Counts;
import dev.keywright.core.unit.Durations;
import dev.keywright.modeler.bucket.Width;
import dev.keywright.modeler.design.TableDesign.Reason;
import dev.keywright.modeler.layout.Layout;
import dev.keywright.modeler.layout.Origin;
import dev.keywright.modeler.predict.Predictor;
import dev.keywright.modeler.size.MeanSize;
import dev.keywright.modeler.workload.Field;
import dev.keywright.modeler.workload.Pins;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Says why each part of a table is as it is. */
final class Reasons {
  private final Draft draft;
  private final Splitter.Cut cut;
  private final Layout layout;
  private final List<Reason> reasons = new ArrayList<>();

  private Reasons(Placement placement) {
    draft = placement.draft();
    cut = placement.cut();
    layout = placement.layout();
  }

  static List<Reason> of(Placement placement, Predictor predictor) {
    var reasons = new Reasons(placement);
    reasons.key();
    reasons.values();
    reasons.options();
    reasons.leftOut();
    List<Column> assumed = predictor.assumedSizes(placement.layout());
    boolean items = assumed.stream().anyMatch(column -> !column.type().parts().isEmpty());
    reasons.add(
        assumed,
        "no size is stated, so %d B a value%s assumed"
            .formatted(
                MeanSize.ASSUMED_BYTES,
                items ? " and " + MeanSize.ASSUMED_ITEMS + " items a collection are" : " is"));
    return List.copyOf(reasons.reasons);
  }

  private void key() {
    for (Column column : layout.table().partitionKey()) {
      add(List.of(column), partition(layout.origin(column.name())));
    }
    for (Draft.Slot slot : draft.clustering) {
      add(List.of(layout.column(slot.field()).orElseThrow()), slot.reason());
    }
    Pins pins = draft.pins();
    boolean lostBucket =
        pins.bucket() != null && !(pins.bucket() instanceof Pins.NoBucket) && cut.bucket() == null;
    if (lostBucket || (pins.salt() != null && pins.salt() != cut.salt())) {
      reasons.add(new Reason("pins", "not applied: this key leaves nothing for them to split"));
    }
  }

  private String partition(Origin origin) {
    return switch (origin) {
      case Origin.Bucketed bucketed ->
          (draft.pins().bucket() == null ? "" : "pinned; ")
              + "bounds the partition's size, but not its heat: the newest bucket takes every write."
              + " It comes from the row's own `%s`, never the writer's clock"
                  .formatted(bucketed.bucket().source().name());
      case Origin.Salted salt ->
          "%sspreads %s over %d partitions, %s%s"
              .formatted(
                  draft.pins().salt() == null ? "" : "pinned; ",
                  salt.directory() == null ? "each key" : "the largest key",
                  salt.count(),
                  salt.random()
                      ? "picked at random for each write and summed on read"
                      : "by a hash of the row's identity, so that a retry or a read of one row finds one",
                  salt.directory() == null
                      ? ""
                      : ". Only keys listed in `%s` are salted; every other has salt 0. List each key that may pass 1/%d of the largest's rows or writes"
                          .formatted(salt.directory().table().name().name(), salt.count()));
      case Origin.Constant constant ->
          "always '%s': %s has no equality, and the rows fit one partition"
              .formatted(constant.text(), draft.needs.getFirst().purpose());
      case Origin.Copied _, Origin.Counted _ ->
          draft.needs.getFirst().purpose()
              + (draft.clustering.isEmpty() && !draft.counters
                  ? " names one row by it"
                  : " fixes it, so it picks the partition");
    };
  }

  private void values() {
    Table table = layout.table();
    if (draft.counters) {
      add(
          table.regulars(),
          "kept up by each write, so that a read need not visit the rows. Counters need a table of their own");
      return;
    }
    add(
        table.statics(),
        "copied by a join on the partition key, so stored once for each partition");
    add(
        table.regulars().stream()
            .filter(column -> layout.copied(List.of(column)).getFirst().join() != null)
            .toList(),
        "copied into each row when it is written, so that the read needs no join");
    add(
        draft.unread.stream().map(field -> layout.column(field).orElseThrow()).toList(),
        "read by no query; kept here so that it is stored somewhere");
  }

  private void leftOut() {
    Stream.concat(
            draft.key().stream(),
            draft.joins.stream().flatMap(join -> Field.own(join.on()).stream()))
        .filter(field -> field.join() == null && draft.entity.optional().contains(field.column()))
        .distinct()
        .forEach(field ->
            reasons.add(
                new Reason(
                    field.column(),
                    "optional, and the key or a join needs it, so a row without it is not in this table")));
  }

  private void options() {
    Duration retention = draft.entity.retention();
    if (retention == null) {
      return;
    }
    reasons.add(
        new Reason(
            "TTL",
            "the retention of %s. Expired rows stay on disk until gc_grace_seconds has passed and compaction reaches them"
                .formatted(Durations.format(retention))));
    Optional<Duration> gathers = layout.width().map(Width::longest);
    double share =
        Math.min(1, (double) gathers.orElse(retention).toSeconds() / retention.toSeconds());
    reasons.add(
        new Reason(
            "compaction",
            layout.table().options().containsKey("compaction")
                ? "rows expire in order and are never rewritten, so whole time windows are dropped. A partition lies in up to %s"
                    .formatted(
                        Counts.of(1 + Math.ceil(share * Predictor.COMPACTION_WINDOWS), "window"))
                : "the server's default: time windows suit only timed rows that are never updated or deleted"));
  }

  private void add(List<Column> columns, String text) {
    if (!columns.isEmpty()) {
      reasons.add(new Reason(String.join(", ", Column.names(columns)), text));
    }
  }
}
