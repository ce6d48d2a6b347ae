package dev.keywright.benchmarks;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.AsyncResultSet;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.metadata.token.TokenRange;
import com.datastax.oss.driver.internal.core.metadata.token.Murmur3Token;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.LongAccumulator;
import java.util.concurrent.atomic.LongAdder;

/**
 * DSBulk's way of counting: reads every row's partition key by token range, 5,000 rows a page and
 * eight ranges for each core, and counts in the client.
 */
final class BaselineScan {
  private final LongAdder rows = new LongAdder();
  private final LongAccumulator largest = new LongAccumulator(Math::max, 0);

  /** Arguments: host, port, and a table whose partition key is {@code key bigint}. */
  public static void main(String[] args) throws InterruptedException {
    var scan = new BaselineScan();
    int cores = Runtime.getRuntime().availableProcessors();
    try (CqlSession session = Sessions.open(args[0], Integer.parseInt(args[1]))) {
      PreparedStatement select =
          session.prepare(
              "SELECT key FROM " + args[2] + " WHERE token(key) > ? AND token(key) <= ?");
      var ring = session.getMetadata().getTokenMap().orElseThrow();
      var minimum = new Murmur3Token(Long.MIN_VALUE);
      var inFlight = new InFlight(2 * cores);
      for (TokenRange range :
          ring.newTokenRange(minimum, new Murmur3Token(Long.MAX_VALUE)).splitEvenly(8 * cores)) {
        var statement =
            select
                .bind()
                .setToken(0, range.getStart())
                .setToken(1, range.getEnd())
                .setPageSize(5000);
        inFlight.submit(
            () -> session.executeAsync(statement).thenCompose(page -> scan.count(page, 0, 0)));
      }
      inFlight.drain();
    }
    System.out.println(scan.rows + " rows, " + scan.largest + " in the largest partition");
  }

  private CompletionStage<Boolean> count(AsyncResultSet page, long lastKey, long lastRun) {
    long key = lastKey;
    long run = lastRun;
    rows.add(page.remaining());
    for (Row row : page.currentPage()) {
      long next = row.getLong(0);
      run = next == key ? run + 1 : 1;
      key = next;
      largest.accumulate(run);
    }
    return page.hasMorePages()
        ? countNext(page, key, run)
        : CompletableFuture.completedFuture(true);
  }

  private CompletionStage<Boolean> countNext(AsyncResultSet page, long key, long run) {
    return page.fetchNextPage().thenCompose(next -> count(next, key, run));
  }
}
