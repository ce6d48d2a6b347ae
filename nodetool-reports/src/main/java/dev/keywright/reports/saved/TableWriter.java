package dev.keywright.reports.saved;

import dev.keywright.core.measurement.Bounds;
import dev.keywright.core.measurement.Coverage;
import dev.keywright.core.measurement.Heatmap;
import dev.keywright.core.measurement.Percentile;
import dev.keywright.core.measurement.Sizes;
import dev.keywright.core.measurement.TableMeasurement;
import dev.keywright.core.measurement.Tombstones;
import dev.keywright.core.measurement.Traffic;
import dev.keywright.core.ring.TokenRange;
import dev.keywright.core.schema.Ddl;
import dev.keywright.reports.json.JsonObject;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Flattens one table: its figures lie at the top whether or not they are known, and {@code sizes}
 * and {@code traffic} say how they were taken. {@link TableReader} is its mirror.
 */
final class TableWriter {
  private record Placed(TokenRange range, List<String> replicas) {}

  private TableWriter() {}

  static JsonObject json(TableMeasurement table) {
    Sizes sizes = table.sizes();
    Traffic traffic = table.traffic();
    return JsonObject.table(table.name())
        .optional("partitions", sizes, Sizes::partitions)
        .optional("rows", sizes, Sizes::rows)
        .optional("bytes", sizes, Sizes::bytes)
        .optional("largestPartition", sizes, known -> bounds(known.largestPartition()))
        .optional("writes", traffic, Traffic::writes)
        .optional("reads", traffic, Traffic::reads)
        .optional("sizes", sizes, TableWriter::basis)
        .optional("traffic", traffic, TableWriter::basis)
        .list("largest", all(sizes, Sizes::largest), TableWriter::large)
        .list("hottest", all(traffic, Traffic::hottest), TableWriter::hot)
        .list("histogram", all(sizes, Sizes::histogram), TableWriter::bin)
        .list(
            "ranges",
            Joined.join(
                all(sizes, Sizes::ranges), size -> new Placed(size.range(), size.replicas()),
                all(traffic, Traffic::ranges), heat -> new Placed(heat.range(), heat.replicas())),
            TableWriter::rangeFigures)
        .list(
            "nodes",
            Joined.join(
                all(sizes, Sizes::nodes),
                Sizes.OfNode::node,
                all(traffic, Traffic::nodes),
                Traffic.OfNode::node),
            TableWriter::nodeFigures)
        .optional("heatmap", traffic == null ? null : traffic.heatmap(), TableWriter::heatmap)
        .optional("tombstones", table.tombstones(), TableWriter::tombstones)
        .list("percentiles", table.percentiles(), TableWriter::percentile)
        .optional("replication", table.replication(), known -> new TreeMap<>(known.options()))
        .optional(
            "schema", table.schema(), schema -> String.join("\n", Ddl.create(List.of(schema))));
  }

  private static <S, T> List<T> all(@Nullable S source, Function<S, List<T>> items) {
    return source == null ? List.of() : items.apply(source);
  }

  private static JsonObject basis(Sizes sizes) {
    return new JsonObject()
        .put("source", sizes.source())
        .put("basis", sizes.basis())
        .put("countCertainty", sizes.countCertainty())
        .put("byteCertainty", sizes.byteCertainty())
        .put("coverage", coverage(sizes.coverage()));
  }

  private static JsonObject basis(Traffic traffic) {
    return new JsonObject()
        .put("source", traffic.source())
        .put("basis", traffic.basis())
        .put("certainty", traffic.certainty())
        .put("coverage", coverage(traffic.coverage()))
        .put("windowSeconds", traffic.window())
        .put("medianPartition", traffic.medianPartition());
  }

  private static JsonObject coverage(Coverage coverage) {
    return new JsonObject()
        .put("share", coverage.share())
        .list(
            "gaps",
            coverage.gaps(),
            gap ->
                new JsonObject()
                    .optional("range", gap.range(), TableWriter::range)
                    .put("node", gap.node())
                    .put("reason", gap.reason()));
  }

  private static @Nullable JsonObject bounds(@Nullable Bounds bounds) {
    return bounds == null
        ? null
        : new JsonObject().put("atLeast", bounds.atLeast()).put("atMost", bounds.atMost());
  }

  private static JsonObject range(TokenRange range) {
    return new JsonObject().put("start", range.start()).put("end", range.end());
  }

  private static JsonObject large(Sizes.Partition partition) {
    return new JsonObject()
        .put("key", partition.key())
        .put("token", partition.token())
        .put("bytes", partition.bytes())
        .put("rows", partition.rows())
        .put("spanSeconds", partition.span());
  }

  private static JsonObject hot(Traffic.Partition partition) {
    return new JsonObject()
        .put("key", partition.key())
        .put("token", partition.token())
        .put("writes", partition.writes())
        .put("reads", partition.reads())
        .put("error", partition.error())
        .optional(
            "latency",
            partition.latency(),
            latency ->
                new JsonObject()
                    .put("meanSeconds", latency.mean())
                    .put("maxSeconds", latency.max())
                    .put("timeouts", latency.timeouts()));
  }

  static JsonObject bin(Sizes.Bin bin) {
    return new JsonObject()
        .put("atLeast", bin.atLeast())
        .put("atMost", bin.atMost())
        .put("partitions", bin.partitions());
  }

  private static JsonObject rangeFigures(Joined<Placed, Sizes.OfRange, Traffic.OfRange> entry) {
    return range(entry.key().range())
        .put("replicas", entry.key().replicas())
        .put("covers", entry.covers())
        .optional("partitions", entry.size(), Sizes.OfRange::partitions)
        .optional("rows", entry.size(), Sizes.OfRange::rows)
        .optional("bytes", entry.size(), Sizes.OfRange::bytes)
        .optional("writes", entry.traffic(), Traffic.OfRange::writes)
        .optional("reads", entry.traffic(), Traffic.OfRange::reads)
        .optional("writtenBytes", entry.traffic(), Traffic.OfRange::writtenBytes);
  }

  private static JsonObject nodeFigures(Joined<String, Sizes.OfNode, Traffic.OfNode> entry) {
    return new JsonObject()
        .put("node", entry.key())
        .put("covers", entry.covers())
        .optional("partitions", entry.size(), Sizes.OfNode::partitions)
        .optional("rows", entry.size(), Sizes.OfNode::rows)
        .optional("bytes", entry.size(), Sizes.OfNode::bytes)
        .optional("diskBytes", entry.size(), Sizes.OfNode::diskBytes)
        .optional("largestPartition", entry.size(), node -> bounds(node.largestPartition()))
        .optional("writes", entry.traffic(), Traffic.OfNode::writes)
        .optional("reads", entry.traffic(), Traffic.OfNode::reads);
  }

  private static JsonObject heatmap(Heatmap heatmap) {
    return new JsonObject()
        .list("ranges", heatmap.ranges(), TableWriter::range)
        .list(
            "frames",
            heatmap.frames(),
            frame ->
                new JsonObject()
                    .put("offsetSeconds", frame.offset())
                    .put("lengthSeconds", frame.length())
                    .put("writes", frame.writes())
                    .put("reads", frame.reads()));
  }

  private static JsonObject tombstones(Tombstones tombstones) {
    return new JsonObject()
        .put("source", tombstones.source())
        .put("meanPerRead", tombstones.meanPerRead())
        .put("mostPerRead", tombstones.mostPerRead())
        .put("warnings", tombstones.warnings())
        .list(
            "worst",
            tombstones.worst(),
            worst ->
                new JsonObject().put("key", worst.key()).put("tombstones", worst.tombstones()));
  }

  private static JsonObject percentile(Percentile line) {
    return new JsonObject()
        .put("node", line.node())
        .put("percent", line.percent())
        .put("readMicros", line.readMicros())
        .put("writeMicros", line.writeMicros())
        .put("sstables", line.sstables())
        .put("partitionBytes", line.partitionBytes())
        .put("cells", line.cells());
  }
}
