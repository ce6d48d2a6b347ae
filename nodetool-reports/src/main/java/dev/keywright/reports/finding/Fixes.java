package dev.keywright.reports.finding;

import dev.keywright.core.cql.CqlType;
import dev.keywright.core.finding.Limits;
import dev.keywright.core.measurement.Sizes;
import dev.keywright.core.measurement.TableMeasurement;
import dev.keywright.core.schema.Column;
import dev.keywright.core.schema.Table;
import dev.keywright.core.schema.TableName;
import dev.keywright.core.unit.ByteSizes;
import dev.keywright.core.unit.Durations;
import dev.keywright.modeler.bucket.TimeFormat;
import dev.keywright.modeler.split.Candidate;
import dev.keywright.modeler.split.Demand;
import dev.keywright.modeler.split.SplitRule;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What to do about each fault. Widths and salt counts come from the rule that designs tables. */
final class Fixes {
  private static final Pattern BUCKET_NAME =
      Pattern.compile(
          "(?i)(.*_)?(window|period|second|minute|hour|day|date|week|month|year|time_?bucket)s?(_.*)?");

  private Fixes() {}

  /** For a partition of this many bytes. */
  static String split(
      TableMeasurement table, Sizes.@Nullable Partition partition, long bytes, Limits limits) {
    return ofOwnTable(
        table,
        () ->
            newKey(table.schema(), partition == null ? null : partition.span(), bytes, limits)
                + " "
                + rekey(table.name()));
  }

  private static String newKey(
      @Nullable Table schema, @Nullable Duration span, long bytes, Limits limits) {
    int parts = SplitRule.choose(Demand.bounded(bytes, 0), limits).chosen().salt();
    if (schema == null) {
      return "Cut it into at least %d parts: add a time bucket to the partition key if it keeps growing, else a salt."
          .formatted(parts);
    }
    if (schema.clustering().isEmpty()) {
      return "It is a single row: move its large collection or value into rows of their own, over at least %d partitions."
          .formatted(parts);
    }
    for (Column column : schema.clusteringColumns()) {
      Optional<TimeFormat> time = TimeFormat.of(column.type());
      if (time.isEmpty()) {
        continue;
      }
      String action =
          timeBucket(schema)
              .map(bucket -> "Replace " + code(bucket) + " in the partition key with")
              .orElse("Add to the partition key");
      if (span == null || span.toSeconds() == 0) {
        return "%s a bucket of %s, no wider than 1/%d of the time that this partition covers."
            .formatted(action, code(column), parts);
      }
      double growth = (double) bytes / span.toSeconds();
      Candidate best =
          SplitRule.choose(
                  Demand.growing(
                      growth, schema.timeToLive().orElse(null), time.get(), 0, List.of()),
                  limits)
              .chosen();
      if (best.width() != null) {
        return "%s a bucket of %s by %s%s: at %s a day, the largest partition then holds about %s."
            .formatted(
                action,
                code(column),
                best.width().label(),
                best.salt() > 1 ? ", and a salt of " + best.salt() + " values" : "",
                ByteSizes.format(growth * Duration.ofDays(1).toSeconds()),
                ByteSizes.format(best.bytes()));
      }
    }
    return "Add to the partition key %s; more if the key keeps growing."
        .formatted(salt(schema, parts));
  }

  /** For a key that takes this many requests each second. */
  static String cool(TableMeasurement table, Operation operation, double rate, Limits limits) {
    return ofOwnTable(
        table,
        () -> {
          if (operation == Operation.READ) {
            return "Cache the result in the application, or merge concurrent reads of this key into one. A salt helps only reads that name a row: the others would visit every part.";
          }
          int salts = SplitRule.saltForHeat(rate, limits);
          String when = salts > 1 ? "Add" : "Before its peak passes the limit, add";
          int parts = Math.max(2, salts);
          return "%s to the partition key %s, so that each part takes about %s. A time bucket would not cool it. %s"
              .formatted(
                  when,
                  salt(table.schema(), parts),
                  operation.rate(rate / parts),
                  rekey(table.name()));
        });
  }

  private static String salt(@Nullable Table schema, int count) {
    String salt = "a salt of " + count + " values";
    if (schema == null) {
      return salt;
    } else if (!schema.clustering().isEmpty()) {
      return salt
          + ", hashed from "
          + Phrases.list(schema.clusteringColumns().stream().map(Fixes::code).toList(), 5);
    }
    return salt
        + (schema.hasCounters()
            ? ", chosen at random and summed on read"
            : ", with the latest write winning on read");
  }

  static String moreKeys(TableMeasurement table) {
    Table schema = table.schema();
    String column =
        schema == null || schema.clustering().isEmpty()
            ? "a clustering column"
            : code(schema.clustering().getFirst().column());
    return ofOwnTable(
        table,
        () ->
            "Give the partition key more values: move %s into it, or add a bucket or a salt. %s"
                .formatted(column, rekey(table.name())));
  }

  static String fewerTombstones(TableMeasurement table) {
    return ofOwnTable(table, () -> fewerTombstones(table.schema()));
  }

  private static String fewerTombstones(@Nullable Table schema) {
    if (schema != null && schema.timeToLive().isPresent()) {
      return "Its rows expire after %s: bound each read to the time that is still live, and bucket the key by time, with TimeWindowCompactionStrategy, so that whole partitions expire."
          .formatted(Durations.format(schema.timeToLive().orElseThrow()));
    }
    List<String> collections =
        schema == null
            ? List.of()
            : schema.columns().stream()
                .filter(column -> column.type().multiCell())
                .map(Fixes::code)
                .toList();
    return "Start each read past the deleted rows, delete ranges or whole partitions instead of single rows, and leave columns unset instead of writing null."
        + (collections.isEmpty()
            ? ""
            : " Overwriting "
                + Phrases.list(collections, 3)
                + " also writes a tombstone: append instead, or freeze the type.");
  }

  static String rekey(TableName table) {
    return "`keywright rekey %s` tries better keys on the real rows.".formatted(argument(table));
  }

  static String code(Column column) {
    return "`" + column.cql() + "`";
  }

  /** The table as a command takes it. */
  static String argument(TableName table) {
    return table.keyspace().isEmpty() ? "KEYSPACE.TABLE" : table.dotted();
  }

  /** The partition key column that, by its type or name, cuts a series of rows by time. */
  static Optional<Column> timeBucket(Table schema) {
    boolean timed =
        schema.clusteringColumns().stream()
            .anyMatch(column -> TimeFormat.of(column.type()).isPresent());
    return schema.partitionKey().stream()
        .filter(_ -> !schema.clustering().isEmpty())
        .filter(column ->
            column.type() == CqlType.Native.DATE
                || column.type() == CqlType.Native.TIMESTAMP
                || BUCKET_NAME.matcher(column.name()).matches()
                || (timed && column.name().equalsIgnoreCase("bucket")))
        .findFirst();
  }

  /** The fix, unless the table is an index or the server's own, whose key no user can change. */
  private static String ofOwnTable(TableMeasurement table, Supplier<String> fix) {
    if (table.name().isSystem()) {
      return "This table is the server's own, so its key cannot change. " + ofServer(table.name());
    }
    return table.name().name().contains(".")
        ? "This is a secondary index, which keeps one partition for each indexed value. Replace it with a storage-attached index, or with a table keyed for the query."
        : fix.get();
  }

  private static String ofServer(TableName table) {
    return switch (table.dotted()) {
      case "system_distributed.repair_history", "system_distributed.parent_repair_history" ->
          "It only records past repairs: TRUNCATE it, and run fewer, larger repairs.";
      case "system.paxos" ->
          "It grows with lightweight transactions: use fewer of them on any one key.";
      case "system.batches", "system.batchlog" ->
          "It grows with logged batches: use fewer or smaller ones.";
      case "system.hints" ->
          "It grows while a replica is down: bring that node back, or run `nodetool truncatehints` and repair.";
      default ->
          switch (table.keyspace()) {
            case "system_traces" -> "Lower `nodetool settraceprobability`, and TRUNCATE it.";
            case "system_auth" ->
                "Lengthen roles_validity, permissions_validity and credentials_validity, and reuse connections.";
            default -> "Find the feature that writes to it, and compact the table.";
          };
    };
  }
}
