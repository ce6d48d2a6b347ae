package dev.keywright.reports.output;

import dev.keywright.core.measurement.Cluster;
import dev.keywright.core.measurement.Coverage;
import dev.keywright.core.measurement.Heatmap;
import dev.keywright.core.measurement.Measurement;
import dev.keywright.core.measurement.Sizes;
import dev.keywright.core.measurement.TableMeasurement;
import dev.keywright.core.measurement.Traffic;
import dev.keywright.core.ring.Node;
import dev.keywright.core.ring.Token;
import dev.keywright.core.ring.TokenRange;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * Copies a measurement without its keys.
 *
 * <p>A gap loses its range, which may begin at the last key read. The ordered partitioner's tokens
 * are keys themselves, so every one of them, the nodes' too, is replaced by an evenly spaced
 * stand-in that keeps their order.
 */
final class RedactedMeasurement {
  private final Redaction redaction;
  private final Measurement measurement;
  private final Set<Token> ordered = new TreeSet<>();
  private final Map<Token, Token> standIns = new HashMap<>();

  RedactedMeasurement(Redaction redaction, Measurement measurement) {
    this.redaction = redaction;
    this.measurement = measurement;
  }

  /** The first copy meets every key and token; the second can then hide them everywhere. */
  Measurement hidden() {
    Measurement _ = copy();
    long step = Long.divideUnsigned(-1, ordered.size() + 1L);
    for (Token token : ordered) {
      redaction.hide(token);
      long place = step * (standIns.size() + 1);
      standIns.put(token, new Token.Ordered(HexFormat.of().toHexDigits(place)));
    }
    return copy();
  }

  private Measurement copy() {
    Cluster cluster = measurement.cluster();
    return new Measurement(
        measurement.takenAt(),
        new Cluster(
            cluster.name(),
            cluster.partitioner(),
            cluster.nodes().stream().map(this::node).toList()),
        measurement.tables().stream().map(this::table).toList(),
        measurement.notes().stream().map(redaction::sentence).toList(),
        measurement.partial());
  }

  private Node node(Node node) {
    return new Node(
        node.address(),
        node.datacenter(),
        node.rack(),
        node.tokens().stream().map(this::boundary).toList(),
        node.up(),
        node.version(),
        node.loadBytes(),
        node.ownership());
  }

  private TableMeasurement table(TableMeasurement table) {
    return new TableMeasurement(
            table.name(),
            table.schema(),
            table.replication(),
            table.sizes() == null ? null : sizes(table.sizes()),
            table.traffic() == null ? null : traffic(table.traffic()),
            table.tombstones(),
            table.percentiles())
        .withKeys(redaction::key);
  }

  private Sizes sizes(Sizes sizes) {
    sizes.largest().forEach(partition -> redaction.hide(partition.token()));
    return new Sizes(
        sizes.source(),
        redaction.sentence(sizes.basis()),
        sizes.countCertainty(),
        sizes.byteCertainty(),
        coverage(sizes.coverage()),
        sizes.partitions(),
        sizes.rows(),
        sizes.bytes(),
        sizes.largestPartition(),
        sizes.largest(),
        sizes.histogram(),
        sizes.ranges().stream()
            .map(of ->
                new Sizes.OfRange(
                    range(of.range()), of.replicas(), of.partitions(), of.rows(), of.bytes()))
            .toList(),
        sizes.nodes());
  }

  private Traffic traffic(Traffic traffic) {
    traffic.hottest().forEach(partition -> redaction.hide(partition.token()));
    Heatmap heatmap = traffic.heatmap();
    return new Traffic(
        traffic.source(),
        redaction.sentence(traffic.basis()),
        traffic.certainty(),
        coverage(traffic.coverage()),
        traffic.window(),
        traffic.writes(),
        traffic.reads(),
        traffic.medianPartition(),
        traffic.hottest(),
        traffic.ranges().stream()
            .map(of ->
                new Traffic.OfRange(
                    range(of.range()), of.replicas(), of.writes(), of.reads(), of.writtenBytes()))
            .toList(),
        traffic.nodes(),
        heatmap == null
            ? null
            : new Heatmap(heatmap.ranges().stream().map(this::range).toList(), heatmap.frames()));
  }

  private Coverage coverage(Coverage coverage) {
    return new Coverage(coverage.share(), coverage.gaps().stream().map(this::gap).toList());
  }

  private Coverage.Gap gap(Coverage.Gap gap) {
    if (gap.range() != null) {
      redaction.hide(gap.range().start());
      redaction.hide(gap.range().end());
    }
    return new Coverage.Gap(null, gap.node(), redaction.sentence(gap.reason()));
  }

  private TokenRange range(TokenRange range) {
    return new TokenRange(boundary(range.start()), boundary(range.end()));
  }

  private Token boundary(Token token) {
    if (token instanceof Token.Ordered && !token.text().isEmpty()) {
      ordered.add(token);
    }
    return standIns.getOrDefault(token, token);
  }
}
