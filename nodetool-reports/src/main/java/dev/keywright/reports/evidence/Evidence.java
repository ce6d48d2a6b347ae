package dev.keywright.reports.evidence;

import dev.keywright.core.measurement.Coverage;
import dev.keywright.core.measurement.Measurement;
import dev.keywright.core.parser.CqlParser;
import dev.keywright.core.schema.TableName;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Everything that the inputs have said so far. Formats add to it, and {@link #merge} ends it. */
public final class Evidence {
  /** The table of an output that names none. */
  public static final TableName UNNAMED = new TableName("", "(unnamed)");

  private static final int MAX_TABLES = 50_000;

  final ClusterEvidence cluster = new ClusterEvidence();
  final Map<TableName, TableEvidence> tables = new HashMap<>();
  final Map<String, CqlParser.Script> scripts = new LinkedHashMap<>();
  final Map<Optional<String>, Placement> placements = new LinkedHashMap<>();
  final Set<Measurement> saved = new LinkedHashSet<>();

  /** What is known of the nodes. */
  public ClusterEvidence cluster() {
    return cluster;
  }

  /** What is known of a table, which from now on is in the report. */
  public TableEvidence table(TableName name) {
    ClusterEvidence.refuseOver(MAX_TABLES, tables.size(), "table");
    return tables.computeIfAbsent(name, _ -> new TableEvidence());
  }

  /** CQL statements. Every node's copy of one dump is parsed once. */
  public void schema(String file, String statements) {
    scripts.putIfAbsent(statements, new CqlParser.Script(file, statements));
  }

  /** Where a keyspace's replicas are. */
  public void placement(Placement placement) {
    placements.putIfAbsent(Optional.ofNullable(placement.keyspace()), placement);
  }

  /** A measurement that Keywright saved. */
  public void saved(Measurement measurement) {
    saved.add(measurement);
  }

  /** Whether there is anything to judge. A schema alone measures nothing. */
  public boolean hasFigures() {
    return !tables.isEmpty() || !cluster.isEmpty() || !saved.isEmpty();
  }

  /** Whether any CQL was read. */
  public boolean hasSchema() {
    return !scripts.isEmpty();
  }

  /**
   * The one measurement that all of this makes.
   *
   * @param sampled how long toppartitions ran, where the input does not say
   * @param gaps the inputs that were read only in part
   */
  public Measurement merge(
      @Nullable Duration sampled, List<Coverage.Gap> gaps, List<String> notes) {
    return new Merge(this, sampled, gaps).measurement(notes);
  }
}
