package dev.keywright.loader.load;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.Statement;
import com.datastax.oss.driver.api.core.servererrors.QueryValidationException;
import dev.keywright.core.failure.ClusterException;
import dev.keywright.core.progress.Progress;
import dev.keywright.loader.connection.Failures;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a bounded amount of writing in flight, and counts what the cluster acknowledges.
 *
 * <p>A failed request that is safe to repeat is sent again after a growing pause, during which it
 * keeps its room: so a slow cluster slows the writer. The first request that runs out of patience
 * ends the whole history, as one with holes would measure wrong.
 */
final class Pipeline {
  /** Room is counted in rows. A request takes at least this many, so at most 512 are in flight. */
  private static final int LEAST_ROOM = 12;

  private static final int ROOM = 512 * LEAST_ROOM;
  private static final int MOST_ROOM = ROOM / 2;
  private static final int BYTES_AS_A_ROW = 1024;
  private static final Duration TIMEOUT = Duration.ofSeconds(6);
  private static final Duration PATIENCE = Duration.ofSeconds(10);
  private static final long FIRST_PAUSE_MILLIS = 50;
  private static final long LONGEST_PAUSE_MILLIS = 1000;
  private static final long POLL_MILLIS = 50;

  final LongAdder written = new LongAdder();
  final LongAdder retries = new LongAdder();
  private final CqlSession session;
  private final ConsistencyLevel consistency;
  private final Progress.Task task;
  private final Semaphore room = new Semaphore(ROOM);
  private final AtomicReference<@Nullable ClusterException> failure = new AtomicReference<>();
  private volatile boolean closed;

  Pipeline(CqlSession session, ConsistencyLevel consistency, Progress.Task task) {
    this.session = session;
    this.consistency = consistency;
    this.task = task;
  }

  /** Sends a request once there is room; throws the failure of an earlier one. */
  void send(Statement<?> request, int rows, int bytes) throws InterruptedException {
    int taken = Math.clamp(Math.max(rows, bytes / BYTES_AS_A_ROW), LEAST_ROOM, MOST_ROOM);
    acquire(taken);
    Statement<?> statement = request.setConsistencyLevel(consistency).setTimeout(TIMEOUT);
    new Request(statement, rows, taken, System.nanoTime()).attempt(FIRST_PAUSE_MILLIS);
  }

  /** Waits until all is acknowledged; throws the first failure. */
  void drain() throws InterruptedException {
    acquire(ROOM);
    room.release(ROOM);
  }

  /** Repeats nothing more, and gives requests in flight a moment to be counted. */
  void close() throws InterruptedException {
    closed = true;
    if (room.tryAcquire(ROOM, 1, TimeUnit.SECONDS)) {
      room.release(ROOM);
    }
  }

  private void acquire(int amount) throws InterruptedException {
    boolean acquired = false;
    while (!acquired) {
      acquired = room.tryAcquire(amount, POLL_MILLIS, TimeUnit.MILLISECONDS);
      ClusterException failed = failure.get();
      if (failed != null) {
        room.release(acquired ? amount : 0);
        throw failed;
      }
    }
  }

  private final class Request {
    private final Statement<?> statement;
    private final int rows;
    private final int taken;
    private final long firstSent;

    Request(Statement<?> statement, int rows, int taken, long firstSent) {
      this.statement = statement;
      this.rows = rows;
      this.taken = taken;
      this.firstSent = firstSent;
    }

    void attempt(long pause) {
      CompletionStage<?> answer = session.executeAsync(statement);
      answer.whenComplete((_, error) -> answered(error, pause));
    }

    private void answered(@Nullable Throwable error, long pause) {
      if (error == null) {
        written.add(rows);
        task.advance(rows);
      } else if (mayRepeat(error)) {
        retries.increment();
        CompletableFuture.delayedExecutor(pause, TimeUnit.MILLISECONDS, Runnable::run)
            .execute(() -> attempt(Math.min(LONGEST_PAUSE_MILLIS, 2 * pause)));
        return;
      } else {
        failure.compareAndSet(null, Failures.translate(error));
      }
      room.release(taken);
    }

    private boolean mayRepeat(Throwable error) {
      return !closed
          && Boolean.TRUE.equals(statement.isIdempotent())
          && !(Failures.root(error) instanceof QueryValidationException)
          && System.nanoTime() - firstSent < PATIENCE.toNanos();
    }
  }
}
