package dev.keywright.modeler.rekey;

import dev.keywright.core.finding.Limits;
import dev.keywright.core.schema.Schema;
import dev.keywright.core.schema.Table;
import dev.keywright.core.schema.TableName;
import java.time.Duration;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Everything that is known before the rows are read.
 *
 * @param span the usual width of a time range that is read; null if none is known
 * @param heat null if traffic was not measured
 * @param target the name of the new table
 */
public record Brief(
    Table table,
    Setting setting,
    Proposal proposal,
    Limits limits,
    @Nullable Duration span,
    @Nullable Heat heat,
    TableName target) {

  /**
   * Where the table lies.
   *
   * @param schema for its indexes and views
   * @param replicas of each row among those nodes
   */
  public record Setting(Schema schema, int nodes, int replicas) {}

  /** Throws {@link InputException} if the table cannot have what is proposed. */
  public Brief {
    proposal.timeColumn(table);
    proposal.key(table);
  }

  /** The name of a table's successor: {@code t_v2} for {@code t}, {@code t_v3} for that. */
  public static TableName successor(TableName table) {
    Matcher parts = Pattern.compile("(.+)_v(\\d{1,4})").matcher(table.name());
    return new TableName(
        table.keyspace(),
        parts.matches()
            ? "%.41s_v%d".formatted(parts.group(1), Integer.parseInt(parts.group(2)) + 1)
            : "%.45s_v2".formatted(table.name()));
  }

  /** This brief with what a measurement of traffic found. */
  public Brief with(@Nullable Heat measured) {
    return new Brief(table, setting, proposal, limits, span, measured, target);
  }

  /** The column by which rows are put in buckets. */
  public Optional<TimeColumn> time() {
    return proposal.timeColumn(table);
  }

  /** The key that the user proposes. */
  public Optional<NewKey> proposed() {
    return proposal.key(table);
  }

  /** The writes each second on the hottest partition; 0 if that is not known. */
  double peakWrites() {
    return heat == null ? 0 : heat.writesPerSecond();
  }
}
