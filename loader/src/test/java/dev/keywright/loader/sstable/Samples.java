package dev.keywright.loader.sstable;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.BatchStatement;
import com.datastax.oss.driver.api.core.cql.BatchType;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import dev.keywright.core.measurement.Measurement;
import dev.keywright.core.measurement.Sizes;
import dev.keywright.core.progress.Progress;
import dev.keywright.sandbox.Node;
import dev.keywright.sandbox.Partitioner;
import dev.keywright.sandbox.Sandbox;
import dev.keywright.sandbox.SandboxBuilder;
import dev.keywright.testkit.TestCassandra;
import dev.keywright.testkit.TestClusters;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * SSTables that a real server wrote, with the sizes that Cassandra's sstablepartitions finds.
 *
 * <p>Under the root, {@code compacted/TABLE} has one SSTable, and {@code spread/TABLE} has that one
 * and two later flushes of overlapping keys.
 *
 * @param oracle for each folder, the bytes of each partition, summed over SSTables, by key in hex
 */
record Samples(Path root, Map<Path, Map<String, Long>> oracle) {
  enum Format {
    NB_4_1,
    NB_5_0,
    OA_RANDOM,
    DA;

    /** Each has a table of its name, keyed by (text, int). */
    List<String> compressors() {
      return this == DA || this == NB_5_0
          ? List.of("LZ4", "Snappy", "Deflate", "Zstd", "Noop", "none")
          : List.of("LZ4", "none");
    }
  }

  /** A table with enough partitions to be cut into slices. */
  static final String MANY = "many";

  /** The uncompressed table is also the one whose rows have a TTL. */
  static final String EXPIRING = "none";

  private static final Pattern CSV_LINE =
      Pattern.compile("\".*\",(\\p{XDigit}+),\\w+,\\d+,(\\d+),(?:\\d+,){9}([^,]+),.*");
  private static final Map<Format, Samples> WRITTEN = new EnumMap<>(Format.class);

  static synchronized Samples of(Format format) throws Exception {
    if (!WRITTEN.containsKey(format)) {
      WRITTEN.put(format, write(format));
    }
    return WRITTEN.get(format);
  }

  Path compacted(String table) {
    return root.resolve("compacted").resolve(table);
  }

  Path spread(String table) {
    return root.resolve("spread").resolve(table);
  }

  static Measurement measure(int top, Path... folders) throws InterruptedException {
    return SSTableSizes.measure(List.of(folders), top, Progress.SILENT);
  }

  /** The sizes of the only table, naming up to 1,000 partitions. */
  static Sizes sizes(Path... folders) throws InterruptedException {
    Measurement measurement = measure(1000, folders);
    if (measurement.tables().size() != 1) {
      throw new AssertionError("expected one table: " + measurement.tables());
    }
    return measurement.tables().getFirst().sizes();
  }

  static List<Path> files(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(Files::isRegularFile).sorted().toList();
    }
  }

  /** The first file whose name ends like this. */
  static Path file(Path folder, String ending) throws IOException {
    return files(folder).stream().filter(f -> f.toString().endsWith(ending)).findFirst().get();
  }

  static Path copy(Path from, Path to) throws IOException {
    Files.createDirectories(to);
    for (Path file : files(from)) {
      Files.copy(file, to.resolve(file.getFileName()));
    }
    return to;
  }

  static Path emptyFolder(String name) throws IOException {
    Path folder = Path.of("target", "sstables", name).toAbsolutePath();
    if (Files.exists(folder)) {
      try (Stream<Path> old = Files.walk(folder)) {
        for (Path path : old.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(path);
        }
      }
    }
    return Files.createDirectories(folder);
  }

  static Path tableFolder(Node node, String keyspace, String table) throws IOException {
    try (Stream<Path> tables = Files.list(node.dataDir().resolve(keyspace))) {
      return tables.filter(f -> f.getFileName().toString().startsWith(table + "-")).findAny().get();
    }
  }

  private static Samples write(Format format) throws Exception {
    Path root = emptyFolder(format.name());
    Node shared = TestCassandra.sharedLocal().node();
    if (format == Format.NB_5_0) {
      fill(TestCassandra.sharedLocal().session(), shared, format, root);
      return new Samples(root, askOracle(shared, root));
    }
    try (Sandbox cluster = cluster(format).everyNode(TestClusters::neverRestarted).start();
        CqlSession session = TestClusters.connect(cluster)) {
      fill(session, cluster.node(0), format, root);
      return new Samples(root, askOracle(format == Format.NB_4_1 ? shared : cluster.node(0), root));
    }
  }

  private static SandboxBuilder cluster(Format format) {
    if (format == Format.NB_4_1) {
      return TestClusters.cassandra41();
    }
    SandboxBuilder builder =
        TestClusters.cassandra50()
            .everyNode(node -> node.yaml("storage_compatibility_mode", "NONE"));
    return format == Format.DA
        ? builder.everyNode(node -> node.yaml("sstable", "{selected_format: bti}"))
        : builder.partitioner(Partitioner.RANDOM);
  }

  private static void fill(CqlSession session, Node node, Format format, Path root)
      throws Exception {
    String keyspace = TestClusters.createKeyspace(session, 1);
    List<String> tables = Stream.concat(format.compressors().stream(), Stream.of(MANY)).toList();
    for (String table : tables) {
      session.execute(
          """
          CREATE TABLE %s."%s" (k text, b int, c int, v blob, PRIMARY KEY ((k, b), c))
          WITH compaction = {'class': 'SizeTieredCompactionStrategy', 'enabled': false}
          AND compression = %s AND default_time_to_live = %s
          """
              .formatted(keyspace, table, compression(table), table.equals(EXPIRING) ? 86_400 : 0));
    }
    var random = new Random(1);
    for (int round = 0; round < 3; round++) {
      for (String table : tables) {
        insert(session, keyspace, table, round, random);
      }
      node.flush(keyspace);
      if (round == 0) {
        // A flush always uses a fast compressor; compaction uses the table's own.
        node.compact(keyspace);
        copyLive(node, keyspace, tables, root.resolve("compacted"));
      }
    }
    copyLive(node, keyspace, tables, root.resolve("spread"));
  }

  private static String compression(String table) {
    return switch (table) {
      case "none" -> "{'enabled': false}";
      // Chunks that hardly shrink are then stored as they are.
      case MANY -> "{'class': 'LZ4Compressor', 'min_compress_ratio': 2.2}";
      default -> "{'class': '" + table + "Compressor', 'chunk_length_in_kb': 4}";
    };
  }

  /** Writes skewed partitions, of which the first is wide enough to have a row index. */
  private static void insert(
      CqlSession session, String keyspace, String table, int round, Random random) {
    PreparedStatement insert =
        session.prepare(
            "INSERT INTO %s.\"%s\" (k, b, c, v) VALUES (?, ?, ?, ?)".formatted(keyspace, table));
    int keys = table.equals(MANY) ? (round == 0 ? 4_200 : 500) : 40 + 10 * round;
    var batch = BatchStatement.builder(BatchType.UNLOGGED);
    for (int key = 0; key < keys; key += 1 + random.nextInt(1 + round)) {
      for (int row = 0; row <= 40 / (key + 1); row++) {
        byte[] value = new byte[key == 0 ? 1_700 : random.nextInt(20)];
        random.nextBytes(value);
        String text = "é:" + "k".repeat(key % 30);
        batch.addStatement(insert.bind(text, key, 100 * round + row, ByteBuffer.wrap(value)));
        if ((key == 0 && row % 20 == 19) || batch.getStatementsCount() == 200) {
          session.execute(batch.build());
          batch.clearStatements();
        }
      }
    }
    session.execute(batch.build());
  }

  private static void copyLive(Node node, String keyspace, List<String> tables, Path to)
      throws Exception {
    for (String table : tables) {
      Path folder = tableFolder(node, keyspace, table);
      // The inputs of a compaction are deleted shortly after it ends, and its log last.
      while (files(folder).stream().anyMatch(file -> file.toString().endsWith(".log"))) {
        Thread.sleep(10);
      }
      copy(folder, to.resolve(table));
    }
  }

  private static Map<Path, Map<String, Long>> askOracle(Node node, Path root) throws Exception {
    Map<Path, Map<String, Long>> sizes = new HashMap<>();
    String csv = node.tool("SSTablePartitions", "--csv", "-r", "--min-size", "1B", root.toString());
    for (String line : csv.lines().toList()) {
      Matcher fields = CSV_LINE.matcher(line);
      if (fields.matches()) {
        sizes
            .computeIfAbsent(Path.of(fields.group(3)).getParent(), _ -> new HashMap<>())
            .merge(fields.group(1), Long.parseLong(fields.group(2)), Long::sum);
      }
    }
    if (sizes.isEmpty()) {
      throw new AssertionError("sstablepartitions found nothing: " + csv);
    }
    return sizes;
  }
}
