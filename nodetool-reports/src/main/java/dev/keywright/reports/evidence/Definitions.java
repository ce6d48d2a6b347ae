package dev.keywright.reports.evidence;

import dev.keywright.core.failure.InputException;
import dev.keywright.core.measurement.Cluster;
import dev.keywright.core.measurement.Measurement;
import dev.keywright.core.measurement.TableMeasurement;
import dev.keywright.core.parser.CqlParser;
import dev.keywright.core.ring.Replication;
import dev.keywright.core.ring.Ring;
import dev.keywright.core.schema.Schema;
import dev.keywright.core.schema.Table;
import dev.keywright.core.schema.TableName;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Each table's schema and replication: from saved measurements, else from CQL, else as describering
 * implies.
 */
final class Definitions {
  private static final int SKIPPED_STATEMENTS_SHOWN = 5;

  private final Evidence evidence;
  private final Consumer<String> notes;
  private final Map<TableName, Table> schemas = new HashMap<>();
  private final Map<String, Replication> replications = new HashMap<>();

  Definitions(Evidence evidence, List<Measurement> saved, Cluster cluster, Consumer<String> notes) {
    this.evidence = evidence;
    this.notes = notes;
    for (Measurement one : saved) {
      for (TableMeasurement table : one.tables()) {
        Optional.ofNullable(table.schema())
            .ifPresent(schema -> schemas.putIfAbsent(table.name(), schema));
        Optional.ofNullable(table.replication())
            .ifPresent(known -> replications.putIfAbsent(table.name().keyspace(), known));
      }
    }
    if (evidence.hasSchema()) {
      try {
        add(CqlParser.schema(List.copyOf(evidence.scripts.values())));
      } catch (InputException e) {
        notes.accept("The schema was left out: " + e.getMessage());
      }
    }
    if (!evidence.placements.isEmpty()) {
      cluster
          .ring()
          .ifPresent(
              ring -> evidence.placements.values().forEach(placement -> add(placement, ring)));
    }
  }

  /** The table with the schema and replication that it lacked. */
  TableMeasurement complete(TableMeasurement table) {
    return new TableMeasurement(
        table.name(),
        table.schema() != null ? table.schema() : schemaOf(table.name()),
        table.replication() != null ? table.replication() : replicationOf(table.name()),
        table.sizes(),
        table.traffic(),
        table.tombstones(),
        table.percentiles());
  }

  /** A script may define a table without naming its keyspace. */
  @Nullable Table schemaOf(TableName name) {
    Table table = schemas.getOrDefault(name, schemas.get(new TableName("", name.name())));
    return table == null
        ? null
        : new Table(
            name,
            table.partitionKey(),
            table.clustering(),
            table.statics(),
            table.regulars(),
            table.options());
  }

  @Nullable Replication replicationOf(TableName name) {
    return replications.get(name.keyspace());
  }

  private void add(Schema schema) {
    Stream.concat(schema.tables().stream(), schema.views().stream().map(Schema.View::table))
        .forEach(table -> schemas.putIfAbsent(table.name(), table));
    schema
        .keyspaces()
        .forEach((keyspace, replication) -> {
          if (!replication.options().isEmpty()) {
            replications.putIfAbsent(keyspace, replication);
          }
        });
    schema.skipped().stream()
        .filter(skipped ->
            skipped.cause() == Schema.Skipped.Cause.UNREADABLE
                && !skipped.problem().contains("already"))
        .limit(SKIPPED_STATEMENTS_SHOWN)
        .forEach(skipped ->
            notes.accept(
                "Left out the statement at " + skipped.place().label() + ": " + skipped.problem()));
  }

  private void add(Placement placement, Ring ring) {
    List<String> keyspaces =
        placement.keyspace() != null
            ? List.of(placement.keyspace())
            : evidence.tables.keySet().stream()
                .filter(name -> !name.isSystem())
                .map(TableName::keyspace)
                .distinct()
                .toList();
    if (keyspaces.size() == 1) {
      placement
          .replication(ring)
          .ifPresent(found -> replications.putIfAbsent(keyspaces.getFirst(), found));
    } else if (!replications.keySet().containsAll(keyspaces)) {
      notes.accept(
          "describering does not name its keyspace, so only its tokens are used. Paste the command above its output, or add the schema.");
    }
  }
}
