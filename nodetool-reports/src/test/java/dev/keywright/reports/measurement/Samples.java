package dev.keywright.reports.measurement;

import dev.keywright.core.cql.Literals;
import dev.keywright.core.key.KeyCodec;
import dev.keywright.core.key.PartitionKey;
import dev.keywright.core.measurement.Bounds;
import dev.keywright.core.measurement.Certainty;
import dev.keywright.core.measurement.Cluster;
import dev.keywright.core.measurement.Coverage;
import dev.keywright.core.measurement.Heatmap;
import dev.keywright.core.measurement.Measurement;
import dev.keywright.core.measurement.Sizes;
import dev.keywright.core.measurement.Source;
import dev.keywright.core.measurement.TableMeasurement;
import dev.keywright.core.measurement.Traffic;
import dev.keywright.core.parser.CqlParser;
import dev.keywright.core.ring.Node;
import dev.keywright.core.ring.Partitioner;
import dev.keywright.core.ring.Replication;
import dev.keywright.core.ring.Ring;
import dev.keywright.core.ring.Token;
import dev.keywright.core.ring.TokenRange;
import dev.keywright.core.schema.Table;
import dev.keywright.core.schema.TableName;
import dev.keywright.reports.finding.Thresholds;
import dev.keywright.reports.output.Format;
import dev.keywright.reports.output.Report;
import dev.keywright.reports.text.Medium;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Made-up measurements whose parts agree with each other, for tests of how they are shown. */
public final class Samples {
  public static final long MIB = 1 << 20;

  /** Keys that would be markup, commands or reordered text if they were not escaped. */
  public static final List<String> HOSTILE_KEYS =
      List.of(
          "</script><img src=x onerror=\"document.title='owned'\">",
          "it's \"quoted\" & `ticked` | piped \\| **bold** [link](x)",
          "\033[2J\033]0;owned\007\r\nsecond line\u009b31m",
          "abc" + Character.toString(0x202E) + "def",
          "漢字のキー".repeat(30));

  private static final int KEYS = 2000;
  private static final int SECONDS = 30;

  private record Key(PartitionKey key, Token token, int range, long bytes, long writes) {}

  private final Cluster cluster;
  private final Ring ring;
  private final Replication replication;
  private final List<List<String>> replicas;

  public Samples(Partitioner partitioner, int nodes, int tokensEach, int factor) {
    var random = new Random(7);
    List<Node> members = new ArrayList<>();
    for (int i = 1; i <= nodes; i++) {
      List<Token> tokens =
          Stream.generate(
                  () -> partitioner.token(ByteBuffer.allocate(8).putLong(0, random.nextLong())))
              .limit(tokensEach)
              .toList();
      members.add(
          new Node(
              "10.0.0." + i,
              "dc1",
              "rack1",
              tokens,
              true,
              "5.0.9",
              (900 + random.nextInt(300)) * MIB,
              (double) factor / nodes));
    }
    cluster = new Cluster("Sample Cluster", partitioner, members);
    ring = cluster.ring().orElseThrow();
    replication = Replication.ofFactor(factor);
    replicas =
        ring.replicas(replication).orElseThrow().stream()
            .map(holders -> holders.stream().map(Node::address).toList())
            .toList();
  }

  /** Three nodes with one replica. */
  public static Samples small() {
    return new Samples(Partitioner.MURMUR3, 3, 16, 1);
  }

  /** A report's text in one format. */
  public static String written(Report report, Format format) {
    var text = new StringWriter();
    try {
      format.write(report, text, Medium.FILE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  public Measurement measurement(TableMeasurement... tables) {
    return new Measurement(
        Instant.parse("2026-03-01T12:00:00Z"), cluster, List.of(tables), List.of());
  }

  public MeasurementReport report(TableMeasurement... tables) {
    return MeasurementReport.of(measurement(tables), Thresholds.DEFAULT);
  }

  /**
   * A table whose first key has this size and rate; the other keys fall away from a tenth of it.
   */
  public TableMeasurement table(String name, long largestBytes, long writesPerSecond) {
    return table(name, largestBytes, writesPerSecond, rank -> "customer-" + (7000 + rank));
  }

  /** An oversized and hot table whose first keys are {@link #HOSTILE_KEYS}. */
  public TableMeasurement hostileTable() {
    return table(
        "hostile",
        400 * MIB,
        5000,
        rank -> rank < HOSTILE_KEYS.size() ? HOSTILE_KEYS.get(rank) : "key " + rank);
  }

  /** A scan of this share of the ring that found one partition. */
  public static TableMeasurement scanned(double share, long bytes) {
    boolean whole = share == 1;
    var sizes =
        new Sizes(
            Source.SCAN,
            "Live rows.",
            whole ? Certainty.EXACT : Certainty.BOUND,
            Certainty.ESTIMATE,
            whole
                ? Coverage.COMPLETE
                : new Coverage(share, List.of(new Coverage.Gap(null, null, "interrupted"))),
            1L,
            null,
            bytes,
            new Bounds(bytes, whole ? bytes : null),
            List.of(),
            List.of(),
            List.of(),
            List.of());
    return new TableMeasurement(
        new TableName("shop", "orders"), null, null, sizes, null, null, List.of());
  }

  /** A table as nodetool tablestats tells of it. */
  public TableMeasurement summary(String name, Bounds largest) {
    List<Sizes.OfNode> nodes =
        cluster.nodes().stream()
            .map(node -> new Sizes.OfNode(node.address(), 1000L, null, null, 50 * MIB, largest))
            .toList();
    var sizes =
        new Sizes(
            Source.NODETOOL,
            "Flushed data only.",
            Certainty.ESTIMATE,
            Certainty.BOUND,
            Coverage.COMPLETE,
            1000L,
            null,
            null,
            largest,
            List.of(),
            List.of(),
            List.of(),
            nodes);
    return new TableMeasurement(
        new TableName("shop", name), null, null, sizes, null, null, List.of());
  }

  private TableMeasurement table(
      String name, long bytes, long rate, IntFunction<String> keyOfRank) {
    Table schema =
        CqlParser.schema(
                "sample",
                "CREATE TABLE shop."
                    + name
                    + " (customer text, at timestamp, body text, PRIMARY KEY (customer, at)) WITH CLUSTERING ORDER BY (at DESC);")
            .tables()
            .getFirst();
    List<Key> keys = new ArrayList<>();
    for (int rank = 0; rank < KEYS; rank++) {
      var key = new PartitionKey(List.of(Literals.text(keyOfRank.apply(rank))));
      Token token = ring.partitioner().token(KeyCodec.of(schema).encode(key));
      long divisor = rank == 0 ? 1 : 10L * rank;
      keys.add(
          new Key(
              key,
              token,
              ring.indexOf(token),
              Math.max(40, bytes / divisor),
              rate * SECONDS / divisor));
    }
    return new TableMeasurement(
        schema.name(), schema, replication, sizes(keys), traffic(keys), null, List.of());
  }

  private Sizes sizes(List<Key> keys) {
    long[] bytes = byRange(keys, Key::bytes);
    List<TokenRange> ranges = ring.ranges();
    Map<Long, Long> bins = new TreeMap<>();
    keys.forEach(key ->
        bins.merge(
            key.bytes() - key.bytes() % (Long.highestOneBit(key.bytes()) / 32), 1L, Long::sum));
    long total = Arrays.stream(bytes).sum();
    return new Sizes(
        Source.SCAN,
        "Live rows only.",
        Certainty.EXACT,
        Certainty.ESTIMATE,
        Coverage.COMPLETE,
        (long) KEYS,
        total / 200,
        total,
        Bounds.exactly(keys.getFirst().bytes()),
        keys.stream()
            .limit(20)
            .map(key ->
                new Sizes.Partition(
                    key.key(), key.token(), key.bytes(), key.bytes() / 200, Duration.ofDays(90)))
            .toList(),
        bins.entrySet().stream()
            .map(bin ->
                new Sizes.Bin(
                    bin.getKey(),
                    bin.getKey() + Long.highestOneBit(bin.getKey()) / 32 - 1,
                    bin.getValue()))
            .toList(),
        IntStream.range(0, bytes.length)
            .mapToObj(i ->
                new Sizes.OfRange(ranges.get(i), replicas.get(i), null, bytes[i] / 200, bytes[i]))
            .toList(),
        byNode(bytes).entrySet().stream()
            .map(node ->
                new Sizes.OfNode(
                    node.getKey(), null, node.getValue() / 200, node.getValue(), null, null))
            .toList());
  }

  private Traffic traffic(List<Key> keys) {
    long[] writes = byRange(keys, Key::writes);
    List<TokenRange> ranges = ring.ranges();
    return new Traffic(
        Source.PLUGIN,
        "Every request was counted.",
        Certainty.EXACT,
        Coverage.COMPLETE,
        Duration.ofSeconds(SECONDS),
        Arrays.stream(writes).sum(),
        0L,
        keys.get(KEYS / 2).writes(),
        keys.stream()
            .limit(20)
            .map(key -> new Traffic.Partition(key.key(), key.token(), key.writes(), 0L, 0, null))
            .toList(),
        IntStream.range(0, writes.length)
            .mapToObj(i -> new Traffic.OfRange(ranges.get(i), replicas.get(i), writes[i], 0L, null))
            .toList(),
        byNode(writes).entrySet().stream()
            .map(node -> new Traffic.OfNode(node.getKey(), node.getValue(), 0L))
            .toList(),
        heatmap(keys));
  }

  private Heatmap heatmap(List<Key> keys) {
    List<TokenRange> bands = ring.partitioner().split(ring.partitioner().wholeRing(), 64);
    List<Long> writes =
        bands.stream()
            .map(band ->
                keys.stream().filter(key -> band.contains(key.token())).mapToLong(Key::writes).sum()
                    / SECONDS)
            .toList();
    return new Heatmap(
        bands,
        IntStream.range(0, SECONDS)
            .mapToObj(second ->
                new Heatmap.Frame(
                    Duration.ofSeconds(second),
                    Duration.ofSeconds(1),
                    writes,
                    Collections.nCopies(bands.size(), 0L)))
            .toList());
  }

  private long[] byRange(List<Key> keys, ToLongFunction<Key> figure) {
    long[] sums = new long[replicas.size()];
    keys.forEach(key -> sums[key.range()] += figure.applyAsLong(key));
    return sums;
  }

  private Map<String, Long> byNode(long[] byRange) {
    Map<String, Long> sums = new TreeMap<>();
    for (int i = 0; i < byRange.length; i++) {
      for (String node : replicas.get(i)) {
        sums.merge(node, byRange[i], Long::sum);
      }
    }
    return sums;
  }
}
