package dev.keywright.plugin;

import dev.keywright.plugin.size.BigIndexCursor;
import dev.keywright.plugin.size.PartitionCursor;
import dev.keywright.plugin.size.Storage;
import java.io.IOException;
import org.apache.cassandra.config.DatabaseDescriptor;
import org.apache.cassandra.db.DataRange;
import org.apache.cassandra.db.DeletionTime;
import org.apache.cassandra.db.filter.ColumnFilter;
import org.apache.cassandra.db.memtable.Memtable;
import org.apache.cassandra.db.partitions.UnfilteredPartitionIterator;
import org.apache.cassandra.dht.Range;
import org.apache.cassandra.dht.Token;
import org.apache.cassandra.io.sstable.SSTableReadsListener;
import org.apache.cassandra.io.sstable.format.SSTableReader;
import org.apache.cassandra.io.sstable.format.big.BigTableReader;
import org.apache.cassandra.io.sstable.format.bti.BtiTableReader;

/** Cassandra 5.0's storage engine, with BIG and BTI SSTables. */
final class Cassandra50Storage implements Storage {
  @Override
  public PartitionCursor partitions(SSTableReader sstable, Range<Token> range, long from, long to)
      throws IOException {
    if (sstable instanceof BtiTableReader) {
      return new BtiCursor((BtiTableReader) sstable, range, to);
    }
    BigTableReader big = (BigTableReader) sstable;
    long scanStart = big.getIndexSummary().getScanPosition(range.left.maxKeyBound());
    return new BigIndexCursor(big.openIndexReader(), scanStart, from, to);
  }

  @Override
  public UnfilteredPartitionIterator partitions(
      Memtable memtable, ColumnFilter columns, DataRange range) {
    return memtable.partitionIterator(columns, range, SSTableReadsListener.NOOP_LISTENER);
  }

  @Override
  public long sizeOf(DeletionTime deletion) {
    return DeletionTime.getSerializer(
            DatabaseDescriptor.getSelectedSSTableFormat().getLatestVersion())
        .serializedSize(deletion);
  }
}
