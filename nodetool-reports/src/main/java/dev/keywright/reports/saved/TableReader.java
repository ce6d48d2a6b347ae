package dev.keywright.reports.saved;

import dev.keywright.core.key.PartitionKey;
import dev.keywright.core.measurement.Bounds;
import dev.keywright.core.measurement.Certainty;
import dev.keywright.core.measurement.Coverage;
import dev.keywright.core.measurement.Heatmap;
import dev.keywright.core.measurement.Percentile;
import dev.keywright.core.measurement.Sizes;
import dev.keywright.core.measurement.Source;
import dev.keywright.core.measurement.TableMeasurement;
import dev.keywright.core.measurement.Tombstones;
import dev.keywright.core.measurement.Traffic;
import dev.keywright.core.parser.CqlParser;
import dev.keywright.core.ring.Partitioner;
import dev.keywright.core.ring.Replication;
import dev.keywright.core.ring.Token;
import dev.keywright.core.ring.TokenRange;
import dev.keywright.core.schema.Table;
import dev.keywright.core.schema.TableName;
import dev.keywright.reports.json.JsonValue;
import dev.keywright.reports.saved.Joined.Covers;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads what {@link TableWriter} wrote. */
record TableReader(@Nullable Partitioner partitioner) {
  /** A schema that cannot be read costs a note, not the figures. */
  TableMeasurement read(JsonValue table, Consumer<String> notes) {
    var name = new TableName(table.get("keyspace").text(), table.get("name").text());
    String ddl = table.optional("schema", JsonValue::text);
    Table schema =
        ddl == null
            ? null
            : CqlParser.schema("schema", ddl).tables().stream().findFirst().orElse(null);
    if (ddl != null && schema == null) {
      notes.accept("The saved schema of " + name.dotted() + " could not be read.");
    }
    return new TableMeasurement(
        name,
        schema,
        table.optional("replication", options -> new Replication(options.texts())),
        table.optional("sizes", basis -> sizes(table, basis)),
        table.optional("traffic", basis -> traffic(table, basis)),
        table.optional("tombstones", TableReader::tombstones),
        table.get("percentiles").list(TableReader::percentile));
  }

  Token token(JsonValue token) {
    if (partitioner == null) {
      throw token.fault("cannot be read, because cluster.partitioner is missing");
    }
    return token.parsed(partitioner::parse, "a token of " + partitioner.simpleName());
  }

  private Sizes sizes(JsonValue table, JsonValue basis) {
    return new Sizes(
        basis.get("source").constant(Source.class),
        basis.get("basis").text(),
        basis.get("countCertainty").constant(Certainty.class),
        basis.get("byteCertainty").constant(Certainty.class),
        coverage(basis.get("coverage")),
        count(table, "partitions"),
        count(table, "rows"),
        count(table, "bytes"),
        table.optional("largestPartition", TableReader::bounds),
        table.get("largest").list(this::large),
        table.get("histogram").list(TableReader::bin),
        entries(table.get("ranges"), Covers.TRAFFIC, this::sizeOfRange),
        entries(table.get("nodes"), Covers.TRAFFIC, TableReader::sizeOfNode));
  }

  private Traffic traffic(JsonValue table, JsonValue basis) {
    return new Traffic(
        basis.get("source").constant(Source.class),
        basis.get("basis").text(),
        basis.get("certainty").constant(Certainty.class),
        coverage(basis.get("coverage")),
        basis.optional("windowSeconds", JsonValue::duration),
        count(table, "writes"),
        count(table, "reads"),
        count(basis, "medianPartition"),
        table.get("hottest").list(this::hot),
        entries(table.get("ranges"), Covers.SIZE, this::trafficOfRange),
        entries(
            table.get("nodes"),
            Covers.SIZE,
            node ->
                new Traffic.OfNode(
                    node.get("node").text(), count(node, "writes"), count(node, "reads"))),
        table.optional("heatmap", this::heatmap));
  }

  private static <T> List<T> entries(
      JsonValue list, Covers except, Function<JsonValue, T> convert) {
    return list.list(entry -> entry).stream()
        .filter(entry -> entry.get("covers").constant(Covers.class) != except)
        .map(convert)
        .toList();
  }

  private Coverage coverage(JsonValue coverage) {
    return new Coverage(
        coverage.get("share").real(),
        coverage
            .get("gaps")
            .list(gap ->
                new Coverage.Gap(
                    gap.optional("range", this::range),
                    gap.optional("node", JsonValue::text),
                    gap.get("reason").text())));
  }

  private TokenRange range(JsonValue range) {
    return new TokenRange(token(range.get("start")), token(range.get("end")));
  }

  private Sizes.Partition large(JsonValue partition) {
    return new Sizes.Partition(
        key(partition),
        partition.optional("token", this::token),
        count(partition, "bytes"),
        count(partition, "rows"),
        partition.optional("spanSeconds", JsonValue::duration));
  }

  private Traffic.Partition hot(JsonValue partition) {
    return new Traffic.Partition(
        key(partition),
        partition.optional("token", this::token),
        count(partition, "writes"),
        count(partition, "reads"),
        partition.get("error").count(),
        partition.optional("latency", TableReader::latency));
  }

  private static Traffic.Latency latency(JsonValue latency) {
    return new Traffic.Latency(
        latency.get("meanSeconds").duration(),
        latency.get("maxSeconds").duration(),
        latency.get("timeouts").count());
  }

  private Sizes.OfRange sizeOfRange(JsonValue entry) {
    return new Sizes.OfRange(
        range(entry),
        entry.get("replicas").list(JsonValue::text),
        count(entry, "partitions"),
        count(entry, "rows"),
        count(entry, "bytes"));
  }

  private Traffic.OfRange trafficOfRange(JsonValue entry) {
    return new Traffic.OfRange(
        range(entry),
        entry.get("replicas").list(JsonValue::text),
        count(entry, "writes"),
        count(entry, "reads"),
        count(entry, "writtenBytes"));
  }

  private static Sizes.OfNode sizeOfNode(JsonValue node) {
    return new Sizes.OfNode(
        node.get("node").text(),
        count(node, "partitions"),
        count(node, "rows"),
        count(node, "bytes"),
        count(node, "diskBytes"),
        node.optional("largestPartition", TableReader::bounds));
  }

  private Heatmap heatmap(JsonValue heatmap) {
    List<TokenRange> ranges = heatmap.get("ranges").list(this::range);
    return new Heatmap(ranges, heatmap.get("frames").list(frame -> frame(frame, ranges.size())));
  }

  private static Heatmap.Frame frame(JsonValue frame, int ranges) {
    List<Long> writes = frame.get("writes").list(JsonValue::count);
    List<Long> reads = frame.get("reads").list(JsonValue::count);
    if (writes.size() != ranges || reads.size() != ranges) {
      throw frame.fault("should have writes and reads for each of the " + ranges + " ranges");
    }
    return new Heatmap.Frame(
        frame.get("offsetSeconds").duration(),
        frame.get("lengthSeconds").duration(),
        writes,
        reads);
  }

  private static Bounds bounds(JsonValue bounds) {
    var read = new Bounds(bounds.get("atLeast").count(), count(bounds, "atMost"));
    if (read.atMost() != null && read.atMost() < read.atLeast()) {
      throw bounds.fault("has atMost below atLeast");
    }
    return read;
  }

  private static Sizes.Bin bin(JsonValue bin) {
    return new Sizes.Bin(
        bounds(bin).atLeast(), bin.get("atMost").count(), bin.get("partitions").count());
  }

  private static Tombstones tombstones(JsonValue tombstones) {
    return new Tombstones(
        tombstones.get("source").constant(Source.class),
        tombstones.optional("meanPerRead", JsonValue::real),
        count(tombstones, "mostPerRead"),
        count(tombstones, "warnings"),
        tombstones
            .get("worst")
            .list(worst -> new Tombstones.Partition(key(worst), worst.get("tombstones").count())));
  }

  private static Percentile percentile(JsonValue line) {
    return new Percentile(
        line.get("node").text(),
        line.get("percent").real(),
        line.optional("readMicros", JsonValue::real),
        line.optional("writeMicros", JsonValue::real),
        line.optional("sstables", JsonValue::real),
        count(line, "partitionBytes"),
        count(line, "cells"));
  }

  private static PartitionKey key(JsonValue partition) {
    return new PartitionKey(partition.get("key").list(JsonValue::text));
  }

  private static @Nullable Long count(JsonValue object, String field) {
    return object.optional(field, JsonValue::count);
  }
}
