package dev.keywright.modeler.reader;

import dev.keywright.core.failure.InputException;
import dev.keywright.core.finding.Limits;
import dev.keywright.core.ring.Partitioner;
import dev.keywright.core.schema.TableName;
import dev.keywright.core.unit.ByteSizes;
import dev.keywright.core.unit.Counts;
import dev.keywright.modeler.bucket.Width;
import dev.keywright.modeler.split.SplitRule;
import dev.keywright.modeler.workload.ClusterShape;
import dev.keywright.modeler.workload.Entity;
import dev.keywright.modeler.workload.Pins;
import dev.keywright.modeler.workload.Query;
import dev.keywright.modeler.workload.Sql;
import dev.keywright.modeler.workload.Workload;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;

/** Reads and checks a workload file. Every fault is an {@link InputException} with its line. */
public final class WorkloadReader {
  private static final int MOST_NODES = 10_000;
  private static final int MOST_QUERIES = 20_000;

  private static final Pattern HOT_KEYS = Pattern.compile("(?i) for hot keys$");

  private WorkloadReader() {}

  /** The workload in a file. */
  public static Workload read(Path file) throws IOException {
    if (Files.isDirectory(file)) {
      throw new InputException(file + " is a folder; name a workload file");
    }
    try (InputStream in = Files.newInputStream(file)) {
      return read(file.toString(), in);
    }
  }

  /** The workload in a stream, which is left open; errors call it {@code fileName}. */
  public static Workload read(String fileName, InputStream in) throws IOException {
    return read(fileName, YamlFile.text(fileName, in));
  }

  /** The workload in this text; errors call it {@code fileName}. */
  public static Workload read(String fileName, String text) {
    Value.Section root =
        new YamlFile(fileName)
            .parse(text)
            .section("keyspace", "cluster", "limits", "types", "entities", "queries", "accept");
    String keyspace = root.get("keyspace").as(WorkloadReader::keyspace);
    ClusterShape cluster =
        root.find("cluster").map(WorkloadReader::cluster).orElse(ClusterShape.DEFAULT);
    var types = new ColumnTypes(cluster.version());
    root.find("types").ifPresent(value -> value.entries().values().forEach(types::define));
    Map<String, Entity> entities = new LinkedHashMap<>();
    for (Value value : some(root.get("entities"))) {
      String name = nameOf(value);
      if (entities.put(name, new EntityReader(name, value, types).read()) != null) {
        throw value.error("'" + name + "' appears twice in entities");
      }
    }
    return new Workload(
        keyspace,
        cluster,
        root.find("limits").map(WorkloadReader::limits).orElse(Limits.DEFAULT),
        List.copyOf(entities.values()),
        some(root.get("queries")).stream().map(value -> query(value, entities)).toList(),
        root.find("accept").map(WorkloadReader::accepted).orElse(Map.of()));
  }

  /** The name that a mapping's entry declares. */
  static String nameOf(Value entry) {
    try {
      return Names.declared(entry.key());
    } catch (IllegalArgumentException e) {
      throw entry.error(String.valueOf(e.getMessage()));
    }
  }

  private static Collection<Value> some(Value value) {
    Collection<Value> entries = value.entries().values();
    if (entries.isEmpty() || entries.size() > MOST_QUERIES) {
      throw value.error(
          value.key() + " needs from 1 to " + Counts.format(MOST_QUERIES) + " entries");
    }
    return entries;
  }

  private static String keyspace(String text) {
    String name = Names.ofTable(text);
    if (new TableName(name, "").isSystem()) {
      throw new IllegalArgumentException("'" + name + "' is one of the server's own keyspaces");
    }
    return name;
  }

  private static ClusterShape cluster(Value value) {
    Value.Section parts = value.section("nodes", "replication", "version", "partitioner");
    ClusterShape usual = ClusterShape.DEFAULT;
    Integer nodes = parts.read("nodes", text -> Figures.whole(text, MOST_NODES));
    Integer replicas = parts.read("replication", text -> Figures.whole(text, MOST_NODES));
    if (nodes != null && replicas != null && replicas > nodes) {
      throw value.error("replication " + replicas + " needs more than " + Counts.of(nodes, "node"));
    }
    int nodeCount =
        nodes != null ? nodes : Math.max(usual.nodes(), replicas == null ? 1 : replicas);
    return new ClusterShape(
        nodeCount,
        replicas != null ? replicas : Math.min(nodeCount, usual.replication()),
        parts.read("version", WorkloadReader::version, usual.version()),
        parts.read("partitioner", WorkloadReader::partitioner, usual.partitioner()),
        nodes == null || replicas == null);
  }

  private static int version(String text) {
    if (!text.matches("[3-9]([.,-].*)?")) {
      throw new IllegalArgumentException(
          "'" + text + "' is not a Cassandra version from 3.0 up, such as 4.1 or 5.0");
    }
    return text.charAt(0) - '0';
  }

  private static Partitioner partitioner(String text) {
    return Partitioner.named(text)
        .orElseThrow(() ->
            new IllegalArgumentException("'" + text + "' must be murmur3, random or ordered"));
  }

  private static Limits limits(Value value) {
    Value.Section parts =
        value.section("partition", "writes_per_partition", "reads_per_partition", "fan_out");
    Limits usual = Limits.DEFAULT;
    long bytes = parts.read("partition", ByteSizes::parse, usual.partitionBytes());
    if (bytes < 1024) {
      throw parts.get("partition").error("partition must be at least 1 KiB; give a unit: 100 MiB");
    }
    return new Limits(
        bytes,
        parts.read("writes_per_partition", Figures::rate, usual.writesPerPartition()),
        parts.read("reads_per_partition", Figures::rate, usual.readsPerPartition()),
        parts.read("fan_out", text -> Figures.whole(text, SplitRule.MOST_SALTS), usual.fanOut()));
  }

  private static Query query(Value value, Map<String, Entity> entities) {
    Value.Section parts =
        value.isMapping()
            ? value.section("sql", "rate", "peak", "span", "table", "bucket", "salt")
            : new Value.Section(value, Map.of("sql", value));
    Value source = parts.get("sql");
    var named = new Value(source.file(), value.key(), source.line(), source.node());
    Sql sql = named.as(text -> SqlReader.read(text, entities));
    Entity entity = Objects.requireNonNull(entities.get(sql.entity()));
    var pins =
        new Pins(
            parts.read("table", Names::ofTable),
            parts.read("bucket", text -> bucket(text, entity)),
            parts.read("salt", WorkloadReader::salt),
            parts.read("salt", text -> HOT_KEYS.matcher(text).find(), false));
    if (!(sql instanceof Sql.Select) && !pins.equals(Pins.NONE)) {
      throw value.error(value.key() + ": a write reaches every table, so pins belong on a SELECT");
    }
    return new Query(
        nameOf(value),
        value.line(),
        source.text().replaceAll("\\s*\\R\\s*", " "),
        sql,
        parts.read("rate", Figures::rate),
        parts.read("peak", Figures::rate),
        parts.read("span", Figures::duration),
        pins);
  }

  private static int salt(String text) {
    return text.equalsIgnoreCase("none")
        ? 1
        : Figures.whole(HOT_KEYS.matcher(text).replaceFirst(""), SplitRule.MOST_SALTS);
  }

  private static Pins.BucketPin bucket(String text, Entity entity) {
    if (text.equalsIgnoreCase("none")) {
      return new Pins.NoBucket();
    } else if (entity.sequence() != null) {
      String number = text.toLowerCase(Locale.ROOT).replaceFirst("(values|rows)$", "");
      return new Pins.SequenceBucket(Figures.whole(number, Integer.MAX_VALUE));
    } else if (entity.time() == null) {
      throw new IllegalArgumentException(
          "a bucket comes from the row's own time, and " + entity.name() + " has no 'time'");
    }
    return Width.parse(text).<Pins.BucketPin>map(Pins.TimeBucket::new).orElse(new Pins.NoBucket());
  }

  private static Map<String, String> accepted(Value value) {
    Map<String, String> reasons = new LinkedHashMap<>();
    value.entries().forEach((finding, reason) -> reasons.put(finding, reason.text()));
    return reasons;
  }
}
