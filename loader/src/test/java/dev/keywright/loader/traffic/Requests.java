package dev.keywright.loader.traffic;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.Statement;
import dev.keywright.core.measurement.Traffic;
import dev.keywright.core.schema.TableName;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;

/** Sends a known number of requests to a table {@code (k int, c int, v text)} that it creates. */
public final class Requests {
  private static final int IN_FLIGHT = 128;

  private final CqlSession session;
  private final TableName table;
  private final PreparedStatement insert;
  private final PreparedStatement select;

  /** The table is uncompressed and never compacted, so its files are an oracle for sizes. */
  public Requests(CqlSession session, String keyspace) {
    this.session = session;
    this.table = new TableName(keyspace, "t");
    session.execute(
        "CREATE TABLE %s.t (k int, c int, v text, PRIMARY KEY (k, c))".formatted(keyspace)
            + " WITH compression = {'enabled': false} AND speculative_retry = 'NONE'"
            + " AND compaction = {'class': 'SizeTieredCompactionStrategy', 'enabled': false}");
    insert = session.prepare("INSERT INTO %s.t (k, c, v) VALUES (?, ?, 'abc')".formatted(keyspace));
    select = session.prepare("SELECT * FROM %s.t WHERE k = ? LIMIT 1".formatted(keyspace));
  }

  public TableName table() {
    return table;
  }

  /** Writes row {@code i} of the partition {@code key(i)}, to all replicas. */
  public void write(int count, IntUnaryOperator key) throws InterruptedException {
    send(count, i -> insert.bind(key.applyAsInt(i), i).setConsistencyLevel(ConsistencyLevel.ALL));
  }

  public void read(int count, int key, ConsistencyLevel level) throws InterruptedException {
    send(count, _ -> select.bind(key).setConsistencyLevel(level));
  }

  private void send(int count, IntFunction<Statement<?>> request) throws InterruptedException {
    Semaphore slots = new Semaphore(IN_FLIGHT);
    AtomicReference<Throwable> failure = new AtomicReference<>();
    for (int i = 0; i < count && failure.get() == null; i++) {
      slots.acquire();
      var _ =
          session
              .executeAsync(request.apply(i))
              .whenComplete((_, error) -> {
                failure.compareAndSet(null, error);
                slots.release();
              });
    }
    slots.acquire(IN_FLIGHT);
    if (failure.get() != null) {
      throw new AssertionError("a request failed", failure.get());
    }
  }

  /** The hot partition with this key. */
  public static Traffic.Partition find(Traffic traffic, Object key) {
    return traffic.hottest().stream()
        .filter(partition -> partition.key().display().equals(key.toString()))
        .findAny()
        .orElseThrow(() -> new AssertionError(key + " is not among " + traffic.hottest()));
  }
}
