package dev.keywright.loader.copy;

import com.datastax.oss.driver.api.core.cql.AsyncResultSet;
import com.datastax.oss.driver.api.core.cql.BoundStatement;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.servererrors.QueryValidationException;
import dev.keywright.core.failure.ClusterException;
import dev.keywright.core.failure.InputException;
import dev.keywright.core.ring.TokenRange;
import dev.keywright.loader.connection.Connection;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.concurrent.CompletionStage;

/** Writes one worker's rows to the target, and records a range once all its writes have landed. */
final class CopySink implements RowSink {
  /** What the workers share. */
  record Job(
      Connection connection,
      Side source,
      Mapping mapping,
      Inserts inserts,
      RateLimit rate,
      Checkpoint checkpoint) {}

  private record Write(BoundStatement statement, CompletionStage<AsyncResultSet> answer) {
    long bytes() {
      return statement.getValues().stream().mapToLong(ByteBuffer::remaining).sum();
    }
  }

  private static final int IN_FLIGHT = 64;
  private static final long IN_FLIGHT_BYTES = 2 << 20;
  private static final int ATTEMPTS = 6;
  private static final long FIRST_PAUSE_MILLIS = 250;

  /** Older than any real write, so that a delete sent to the target still wins. */
  private static final long OLDEST = 1;

  private final Job job;
  private final Stamp unknown;
  private final Deque<Write> inFlight = new ArrayDeque<>();
  private long pageArrived = System.nanoTime();
  private long inFlightBytes;
  private long rows;
  private long undated;

  CopySink(Job job) {
    this.job = job;
    Duration defaultTtl = job.source().table().timeToLive().orElse(Duration.ZERO);
    unknown = new Stamp(OLDEST, (int) defaultTtl.toSeconds());
  }

  long rows() {
    return rows;
  }

  /** The rows that had no cell from which to read a write time and TTL. */
  long undated() {
    return undated;
  }

  @Override
  public void beginPage() {
    pageArrived = System.nanoTime();
  }

  @Override
  public void row(Row row) throws InterruptedException {
    RowImage image =
        job.source()
            .image(row)
            .orElseThrow(() ->
                new InputException(
                    "A row has no place under the new key: a value that the key needs is null."));
    Optional<Stamp> promoted = job.mapping().promotedStamp(row);
    if (promoted.isEmpty() && !job.inserts().isDated(image)) {
      undated++;
    }
    job.rate().awaitTurn();
    long age = Duration.ofNanos(System.nanoTime() - pageArrived).toSeconds();
    for (BoundStatement statement : job.inserts().of(image, promoted.orElse(unknown), age)) {
      var write = new Write(statement, job.connection().session().executeAsync(statement));
      inFlight.add(write);
      inFlightBytes += write.bytes();
      while (inFlight.size() >= IN_FLIGHT || inFlightBytes > IN_FLIGHT_BYTES) {
        landOldest();
      }
    }
    rows++;
  }

  @Override
  public void endRange(TokenRange range) throws InterruptedException {
    while (!inFlight.isEmpty()) {
      landOldest();
    }
    job.checkpoint().add(range);
  }

  private void landOldest() throws InterruptedException {
    Write write = inFlight.remove();
    inFlightBytes -= write.bytes();
    CompletionStage<AsyncResultSet> answer = write.answer();
    for (int attempt = 1; ; attempt++) {
      try {
        job.connection().await(answer);
        return;
      } catch (ClusterException e) {
        if (e.getCause() instanceof QueryValidationException) {
          throw new ClusterException("The copy stopped. " + e.getMessage(), e);
        } else if (attempt == ATTEMPTS) {
          throw new ClusterException(
              "The copy stopped; the same command resumes it. " + e.getMessage(), e);
        }
        Thread.sleep(FIRST_PAUSE_MILLIS << (attempt - 1));
        answer = job.connection().session().executeAsync(write.statement());
      }
    }
  }
}
