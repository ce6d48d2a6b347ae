package dev.keywright.loader.live;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.AsyncResultSet;
import com.datastax.oss.driver.api.core.cql.BoundStatement;
import dev.keywright.loader.executor.Sender;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/**
 * Sends the statements of live calls and tallies each by its partition. One call may fan out into
 * dozens, so statements queue here rather than overflow a connection.
 */
final class TallyingSender implements Sender {
  /** Under the 1,024 that the driver allows on one connection. */
  private static final int IN_FLIGHT = 768;

  /** Just over Cassandra's own limits, so that its verdict comes first where it has one. */
  static final Duration TIMEOUT = Duration.ofSeconds(6);

  private record Waiting(
      String table,
      Access access,
      BoundStatement statement,
      CompletableFuture<AsyncResultSet> answer) {}

  private final CqlSession session;
  private final ConsistencyLevel consistency;
  private final Map<String, TableTally> tallies;
  private final Queue<Waiting> queue = new ArrayDeque<>();
  private int inFlight;
  private boolean closed;
  private volatile long lastSent = System.nanoTime();

  TallyingSender(
      CqlSession session, ConsistencyLevel consistency, Map<String, TableTally> tallies) {
    this.session = session;
    this.consistency = consistency;
    this.tallies = tallies;
  }

  @Override
  public CompletionStage<AsyncResultSet> send(
      String table, Access access, BoundStatement statement) {
    var waiting = new Waiting(table, access, statement, new CompletableFuture<>());
    if (admit(waiting)) {
      dispatch(waiting);
    }
    return waiting.answer;
  }

  /** When the latest statement was sent, by {@link System#nanoTime}. */
  long lastSent() {
    return lastSent;
  }

  /** Sends nothing more. Calls that are under way never finish. */
  synchronized void close() {
    closed = true;
    queue.clear();
  }

  private synchronized boolean admit(Waiting waiting) {
    if (closed) {
      return false;
    } else if (inFlight == IN_FLIGHT) {
      queue.add(waiting);
      return false;
    }
    inFlight++;
    return true;
  }

  /** The statement that takes the place of one that has been answered. */
  private synchronized @Nullable Waiting successor() {
    Waiting next = queue.poll();
    inFlight -= next == null ? 1 : 0;
    return next;
  }

  /** Loops rather than recurses, as with no node up every statement fails at once. */
  private void dispatch(@Nullable Waiting first) {
    for (Waiting next = first; next != null; next = successor()) {
      Waiting waiting = next;
      long sent = System.nanoTime();
      lastSent = sent;
      CompletionStage<AsyncResultSet> answer =
          session.executeAsync(
              waiting.statement.setConsistencyLevel(consistency).setTimeout(TIMEOUT));
      boolean pending = !answer.toCompletableFuture().isDone();
      answer.whenComplete((result, error) -> {
        tally(waiting, System.nanoTime() - sent, error);
        if (pending) {
          dispatch(successor());
        }
        if (error == null) {
          waiting.answer.complete(result);
        } else {
          waiting.answer.completeExceptionally(error);
        }
      });
      if (pending) {
        return;
      }
    }
  }

  private void tally(Waiting waiting, long nanos, @Nullable Throwable error) {
    TableTally tally = tallies.get(waiting.table);
    ByteBuffer key = waiting.statement.getRoutingKey();
    if (tally != null && key != null) {
      tally.record(key, waiting.access, nanos, error != null && Outcomes.isTimeout(error));
    }
  }
}
