package dev.keywright.benchmarks;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.BoundStatement;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;

/** The peer of {@code load}: a bare driver loop of single inserts. Prints their rate. */
public final class BaselineInserts {
  private static final int IN_FLIGHT = 512;
  private static final int PAYLOAD_BYTES = 116;

  private BaselineInserts() {}

  /**
   * Takes the host, the port, how many seconds to write for, the number of partitions, and whether
   * payloads are random. Zeros cost the node less, as they compress to nothing.
   */
  public static void main(String[] args) throws InterruptedException {
    long nanos = TimeUnit.SECONDS.toNanos(Long.parseLong(args[2]));
    long partitions = Long.parseLong(args[3]);
    boolean random = Boolean.parseBoolean(args[4]);
    try (CqlSession session = Sessions.open(args[0], Integer.parseInt(args[1]))) {
      session.execute("DROP KEYSPACE IF EXISTS baseline");
      session.execute(
          "CREATE KEYSPACE baseline"
              + " WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}");
      session.execute(
          "CREATE TABLE baseline.wide (key bigint, at timestamp, payload blob, PRIMARY KEY (key, at))");
      PreparedStatement insert =
          session.prepare("INSERT INTO baseline.wide (key, at, payload) VALUES (?, ?, ?)");
      ByteBuffer zeros = ByteBuffer.allocate(PAYLOAD_BYTES);
      var values = new SplittableRandom(1);
      var inFlight = new InFlight(IN_FLIGHT);
      long start = System.nanoTime();
      long rows = 0;
      for (; rows % IN_FLIGHT != 0 || System.nanoTime() - start < nanos; rows++) {
        ByteBuffer payload = random ? randomPayload(values) : zeros;
        BoundStatement bound = insert.bind(rows % partitions, Instant.ofEpochMilli(rows), payload);
        inFlight.submit(() -> session.executeAsync(bound));
      }
      inFlight.drain();
      System.out.println(rows * 1e9 / (System.nanoTime() - start));
    }
  }

  private static ByteBuffer randomPayload(SplittableRandom values) {
    byte[] payload = new byte[PAYLOAD_BYTES];
    values.nextBytes(payload);
    return ByteBuffer.wrap(payload);
  }
}
