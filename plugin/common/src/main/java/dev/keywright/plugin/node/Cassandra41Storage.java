package dev.keywright.plugin.node;

import dev.keywright.plugin.size.BigIndexCursor;
import dev.keywright.plugin.size.PartitionCursor;
import dev.keywright.plugin.size.Storage;
import org.apache.cassandra.db.DataRange;
import org.apache.cassandra.db.DeletionTime;
import org.apache.cassandra.db.filter.ColumnFilter;
import org.apache.cassandra.db.memtable.Memtable;
import org.apache.cassandra.db.partitions.UnfilteredPartitionIterator;
import org.apache.cassandra.dht.Range;
import org.apache.cassandra.dht.Token;
import org.apache.cassandra.io.sstable.format.SSTableReader;
import org.apache.cassandra.io.sstable.format.SSTableReadsListener;

/** Cassandra 4.1's storage engine, in which every SSTable is BIG. */
final class Cassandra41Storage implements Storage {
  @Override
  public PartitionCursor partitions(SSTableReader sstable, Range<Token> range, long from, long to) {
    long scanStart = sstable.getIndexScanPosition(range.left.maxKeyBound());
    return new BigIndexCursor(sstable.openIndexReader(), scanStart, from, to);
  }

  @Override
  public UnfilteredPartitionIterator partitions(
      Memtable memtable, ColumnFilter columns, DataRange range) {
    return memtable.partitionIterator(columns, range, SSTableReadsListener.NOOP_LISTENER);
  }

  @Override
  public long sizeOf(DeletionTime deletion) {
    return DeletionTime.serializer.serializedSize(deletion);
  }
}
