package dev.keywright.reports.evidence;

import dev.keywright.core.key.PartitionKey;
import dev.keywright.core.measurement.Sizes;
import dev.keywright.core.measurement.TableMeasurement;
import dev.keywright.core.measurement.Tombstones;
import dev.keywright.core.measurement.Traffic;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Keeps the hidden keys of several files apart. Each redacted file counts its aliases from one, so
 * a later file's numbers are moved past those of the files before it.
 */
final class Aliases {
  private static final Pattern ALIAS = Pattern.compile("<hidden-(\\d{1,9})>");

  private long offset;
  private long highest;

  /** The aliases that follow are another file's. */
  void nextFile() {
    offset = highest;
  }

  /** Whether any alias got a new number. */
  boolean moved() {
    return offset > 0 && highest > offset;
  }

  TableMeasurement apart(TableMeasurement table) {
    return new TableMeasurement(
        table.name(),
        table.schema(),
        table.replication(),
        table.sizes() == null ? null : sizes(table.sizes()),
        table.traffic() == null ? null : traffic(table.traffic()),
        table.tombstones() == null ? null : tombstones(table.tombstones()),
        table.percentiles());
  }

  private Sizes sizes(Sizes sizes) {
    return new Sizes(
        sizes.source(),
        sizes.basis(),
        sizes.countCertainty(),
        sizes.byteCertainty(),
        sizes.coverage(),
        sizes.partitions(),
        sizes.rows(),
        sizes.bytes(),
        sizes.largestPartition(),
        sizes.largest().stream()
            .map(
                one ->
                    new Sizes.Partition(
                        key(one.key()), one.token(), one.bytes(), one.rows(), one.span()))
            .toList(),
        sizes.histogram(),
        sizes.ranges(),
        sizes.nodes());
  }

  private Traffic traffic(Traffic traffic) {
    return new Traffic(
        traffic.source(),
        traffic.basis(),
        traffic.certainty(),
        traffic.coverage(),
        traffic.window(),
        traffic.writes(),
        traffic.reads(),
        traffic.medianPartition(),
        traffic.hottest().stream()
            .map(
                one ->
                    new Traffic.Partition(
                        key(one.key()),
                        one.token(),
                        one.writes(),
                        one.reads(),
                        one.error(),
                        one.latency()))
            .toList(),
        traffic.ranges(),
        traffic.nodes(),
        traffic.heatmap());
  }

  private Tombstones tombstones(Tombstones tombstones) {
    return new Tombstones(
        tombstones.source(),
        tombstones.meanPerRead(),
        tombstones.mostPerRead(),
        tombstones.warnings(),
        tombstones.worst().stream()
            .map(one -> new Tombstones.Partition(key(one.key()), one.tombstones()))
            .toList());
  }

  private PartitionKey key(PartitionKey key) {
    return new PartitionKey(key.literals().stream().map(this::literal).toList());
  }

  private String literal(String literal) {
    Matcher alias = ALIAS.matcher(literal);
    if (!alias.matches()) {
      return literal;
    }
    long number = offset + Long.parseLong(alias.group(1));
    highest = Math.max(highest, number);
    return "<hidden-" + number + ">";
  }
}
