package dev.keywright.loader.scan;

import dev.keywright.core.progress.Progress;
import dev.keywright.core.ring.Replication;
import dev.keywright.core.ring.Ring;
import dev.keywright.core.ring.TokenRange;
import dev.keywright.core.schema.Table;
import dev.keywright.loader.connection.Connection;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Reads every row of a table once, in parallel, from the replicas of each token range.
 *
 * <p>It backs off when the cluster slows. A page that fails is asked for again with fewer rows and
 * from other replicas; then its range is halved until the unreadable part is isolated, and that
 * part is reported as a gap. An interrupt ends the reading at once, with the rest as gaps. Only a
 * failure that no retry can mend, such as a missing permission or a dropped table, is thrown.
 */
public final class RangeReader {
  /** The reason of a gap that an interrupt left. */
  public static final String INTERRUPTED = "interrupted";

  private static final Duration GIVE_UP_AFTER = Duration.ofMinutes(2);

  private final Connection connection;
  private final Replication replication;
  private final Table table;
  private final ScanOptions options;

  /** A reader of one table of a keyspace that has this replication. */
  public RangeReader(
      Connection connection, Replication replication, Table table, ScanOptions options) {
    this.connection = connection;
    this.replication = replication;
    this.table = table;
    this.options = options;
  }

  /**
   * Reads the whole ring.
   *
   * @param selectors CQL for what to select after the partition key columns
   * @param sinks makes the sink of each worker
   * @param label names the work in its progress bar
   */
  public <S extends PartitionSink> Reading<S> read(
      List<String> selectors, Supplier<S> sinks, String label, Progress progress) {
    TokenRange all = connection.ring().partitioner().wholeRing();
    return read(List.of(all), selectors, sinks, label, progress);
  }

  /**
   * Reads some disjoint ranges, such as the gaps of an earlier reading. The rest counts as read.
   */
  public <S extends PartitionSink> Reading<S> read(
      List<TokenRange> ranges,
      List<String> selectors,
      Supplier<S> sinks,
      String label,
      Progress progress) {
    Ring ring = connection.ring();
    var query = new RangeQuery(table, ring.partitioner(), selectors);
    var counting = new Counting(connection, query);
    var replicas =
        new Replicas(connection, ring, replication, table, counting, options.consistency());
    List<S> workers = Stream.generate(sinks).limit(options.workers(ring.nodes().size())).toList();
    var pace = new Pace(workers.size());
    try (Progress.Task task = progress.start(label, Pieces.PROGRESS_STEPS)) {
      var pieces = new Pieces(ring, ranges, task);
      boolean finished =
          inParallel(
              workers,
              sink ->
                  work(
                      sink,
                      new Fetcher(connection, query, counting, replicas, pace),
                      query,
                      pieces,
                      pace));
      pieces.missRest(INTERRUPTED);
      return new Reading<>(workers, pieces.coverage(), !finished, replicas.agreement());
    }
  }

  private static void work(
      PartitionSink sink, Fetcher fetcher, RangeQuery query, Pieces pieces, Pace pace)
      throws InterruptedException {
    for (Optional<Piece> next = pieces.next(); next.isPresent(); next = pieces.next()) {
      long start = System.nanoTime();
      boolean whole = new PieceReader(next.get(), query, fetcher, sink, pieces).read();
      pieces.done(next.get(), Duration.ofNanos(System.nanoTime() - start));
      if (!whole && pace.silence().compareTo(GIVE_UP_AFTER) > 0) {
        pieces.missRest("not tried, as no read had succeeded for two minutes");
      }
    }
  }

  private interface Work {
    void run(PartitionSink sink) throws InterruptedException;
  }

  /** Runs a thread for each sink, and returns when all have ended; false if interrupted. */
  private static boolean inParallel(List<? extends PartitionSink> sinks, Work work) {
    ExecutorService threads = Executors.newFixedThreadPool(sinks.size());
    var results = new ExecutorCompletionService<PartitionSink>(threads);
    try {
      for (PartitionSink sink : sinks) {
        var _ =
            results.submit(() -> {
              work.run(sink);
              return sink;
            });
      }
      for (int i = 0; i < sinks.size(); i++) {
        results.take().get();
      }
      return true;
    } catch (InterruptedException _) {
      return false;
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException failure
          ? failure
          : new IllegalStateException(e);
    } finally {
      stop(threads);
    }
  }

  /** The sinks may be read only once their threads are gone, so a second interrupt must wait. */
  private static void stop(ExecutorService threads) {
    threads.shutdownNow();
    threads.close();
  }
}
