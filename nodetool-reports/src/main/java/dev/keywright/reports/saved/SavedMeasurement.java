package dev.keywright.reports.saved;

import dev.keywright.core.failure.InputException;
import dev.keywright.core.measurement.Cluster;
import dev.keywright.core.measurement.Measurement;
import dev.keywright.core.measurement.Sizes;
import dev.keywright.core.measurement.TableMeasurement;
import dev.keywright.core.measurement.Traffic;
import dev.keywright.core.ring.Node;
import dev.keywright.core.ring.Partitioner;
import dev.keywright.core.ring.Token;
import dev.keywright.core.ring.TokenRange;
import dev.keywright.reports.json.JsonObject;
import dev.keywright.reports.json.JsonReader;
import dev.keywright.reports.json.JsonValue;
import dev.keywright.reports.json.JsonWriter;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The JSON that {@code measure} and {@code report} print, and that {@code report} and {@code diff}
 * read back.
 *
 * <p>Reading gives the measurement that was written. Findings are not read: they are worked out
 * again, against the reader's limits. Unknown fields are passed over, so a release may add some
 * without raising the format version.
 */
public final class SavedMeasurement {
  private static final String KIND = "measurement";

  private SavedMeasurement() {}

  /** The fields of a measurement. */
  public static JsonObject json(Measurement measurement) {
    Cluster cluster = measurement.cluster();
    var clusterJson =
        new JsonObject()
            .put("name", cluster.name())
            .optional("partitioner", cluster.partitioner(), Partitioner::simpleName);
    if (cluster.partitioner() == null) {
      anyToken(measurement)
          .ifPresent(token -> clusterJson.put("tokensOf", token.partitioner().simpleName()));
    }
    return new JsonObject()
        .put("kind", KIND)
        .put("takenAt", measurement.takenAt())
        .put("cluster", clusterJson.list("nodes", cluster.nodes(), SavedMeasurement::json))
        .list("tables", measurement.tables(), SavedMeasurement::json)
        .put("notes", measurement.notes())
        .put("partial", measurement.partial());
  }

  /** One entry of a measurement's tables. */
  public static JsonObject json(TableMeasurement table) {
    return TableWriter.json(table);
  }

  /** One entry of a table's histogram. */
  public static JsonObject json(Sizes.Bin bin) {
    return TableWriter.bin(bin);
  }

  private static JsonObject json(Node node) {
    return new JsonObject()
        .put("address", node.address())
        .put("datacenter", node.datacenter())
        .put("rack", node.rack())
        .put("up", node.up())
        .put("version", node.version())
        .put("loadBytes", node.loadBytes())
        .put("ownership", node.ownership())
        .put("tokens", node.tokens());
  }

  /**
   * Reads a saved measurement, and leaves the stream open.
   *
   * @param file its name in messages
   * @throws InputException if the stream holds anything else, or a later format
   */
  public static Measurement read(String file, InputStream in) throws IOException {
    JsonValue root = JsonReader.read(file, in);
    requireMeasurement(file, root);
    JsonValue cluster = root.get("cluster");
    Partitioner partitioner = cluster.optional("partitioner", SavedMeasurement::partitioner);
    var tables =
        new TableReader(
            partitioner != null
                ? partitioner
                : cluster.optional("tokensOf", SavedMeasurement::partitioner));
    List<String> notes = new ArrayList<>(root.get("notes").list(JsonValue::text));
    return new Measurement(
        root.optional(
            "takenAt",
            at ->
                at.parsed(
                    text -> Instant.parse(text.replace(' ', 'T')),
                    "a time such as 2026-01-31T12:00:00Z")),
        new Cluster(
            cluster.optional("name", JsonValue::text),
            partitioner,
            cluster.get("nodes").list(node -> node(node, tables))),
        root.get("tables").list(table -> tables.read(table, notes::add)),
        List.copyOf(notes),
        Objects.equals(root.optional("partial", JsonValue::truth), true));
  }

  private static void requireMeasurement(String file, JsonValue root) {
    String fix = "; save one with keywright measure --format json";
    if (!root.has("formatVersion")) {
      throw new InputException(
          file + ": not a saved measurement, as it has no formatVersion" + fix);
    }
    long version = root.get("formatVersion").count();
    if (version > JsonWriter.FORMAT_VERSION) {
      throw new InputException(
          "%s: saved in format version %s, and this Keywright reads up to %s; use a later release"
              .formatted(file, version, JsonWriter.FORMAT_VERSION));
    }
    if (!KIND.equals(root.optional("kind", JsonValue::text))) {
      throw new InputException(
          file + ": this is the JSON of another Keywright command, not a measurement" + fix);
    }
  }

  private static Partitioner partitioner(JsonValue name) {
    return Partitioner.named(name.text()).orElseThrow(() -> name.fault("is no known partitioner"));
  }

  private static Node node(JsonValue node, TableReader reader) {
    return new Node(
        node.get("address").text(),
        node.optional("datacenter", JsonValue::text),
        node.optional("rack", JsonValue::text),
        node.get("tokens").list(reader::token),
        node.optional("up", JsonValue::truth),
        node.optional("version", JsonValue::text),
        node.optional("loadBytes", JsonValue::count),
        node.optional("ownership", JsonValue::real));
  }

  /** Where the partitioner is unknown, any one token tells how all are to be read. */
  private static Optional<Token> anyToken(Measurement measurement) {
    return Stream.concat(
            measurement.cluster().nodes().stream().flatMap(node -> node.tokens().stream()),
            measurement.tables().stream().flatMap(SavedMeasurement::tokens))
        .findFirst();
  }

  private static Stream<Token> tokens(TableMeasurement table) {
    List<@Nullable Token> tokens = new ArrayList<>();
    List<@Nullable TokenRange> ranges = new ArrayList<>();
    Sizes sizes = table.sizes();
    if (sizes != null) {
      sizes.largest().forEach(partition -> tokens.add(partition.token()));
      sizes.ranges().forEach(range -> ranges.add(range.range()));
      sizes.coverage().gaps().forEach(gap -> ranges.add(gap.range()));
    }
    Traffic traffic = table.traffic();
    if (traffic != null) {
      traffic.hottest().forEach(partition -> tokens.add(partition.token()));
      traffic.ranges().forEach(range -> ranges.add(range.range()));
      traffic.coverage().gaps().forEach(gap -> ranges.add(gap.range()));
      ranges.addAll(traffic.heatmap() == null ? List.of() : traffic.heatmap().ranges());
    }
    return Stream.concat(
        tokens.stream().filter(Objects::nonNull),
        ranges.stream().filter(Objects::nonNull).map(TokenRange::end));
  }
}
