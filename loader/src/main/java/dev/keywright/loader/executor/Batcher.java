package dev.keywright.loader.executor;

import com.datastax.oss.driver.api.core.cql.BatchStatement;
import com.datastax.oss.driver.api.core.cql.BatchType;
import com.datastax.oss.driver.api.core.cql.BatchableStatement;
import com.datastax.oss.driver.api.core.cql.Statement;
import dev.keywright.loader.value.Numbers;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Turns many old rows of one entity into few requests, for a backfill. Not thread-safe.
 *
 * <p>The rows of one partition make an unlogged batch, which Cassandra applies as one mutation and
 * the driver routes to a replica. Additions to one counter become one addition. Nothing is read:
 * rows come with their joined fields, and hot keys must have been marked through the same executor.
 */
public final class Batcher {
  /** Under the 50 KiB at which Cassandra fails a batch, though it spares single partitions. */
  private static final int BATCH_BYTES = 40 << 10;

  private static final int BATCH_ROWS = 200;
  private static final int BYTES_HELD = 8 << 20;
  private static final int BYTES_AROUND_A_VALUE = 16;

  /** Takes each request once it is full. */
  @FunctionalInterface
  public interface Sink {
    /** Takes a request that writes what {@code rows} of the entity put in one table. May block. */
    void accept(Statement<?> request, int rows, int bytes) throws InterruptedException;
  }

  private final SaltCounts salts;
  private final Sink sink;
  private final List<Lane> lanes = new ArrayList<>();
  private long bytesHeld;

  Batcher(RowWriter writer, SaltCounts salts, Sink sink) {
    this.salts = salts;
    this.sink = sink;
    for (Mutator mutator : writer.mutators) {
      lanes.add(mutator.copy.counters.length == 0 ? new Inserts(mutator) : new Counters(mutator));
    }
  }

  /**
   * Adds a row, laid out by its {@link RowShape}, as if written at a time in microseconds. A row
   * whose retention has run out is left out.
   */
  public void add(@Nullable ByteBuffer[] row, long writeMicros) throws InterruptedException {
    for (Lane lane : lanes) {
      Copy copy = lane.mutator.copy;
      @Nullable ByteBuffer[] columns = copy.place(row, salts.known(copy, row));
      int ttl = lane.mutator.timeToLive(row, writeMicros / 1000, System.currentTimeMillis());
      if (columns != null && (ttl > 0 || !lane.mutator.statement.expires)) {
        lane.add(columns, writeMicros, ttl);
      }
    }
    if (bytesHeld > BYTES_HELD) {
      flush();
    }
  }

  /** Hands over every request that is not yet full. */
  public void flush() throws InterruptedException {
    for (Lane lane : lanes) {
      lane.flush();
    }
    bytesHeld = 0;
  }

  private static int bytes(@Nullable ByteBuffer[] columns) {
    int bytes = 0;
    for (ByteBuffer value : columns) {
      bytes += value == null ? 0 : value.remaining() + BYTES_AROUND_A_VALUE;
    }
    return bytes;
  }

  /** What is waiting for one table. */
  private abstract static class Lane {
    final Mutator mutator;

    Lane(Mutator mutator) {
      this.mutator = mutator;
    }

    abstract void add(@Nullable ByteBuffer[] columns, long writeMicros, int ttl)
        throws InterruptedException;

    abstract void flush() throws InterruptedException;
  }

  private static final class Batch {
    final List<BatchableStatement<?>> statements = new ArrayList<>();
    int bytes;
  }

  private final class Inserts extends Lane {
    private final Map<ByteBuffer, Batch> batches = new LinkedHashMap<>();

    Inserts(Mutator mutator) {
      super(mutator);
    }

    @Override
    void add(@Nullable ByteBuffer[] columns, long writeMicros, int ttl)
        throws InterruptedException {
      Batch batch = batches.computeIfAbsent(mutator.copy.partitionKey(columns), _ -> new Batch());
      int bytes = bytes(columns);
      if (batch.bytes + bytes > BATCH_BYTES || batch.statements.size() == BATCH_ROWS) {
        send(batch);
      }
      batch.statements.add(mutator.statement.bindRow(columns, Call.NONE, writeMicros, ttl));
      batch.bytes += bytes;
      bytesHeld += bytes;
    }

    @Override
    void flush() throws InterruptedException {
      for (Batch batch : batches.values()) {
        send(batch);
      }
      batches.clear();
    }

    private void send(Batch batch) throws InterruptedException {
      int rows = batch.statements.size();
      if (rows > 0) {
        sink.accept(
            rows == 1
                ? batch.statements.getFirst()
                : BatchStatement.newInstance(BatchType.UNLOGGED, batch.statements)
                    .setIdempotent(true),
            rows,
            batch.bytes);
      }
      bytesHeld -= batch.bytes;
      batch.statements.clear();
      batch.bytes = 0;
    }
  }

  private static final class Sum {
    final @Nullable ByteBuffer[] columns;
    int rows = 1;

    Sum(@Nullable ByteBuffer[] columns) {
      this.columns = columns;
    }
  }

  private final class Counters extends Lane {
    private final Map<List<@Nullable ByteBuffer>, Sum> sums = new LinkedHashMap<>();

    Counters(Mutator mutator) {
      super(mutator);
    }

    @Override
    void add(@Nullable ByteBuffer[] columns, long writeMicros, int ttl) {
      List<@Nullable ByteBuffer> key = Arrays.asList(columns).subList(0, mutator.copy.keyLength);
      Sum sum = sums.putIfAbsent(key, new Sum(columns));
      if (sum == null) {
        bytesHeld += bytes(columns);
        return;
      }
      sum.rows++;
      for (int i : mutator.copy.counters) {
        sum.columns[i] = Numbers.bigint(number(sum.columns[i]) + number(columns[i]));
      }
    }

    @Override
    void flush() throws InterruptedException {
      for (Sum sum : sums.values()) {
        sink.accept(
            mutator.statement.bindRow(sum.columns, Call.NONE, Planned.NOW, 0),
            sum.rows,
            bytes(sum.columns));
      }
      sums.clear();
    }

    private static long number(@Nullable ByteBuffer bigint) {
      return Objects.requireNonNull(bigint).getLong(0);
    }
  }
}
