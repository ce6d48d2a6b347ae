package dev.keywright.reports.evidence;

import dev.keywright.core.measurement.Cluster;
import dev.keywright.core.measurement.Coverage;
import dev.keywright.core.measurement.Measurement;
import dev.keywright.core.measurement.Percentile;
import dev.keywright.core.measurement.TableMeasurement;
import dev.keywright.core.ring.Replication;
import dev.keywright.core.schema.Table;
import dev.keywright.core.schema.TableName;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Joins the cluster, the schema and each table's figures into a measurement. */
final class Merge {

  private final Evidence evidence;
  private final @Nullable Duration sampled;
  private final List<Coverage.Gap> gaps;
  private final Set<String> notes = new LinkedHashSet<>();

  Merge(Evidence evidence, @Nullable Duration sampled, List<Coverage.Gap> gaps) {
    this.evidence = evidence;
    this.sampled = sampled;
    this.gaps = gaps;
  }

  Measurement measurement(List<String> readingNotes) {
    List<Measurement> saved =
        evidence.saved.stream()
            .sorted(
                Comparator.comparing(
                        (Measurement one) -> Objects.requireNonNullElse(one.takenAt(), Instant.MIN))
                    .reversed())
            .toList();
    saved.forEach(one -> notes.addAll(one.notes()));
    boolean lone = saved.size() == 1 && evidence.cluster.isEmpty() && evidence.tables.isEmpty();
    Cluster cluster = lone ? saved.getFirst().cluster() : cluster(saved);
    var definitions = new Definitions(evidence, saved, cluster, notes::add);

    Map<TableName, TableMeasurement> tables = new LinkedHashMap<>();
    var overlay = new Overlay(notes::add);
    var aliases = new Aliases();
    for (Measurement one : saved) {
      aliases.nextFile();
      one.tables().forEach(table -> tables.merge(table.name(), aliases.apart(table), overlay::of));
      if (aliases.moved()) {
        notes.add(
            "Hidden keys cannot be matched between files, so they are renumbered and one partition may be listed twice.");
      }
    }
    var census = new Census(cluster, evidence.cluster, gaps);
    new TreeMap<>(evidence.tables)
        .forEach((name, figures) ->
            tables.merge(name, table(name, figures, definitions, census), overlay::of));
    notes.addAll(readingNotes);
    return new Measurement(
        saved.isEmpty() ? null : saved.getFirst().takenAt(),
        cluster,
        tables.values().stream().map(definitions::complete).toList(),
        List.copyOf(notes),
        !gaps.isEmpty() || saved.stream().anyMatch(Merge::lacksMoreThanGaps));
  }

  /** Another input may fill a table's gaps, but not what a damaged file or a stopped run lost. */
  private static boolean lacksMoreThanGaps(Measurement saved) {
    return saved.partial() && saved.tables().stream().noneMatch(TableMeasurement::partial);
  }

  private Cluster cluster(List<Measurement> saved) {
    saved.forEach(one -> evidence.cluster.add(one.cluster()));
    if (!evidence.cluster.hasTokens()) {
      evidence.placements.values().stream()
          .findFirst()
          .ifPresent(placement ->
              placement
                  .replicas()
                  .forEach(
                      (token, replicas) -> evidence.cluster.token(token, replicas.getFirst())));
    }
    return evidence.cluster.build(notes::add);
  }

  private TableMeasurement table(
      TableName name, TableEvidence figures, Definitions definitions, Census census) {
    Table schema = definitions.schemaOf(name);
    Replication replication = definitions.replicationOf(name);
    var keys = new KeyReader(schema, census.partitioner());
    Map<String, NodeStats> stats = figures.stats.byAddress(evidence.cluster::addressOf);
    List<Percentile> percentiles =
        figures.histograms.byAddress(evidence.cluster::addressOf).entrySet().stream()
            .flatMap(node -> node.getValue().stream().map(line -> line.on(node.getKey())))
            .toList();
    Census.Totals totals = census.totals(stats, replication);
    var table =
        new TableMeasurement(
            name,
            schema,
            replication,
            MergedSizes.of(figures, totals, percentiles, keys),
            MergedTraffic.of(figures, totals, keys, sampled),
            MergedTombstones.of(figures, stats.values(), keys),
            percentiles);
    if (keys.guessed()) {
      notes.add(
          "Some keys are shown as the node printed them, with their types guessed. Add the output of `DESCRIBE SCHEMA` for exact keys, and `nodetool ring` for their replicas.");
    }
    if (name.equals(Evidence.UNNAMED)) {
      notes.add(
          "Output that names no table is shown as "
              + name.name()
              + ". Paste the nodetool command above it to name the table.");
    }
    return table;
  }
}
