package dev.keywright.loader.sstable;

import dev.keywright.core.ring.Partitioner;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.DoubleConsumer;

/**
 * One pass over the indexes of a table's SSTables. Its figures stand only if the audit rejects none
 * of them.
 *
 * @param largest the largest first
 */
record TableWalk(PartitionTally tally, List<TableWalk.Keyed> largest, Audit audit) {
  /** A partition's key and size. */
  record Keyed(IndexEntry entry, long bytes) {}

  /** How many entries make it worth a cursor's while to seek to a slice of its own. */
  private static final int ENTRIES_PER_SEEK = 512;

  private static final int MAX_SLICES = 256;

  /** Each cursor holds up to about 100 KiB of buffers. */
  private static final int CURSORS_AT_ONCE = 512;

  /**
   * Walks SSTables that share a partitioner. A large Murmur3 table is cut into slices of the ring,
   * which are merged on all cores.
   *
   * @param progress is told each share of the work as it ends
   */
  static TableWalk of(List<SSTable> sstables, int top, DoubleConsumer progress)
      throws InterruptedException {
    var audit = new Audit(sstables);
    PartitionTally tally = tally(sstables, top, audit, progress);
    audit.compareWithStatistics();
    List<Keyed> largest = new ArrayList<>();
    for (PartitionTally.Large large : tally.largest()) {
      large.pieces().forEach(audit::compareWithData);
      Piece piece = large.pieces().getFirst();
      try {
        largest.add(new Keyed(piece.keyed(), large.bytes()));
      } catch (UnreadableFileException e) {
        audit.reject(piece.sstable(), e);
      }
    }
    return new TableWalk(tally, largest, audit);
  }

  private static PartitionTally tally(
      List<SSTable> sstables, int top, Audit audit, DoubleConsumer progress)
      throws InterruptedException {
    List<Slice> slices = Slice.equal(sliceCount(sstables));
    int cores = Runtime.getRuntime().availableProcessors();
    int threads = Math.clamp(CURSORS_AT_ONCE / sstables.size(), 1, cores);
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    try {
      var total = new PartitionTally(top, 0);
      List<Future<?>> merges = new ArrayList<>();
      for (Slice slice : slices) {
        merges.add(pool.submit(() -> total.merge(merge(sstables, slice, top, audit))));
      }
      for (Future<?> merge : merges) {
        merge.get();
        progress.accept(1.0 / slices.size());
      }
      return total;
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw new IllegalStateException("a merge of SSTables failed", e);
    } finally {
      pool.shutdownNow();
    }
  }

  /**
   * Many short slices share the cores evenly. They also let the JIT see a slice begin and end
   * before it compiles the merge, which it would otherwise compile several times.
   */
  private static int sliceCount(List<SSTable> sstables) {
    if (sstables.getFirst().partitioner() != Partitioner.MURMUR3) {
      return 1;
    }
    long entries = sstables.stream().mapToLong(one -> one.statistics().sizes().total()).sum();
    long worthwhile = entries / sstables.size() / ENTRIES_PER_SEEK;
    return Integer.highestOneBit(Math.clamp(worthwhile, 1, MAX_SLICES));
  }

  private static PartitionTally merge(List<SSTable> sstables, Slice slice, int top, Audit audit) {
    boolean needsKeys = sstables.size() > 1;
    List<Cursor> cursors =
        sstables.stream()
            .map(sstable -> new Cursor(sstable, slice, needsKeys, audit))
            .filter(cursor -> !cursor.ended())
            .toList();
    var tally = new PartitionTally(top, slice.first());
    new Merge(cursors, tally).run();
    return tally;
  }
}
