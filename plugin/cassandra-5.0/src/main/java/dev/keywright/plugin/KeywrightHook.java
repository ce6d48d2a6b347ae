package dev.keywright.plugin;

import dev.keywright.plugin.node.Cassandra41Hook;
import org.apache.cassandra.db.ColumnFamilyStore;
import org.apache.cassandra.db.DecoratedKey;
import org.apache.cassandra.db.Slices;
import org.apache.cassandra.db.filter.ClusteringIndexFilter;
import org.apache.cassandra.db.filter.ColumnFilter;
import org.apache.cassandra.db.rows.UnfilteredRowIterator;
import org.apache.cassandra.db.rows.UnfilteredRowIteratorWithLowerBound;
import org.apache.cassandra.io.sstable.SSTableReadsListener;
import org.apache.cassandra.io.sstable.format.SSTableReader;

/**
 * The class to name in {@code -Dcassandra.storage_hook}, on every version. It adds the two methods
 * that Cassandra 5.0 changed, which do exactly what Cassandra does without a hook.
 */
@SuppressWarnings("overloads") // That check would load the 4.1 types of the inherited methods.
public final class KeywrightHook extends Cassandra41Hook {
  public KeywrightHook() {
    // A lambda, where a constructor reference would load the class on 4.1 too.
    super(() -> new Cassandra50Storage());
  }

  @Override
  public UnfilteredRowIteratorWithLowerBound makeRowIteratorWithLowerBound(
      ColumnFamilyStore store,
      SSTableReader sstable,
      DecoratedKey key,
      ClusteringIndexFilter filter,
      ColumnFilter columns,
      SSTableReadsListener listener) {
    return new UnfilteredRowIteratorWithLowerBound(key, sstable, filter, columns, listener);
  }

  @Override
  public UnfilteredRowIterator makeRowIterator(
      ColumnFamilyStore store,
      SSTableReader sstable,
      DecoratedKey key,
      Slices slices,
      ColumnFilter columns,
      boolean reversed,
      SSTableReadsListener listener) {
    return sstable.rowIterator(key, slices, columns, reversed, listener);
  }
}
