package dev.keywright.loader.scan;

import com.datastax.oss.driver.api.core.cql.AsyncResultSet;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import dev.keywright.core.failure.ClusterException;
import dev.keywright.core.ring.TokenRange;
import dev.keywright.loader.connection.Connection;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Gets one worker's pages, retrying with smaller pages, other nodes and pauses. */
final class Fetcher {
  private static final Duration SLOW_PAGE = Duration.ofSeconds(2);
  private static final long FIRST_PAUSE_MILLIS = 100;
  private static final int MOST_NODE_FAILURES = 4;

  /** A page that no retry would bring. */
  static final class Stuck extends Exception {
    private static final long serialVersionUID = 1;

    /** Whether a narrower range might be readable. */
    final boolean divisible;

    Stuck(String reason, boolean divisible) {
      super(reason, null, false, false);
      this.divisible = divisible;
    }
  }

  /** A row for each partition, with its key and count, and whether the part may hold more. */
  record Counts(Iterable<Row> partitions, boolean full) {}

  private final Connection connection;
  private final RangeQuery query;
  private final Counting counting;
  private final Replicas replicas;
  private final Pace pace;
  private final PageSize pageSize = new PageSize();
  private final Deque<String> coordinators = new ArrayDeque<>();

  Fetcher(
      Connection connection, RangeQuery query, Counting counting, Replicas replicas, Pace pace) {
    this.connection = connection;
    this.query = query;
    this.counting = counting;
    this.replicas = replicas;
    this.pace = pace;
  }

  /** Chooses the nodes for the requests that follow. */
  void begin(Piece piece) throws InterruptedException {
    coordinators.clear();
    pace.enter();
    try {
      coordinators.addAll(replicas.choose(piece));
    } finally {
      pace.leave();
    }
  }

  /** The next page of a part of the piece. The paging state is null for its first. */
  AsyncResultSet page(Piece piece, TokenRange part, @Nullable ByteBuffer pagingState)
      throws Stuck, InterruptedException {
    int nodeFailures = 0;
    while (true) {
      try {
        long start = System.nanoTime();
        AsyncResultSet page =
            send(query.rows(part, pageSize.rows()).setPagingState(pagingState), piece);
        pageSize.received(page.remaining(), page.getExecutionInfo().getResponseSizeInBytes());
        if (System.nanoTime() - start > SLOW_PAGE.toNanos()) {
          pace.slowDown();
        }
        return page;
      } catch (ClusterException failure) {
        Trouble trouble = Trouble.of(failure);
        if (trouble.kind() == Trouble.Kind.SLOW) {
          pace.slowDown();
        }
        if (trouble.kind() != Trouble.Kind.HEAVY) {
          coordinators.poll();
          Thread.sleep(FIRST_PAUSE_MILLIS << nodeFailures);
        }
        boolean down = trouble.kind() == Trouble.Kind.DOWN;
        if (down ? ++nodeFailures > MOST_NODE_FAILURES : !pageSize.shrink()) {
          throw new Stuck(trouble.reason(), !down);
        }
      }
    }
  }

  /** The server's row counts for the first partitions of a part; empty if it cannot give them. */
  Optional<Counts> counts(Piece piece, TokenRange part) throws InterruptedException {
    try {
      AsyncResultSet page = send(counting.rowsByPartition(part), piece);
      return Optional.of(new Counts(page.currentPage(), page.remaining() == counting.partitions()));
    } catch (ClusterException | Stuck readRowByRowInstead) {
      return Optional.empty();
    }
  }

  private AsyncResultSet send(SimpleStatement statement, Piece piece)
      throws Stuck, InterruptedException {
    pace.enter();
    try {
      coordinators.removeIf(node -> !connection.reaches(node));
      if (coordinators.isEmpty()) {
        coordinators.addAll(replicas.coordinators(piece));
      }
      if (coordinators.isEmpty()) {
        throw new Stuck(replicas.absence(piece), false);
      }
      AsyncResultSet answer =
          connection.await(replicas.send(statement, piece, coordinators.peek()));
      pace.answered();
      return answer;
    } finally {
      pace.leave();
    }
  }
}
