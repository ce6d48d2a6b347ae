package dev.keywright.benchmarks;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.BatchStatement;
import com.datastax.oss.driver.api.core.cql.BatchType;
import com.datastax.oss.driver.api.core.cql.BatchableStatement;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import dev.keywright.sandbox.Node;
import dev.keywright.sandbox.Sandbox;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A table to measure: rows of about 136 bytes, spread over the partitions by Zipf's law with
 * exponent 1, or one to a partition. It is filled by plain CQL and compacted.
 */
record Fixture(String name, int partitions, long rows) {
  static final String KEYSPACE = "benchmark";
  static final List<Fixture> ALL =
      List.of(
          new Fixture("wide", 100_000, 20_000_000),
          new Fixture("narrow", 10_000_000, 10_000_000),
          new Fixture("small", 100, 10_000));

  private static final int PAYLOAD_BYTES = 116;
  private static final int BATCH_ROWS = 100;
  private static final Instant START = Instant.parse("2024-01-01T00:00:00Z");
  private static final Duration SPAN = Duration.ofDays(730);

  String table() {
    return KEYSPACE + "." + name;
  }

  /** The folder of the table's SSTables. */
  Path folder(Node node) throws IOException {
    try (Stream<Path> tables = Files.list(node.dataDir().resolve(KEYSPACE))) {
      return tables
          .filter(path -> path.getFileName().toString().startsWith(name + "-"))
          .findAny()
          .orElseThrow();
    }
  }

  /** Fills the table, unless an earlier run finished doing so. */
  void fill(Sandbox sandbox) throws InterruptedException, IOException {
    Path done = sandbox.directory().resolve(name + ".filled");
    if (Files.exists(done)) {
      return;
    }
    System.err.println("Filling " + table());
    try (CqlSession session = Sessions.open(sandbox.node(0).address(), sandbox.node(0).port())) {
      session.execute(
          "CREATE KEYSPACE IF NOT EXISTS "
              + KEYSPACE
              + " WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}");
      session.execute(
          "CREATE TABLE IF NOT EXISTS "
              + table()
              + " (key bigint, at timestamp, payload blob, PRIMARY KEY (key, at))");
      insert(session);
    }
    sandbox.flush(KEYSPACE, name);
    sandbox.compact(KEYSPACE, name);
    Files.createFile(done);
  }

  private void insert(CqlSession session) throws InterruptedException {
    PreparedStatement insert =
        session.prepare("INSERT INTO " + table() + " (key, at, payload) VALUES (?, ?, ?)");
    double harmonic = IntStream.rangeClosed(1, partitions).mapToDouble(rank -> 1.0 / rank).sum();
    var random = new SplittableRandom(1);
    var inFlight = new InFlight(8);
    List<BatchableStatement<?>> batch = new ArrayList<>();
    long left = rows;
    for (long rank = partitions; rank >= 1; rank--) {
      long count = rank == 1 ? left : 1 + Math.round((rows - partitions) / harmonic / rank);
      left -= count;
      for (long row = 0; row < count; row++) {
        byte[] payload = new byte[PAYLOAD_BYTES];
        random.nextBytes(payload);
        batch.add(
            insert.bind(
                rank, START.plusMillis(SPAN.toMillis() * row / count), ByteBuffer.wrap(payload)));
        if (batch.size() == BATCH_ROWS) {
          BatchStatement full = BatchStatement.newInstance(BatchType.UNLOGGED, batch);
          inFlight.submit(() -> session.executeAsync(full));
          batch.clear();
        }
      }
    }
    batch.forEach(session::execute);
    inFlight.drain();
  }
}
