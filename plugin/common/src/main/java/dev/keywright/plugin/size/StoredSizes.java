package dev.keywright.plugin.size;

import dev.keywright.tally.RangeIndex;
import dev.keywright.tally.SizeTally;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.PriorityQueue;
import org.apache.cassandra.db.ColumnFamilyStore;
import org.apache.cassandra.db.lifecycle.SSTableSet;
import org.apache.cassandra.db.lifecycle.View;
import org.apache.cassandra.db.memtable.Memtable;
import org.apache.cassandra.dht.Range;
import org.apache.cassandra.dht.Token;
import org.apache.cassandra.io.sstable.format.SSTableReader;
import org.apache.cassandra.utils.ByteBufferUtil;
import org.apache.cassandra.utils.concurrent.OpOrder;

/**
 * The bytes that a table's partitions take on this node, each summed over its SSTables and
 * memtables. Not thread-safe.
 *
 * <p>Indexes do not say what is overwritten, deleted or expired, so that counts until compaction
 * removes it. {@link #mayHoldDeletions} and {@link #splitPartitions} tell whether any can exist.
 */
public final class StoredSizes {
  private final SizeTally tally;
  private long splitPartitions;
  private boolean mayHoldDeletions;

  StoredSizes(RangeIndex ranges, int top) {
    tally = SizeTally.byBytes(ranges, top);
  }

  /** Adds the partitions of a range that does not wrap, as they are stored at this moment. */
  void add(Storage storage, ColumnFamilyStore store, Range<Token> range) throws IOException {
    List<PartitionCursor> cursors = new ArrayList<>();
    ColumnFamilyStore.RefViewFragment view = null;
    try {
      OpOrder.Group reading = store.readOrdering.start();
      try {
        view =
            store.selectAndReference(
                View.select(SSTableSet.CANONICAL, sstable -> sstable.intersects(List.of(range))));
        for (Memtable memtable : view.memtables) {
          if (!memtable.isClean()) {
            cursors.add(new MemtableCursor(storage, memtable, range));
            mayHoldDeletions = true;
          }
        }
      } finally {
        reading.close();
      }
      for (SSTableReader sstable : view.sstables) {
        for (var part : sstable.getPositionsForRanges(List.of(range))) {
          cursors.add(storage.partitions(sstable, range, part.lowerPosition, part.upperPosition));
          mayHoldDeletions |= sstable.mayHaveTombstones();
        }
      }
      addMerged(cursors);
    } finally {
      cursors.forEach(PartitionCursor::close);
      if (view != null) {
        view.release();
      }
    }
  }

  private void addMerged(List<PartitionCursor> cursors) throws IOException {
    PriorityQueue<PartitionCursor> heads = new PriorityQueue<>(StoredSizes::compare);
    for (PartitionCursor cursor : cursors) {
      requeue(cursor, heads);
    }
    while (heads.size() > 1) {
      PartitionCursor first = heads.remove();
      long bytes = first.bytes();
      while (!heads.isEmpty() && compare(first, heads.element()) == 0) {
        PartitionCursor piece = heads.remove();
        bytes += piece.bytes();
        requeue(piece, heads);
      }
      splitPartitions += bytes > first.bytes() ? 1 : 0;
      tally.add(first.token(), first.key(), bytes, 0);
      requeue(first, heads);
    }
    for (PartitionCursor only : heads) {
      do {
        tally.add(only.token(), only.key(), only.bytes(), 0);
      } while (only.advance());
    }
  }

  private static void requeue(PartitionCursor cursor, PriorityQueue<PartitionCursor> heads)
      throws IOException {
    if (cursor.advance()) {
      heads.add(cursor);
    }
  }

  private static int compare(PartitionCursor a, PartitionCursor b) {
    int byToken = Long.compare(a.token(), b.token());
    return byToken != 0 ? byToken : ByteBufferUtil.compareUnsigned(a.key(), b.key());
  }

  void merge(StoredSizes other) {
    tally.merge(other.tally);
    splitPartitions += other.splitPartitions;
    mayHoldDeletions |= other.mayHoldDeletions;
  }

  public SizeTally tally() {
    return tally;
  }

  /** The partitions that lie in several SSTables or memtables, so may hold overwritten data. */
  public long splitPartitions() {
    return splitPartitions;
  }

  /** Whether there are tombstones or TTLs, or unflushed data, which is not examined for them. */
  public boolean mayHoldDeletions() {
    return mayHoldDeletions;
  }
}
