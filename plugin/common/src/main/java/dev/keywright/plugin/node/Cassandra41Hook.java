package dev.keywright.plugin.node;

import dev.keywright.plugin.size.Storage;
import java.util.function.Supplier;
import org.apache.cassandra.db.ColumnFamilyStore;
import org.apache.cassandra.db.DecoratedKey;
import org.apache.cassandra.db.Slices;
import org.apache.cassandra.db.StorageHook;
import org.apache.cassandra.db.filter.ClusteringIndexFilter;
import org.apache.cassandra.db.filter.ColumnFilter;
import org.apache.cassandra.db.partitions.PartitionUpdate;
import org.apache.cassandra.db.rows.UnfilteredRowIterator;
import org.apache.cassandra.db.rows.UnfilteredRowIteratorWithLowerBound;
import org.apache.cassandra.io.sstable.format.SSTableReader;
import org.apache.cassandra.io.sstable.format.SSTableReadsListener;
import org.apache.cassandra.schema.TableId;
import org.apache.cassandra.utils.FBUtilities;

/**
 * The storage hook as Cassandra 4.1 declares it. A hook must also open SSTables for reads; these
 * methods do exactly what Cassandra does without one.
 *
 * <p>Cassandra 5.0 changed those two signatures, and a subclass adds its forms. The JVM resolves a
 * method's types only when it is called, so each version runs its own pair and ignores the other.
 */
public abstract class Cassandra41Hook implements StorageHook {
  private final Plugin plugin = new Plugin();

  /** Starts the plugin, with {@code laterStorage} on versions after 4.1. */
  protected Cassandra41Hook(Supplier<Storage> laterStorage) {
    plugin.start(() ->
        FBUtilities.getReleaseVersionString().startsWith("4.")
            ? new Cassandra41Storage()
            : laterStorage.get());
  }

  @Override
  public final void reportWrite(TableId table, PartitionUpdate update) {
    plugin.countWrite(update);
  }

  @Override
  public final void reportRead(TableId table, DecoratedKey key) {
    plugin.countRead(table, key);
  }

  @Override
  public final UnfilteredRowIteratorWithLowerBound makeRowIteratorWithLowerBound(
      ColumnFamilyStore store,
      DecoratedKey key,
      SSTableReader sstable,
      ClusteringIndexFilter filter,
      ColumnFilter columns,
      SSTableReadsListener listener) {
    return new UnfilteredRowIteratorWithLowerBound(key, sstable, filter, columns, listener);
  }

  @Override
  public final UnfilteredRowIterator makeRowIterator(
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
