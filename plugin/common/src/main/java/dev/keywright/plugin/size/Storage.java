package dev.keywright.plugin.size;

import java.io.IOException;
import org.apache.cassandra.db.DataRange;
import org.apache.cassandra.db.DeletionTime;
import org.apache.cassandra.db.filter.ColumnFilter;
import org.apache.cassandra.db.memtable.Memtable;
import org.apache.cassandra.db.partitions.UnfilteredPartitionIterator;
import org.apache.cassandra.dht.Range;
import org.apache.cassandra.dht.Token;
import org.apache.cassandra.io.sstable.format.SSTableReader;

/** The calls into Cassandra's storage engine that differ between its versions. */
public interface Storage {
  /**
   * The partitions of {@code range}, which does not wrap and which fills the SSTable's data from
   * position {@code from} up to {@code to}.
   */
  PartitionCursor partitions(SSTableReader sstable, Range<Token> range, long from, long to)
      throws IOException;

  UnfilteredPartitionIterator partitions(Memtable memtable, ColumnFilter columns, DataRange range);

  /** The bytes in which a flush would write a partition's deletion, or that it has none. */
  long sizeOf(DeletionTime deletion);
}
