package dev.keywright.plugin.size;

import dev.keywright.tally.RangeIndex;
import dev.keywright.tally.RingSlices;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.cassandra.db.ColumnFamilyStore;
import org.apache.cassandra.dht.Murmur3Partitioner.LongToken;
import org.apache.cassandra.dht.Range;
import org.apache.cassandra.dht.Token;
import org.apache.cassandra.exceptions.InvalidRequestException;

/**
 * The sizing of one table, which goes on in the background so that no query can time out.
 *
 * <p>The work is cut into segments of at most one of the {@link RingSlices}. Each segment takes a
 * fresh view of the table, so no SSTable is kept from deletion for the whole job, and only a small
 * part of a memtable is copied at a time.
 */
public final class SizeJob {
  /** A job for which nobody has asked for this long is given up. */
  static final Duration ABANDONED_AFTER = Duration.ofMinutes(2);

  private final ColumnFamilyStore store;
  private final RangeIndex ranges;
  private final int top;
  private final List<Range<Token>> segments;
  private final AtomicInteger taken = new AtomicInteger();
  private final AtomicInteger finished = new AtomicInteger();
  private final CompletableFuture<StoredSizes> result = new CompletableFuture<>();
  private final StoredSizes total;
  private int workersLeft;

  private volatile long lastAskedNanos = System.nanoTime();
  private volatile long deliveredNanos;
  private volatile boolean delivered;

  /** Sizes those of the {@code ranges} whose last token is {@code wanted}. */
  public SizeJob(ColumnFamilyStore store, RangeIndex ranges, LongPredicate wanted, int top) {
    this.store = store;
    this.ranges = ranges;
    this.top = top;
    this.segments = segments(ranges, wanted);
    this.total = new StoredSizes(ranges, top);
    this.workersLeft = SizeJobs.THREADS;
  }

  private static List<Range<Token>> segments(RangeIndex ranges, LongPredicate wanted) {
    long[] ends =
        LongStream.concat(
                IntStream.range(0, ranges.size()).mapToLong(ranges::end),
                IntStream.range(0, RingSlices.COUNT).mapToLong(RingSlices::end))
            .sorted()
            .toArray();
    List<Range<Token>> segments = new ArrayList<>();
    long start = Long.MIN_VALUE;
    for (long end : ends) {
      if (end > start && wanted.test(ranges.end(ranges.rangeOf(end)))) {
        segments.add(new Range<>(new LongToken(start), new LongToken(end)));
      }
      start = end;
    }
    return segments;
  }

  /** One thread's share of the work. Never throws: a fault is the job's result. */
  void work(Storage storage) {
    try {
      finish(sizeSegments(storage));
    } catch (Throwable fault) {
      result.completeExceptionally(fault);
    }
  }

  private StoredSizes sizeSegments(Storage storage) throws IOException {
    StoredSizes sizes = new StoredSizes(ranges, top);
    for (int i = taken.getAndIncrement();
        i < segments.size() && !result.isDone();
        i = taken.getAndIncrement()) {
      if (abandoned() || !store.isValid()) {
        throw new CancellationException("the table was dropped, or nobody asked for the result");
      }
      sizes.add(storage, store, segments.get(i));
      finished.incrementAndGet();
    }
    return sizes;
  }

  private synchronized void finish(StoredSizes share) {
    total.merge(share);
    if (--workersLeft == 0) {
      result.complete(total);
    }
  }

  /** The sizes, if they are ready within {@code patience}. */
  public Optional<StoredSizes> await(Duration patience) {
    lastAskedNanos = System.nanoTime();
    try {
      StoredSizes sizes = result.get(patience.toMillis(), TimeUnit.MILLISECONDS);
      markDelivered();
      return Optional.of(sizes);
    } catch (TimeoutException e) {
      return Optional.empty();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return Optional.empty();
    } catch (ExecutionException | CancellationException e) {
      markDelivered();
      throw new InvalidRequestException(
          "sizing " + store.metadata() + " failed: " + e.getMessage());
    }
  }

  private void markDelivered() {
    if (!delivered) {
      deliveredNanos = System.nanoTime();
      delivered = true;
    }
  }

  /** The part of the work that is done, from 0 to 1. */
  public double progress() {
    return segments.isEmpty() ? 1 : (double) finished.get() / segments.size();
  }

  boolean abandoned() {
    return System.nanoTime() - lastAskedNanos > ABANDONED_AFTER.toNanos();
  }

  /** Whether the result was first handed out at least this long ago. */
  boolean deliveredAtLeast(Duration ago) {
    return delivered && System.nanoTime() - deliveredNanos >= ago.toNanos();
  }
}
