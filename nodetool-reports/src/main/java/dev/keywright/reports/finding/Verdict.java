package dev.keywright.reports.finding;

import dev.keywright.core.finding.Finding;
import dev.keywright.core.measurement.Measurement;
import dev.keywright.core.measurement.TableMeasurement;
import java.util.List;

/**
 * What the rules make of a measurement. Key values appear only in {@link Finding#key}.
 *
 * @param findings the worst first and the accepted last
 * @param unjudged what the measurement cannot tell, and what would; a sentence or two each
 */
public record Verdict(List<Finding> findings, List<String> unjudged) {
  private static final List<Rule> RULES =
      List.of(
          new OversizedPartition(),
          new HotPartition(),
          new HotRange(),
          new UnbalancedData(),
          new UnbalancedTraffic(),
          new TooManyTombstones(),
          new OverSplit());

  /** Applies every rule to the cluster and to each table, the largest partitions first. */
  public static Verdict of(Measurement measurement, Thresholds thresholds) {
    var inquiry = new Inquiry(measurement.cluster(), thresholds);
    List<TableMeasurement> tables =
        measurement.tables().stream().sorted(TableMeasurement.LARGEST_FIRST).toList();
    for (Rule rule : RULES) {
      rule.judge(measurement.cluster(), inquiry);
      tables.forEach(table -> rule.judge(table, inquiry));
    }
    if (tables.isEmpty()) {
      inquiry.cannotJudge(
          "Partition sizes, traffic and tombstones: there are no figures for any table."
              + " `nodetool tablestats` or `keywright measure` gives them.");
    }
    return inquiry.verdict();
  }
}
