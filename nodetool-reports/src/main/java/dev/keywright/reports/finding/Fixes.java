package dev.keywright.reports.finding;

import dev.keywright.core.finding.Limits;
import dev.keywright.core.measurement.Sizes;
import dev.keywright.core.measurement.TableMeasurement;
import dev.keywright.core.schema.Column;
import dev.keywright.core.schema.Table;
import dev.keywright.core.schema.TableName;
import dev.keywright.core.unit.Durations;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What to do about each fault. */
final class Fixes {
  private static final Pattern SYSTEM =
      Pattern.compile(
          "system(_(auth|distributed|schema|traces|views|virtual_schema|cluster_metadata|backups|replicated_keys|distributed_everywhere))?|dse_(system|system_local|security|leases|perf|insights|insights_local|analytics)|solr_admin|OpsCenter");

  private Fixes() {}

  /** Whether the table is the server's own, so that the user cannot change its key. */
  static boolean isSystem(TableName table) {
    return SYSTEM.matcher(table.keyspace()).matches();
  }

  /** For a partition of this many bytes. */
  static String split(
      TableMeasurement table, Sizes.@Nullable Partition partition, long bytes, Limits limits) {
    if (isSystem(table.name())) {
      return ofServer(table.name());
    }
    return "Add a time bucket or a salt to the partition key. " + rekey(table.name());
  }

  /** For a key that takes this many requests each second. */
  static String cool(TableMeasurement table, Operation operation, double rate, Limits limits) {
    if (isSystem(table.name())) {
      return ofServer(table.name());
    }
    return operation == Operation.READ
        ? "Cache the result in the application, or merge concurrent reads of this key into one."
        : "Add a salt to the partition key. " + rekey(table.name());
  }

  static String moreKeys(TableMeasurement table) {
    if (isSystem(table.name())) {
      return ofServer(table.name());
    }
    return "Give the partition key more values: move a clustering column into it, or add a bucket or a salt. "
        + rekey(table.name());
  }

  static String fewerTombstones(TableMeasurement table) {
    if (isSystem(table.name())) {
      return ofServer(table.name());
    }
    Table schema = table.schema();
    if (schema != null && schema.timeToLive().isPresent()) {
      return "Its rows expire after %s: bound each read to the time that is still live, and bucket the key by time, with TimeWindowCompactionStrategy, so that whole partitions expire."
          .formatted(Durations.format(schema.timeToLive().orElseThrow()));
    }
    List<String> collections =
        schema == null
            ? List.of()
            : schema.columns().stream()
                .filter(column -> column.type().multiCell())
                .map(Column::cql)
                .toList();
    return "Start each read past the deleted rows, delete ranges or whole partitions instead of single rows, and leave columns unset instead of writing null."
        + (collections.isEmpty()
            ? ""
            : " Overwriting "
                + Phrases.list(collections, 3)
                + " also writes a tombstone: append instead, or freeze the type.");
  }

  static String rekey(TableName table) {
    return "keywright rekey %s tries better keys on the real rows."
        .formatted(table.keyspace().isEmpty() ? "KEYSPACE.TABLE" : table.dotted());
  }

  private static String ofServer(TableName table) {
    String remedy =
        switch (table.dotted()) {
          case "system_distributed.repair_history", "system_distributed.parent_repair_history" ->
              "It only records past repairs: TRUNCATE it, and run fewer, larger repairs.";
          case "system.paxos" ->
              "It grows with lightweight transactions: use fewer of them on any one key.";
          case "system.batches", "system.batchlog" ->
              "It grows with logged batches: use fewer or smaller ones.";
          case "system.hints" ->
              "It grows while a replica is down: bring that node back, or run nodetool truncatehints and repair.";
          default ->
              switch (table.keyspace()) {
                case "system_traces" -> "Lower nodetool settraceprobability, and TRUNCATE it.";
                case "system_auth" ->
                    "Lengthen roles_validity, permissions_validity and credentials_validity, and reuse connections.";
                default -> "Find the feature that writes to it, and compact the table.";
              };
        };
    return "This table is the server's own, so its key cannot change. " + remedy;
  }
}
