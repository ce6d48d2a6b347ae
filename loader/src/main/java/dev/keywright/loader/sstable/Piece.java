package dev.keywright.loader.sstable;

import org.jspecify.annotations.Nullable;

/**
 * The part of a partition that one SSTable holds.
 *
 * @param next the entry at which it ends; null for the SSTable's last partition
 */
record Piece(SSTable sstable, IndexEntry entry, @Nullable IndexEntry next) {
  /** Whether the data has these two partitions where the index says that they are. */
  boolean matchesData() {
    var data = new DataReader(sstable.data());
    return isAt(entry, data) && (next == null || isAt(next, data));
  }

  /** The entry with its key, fetched from the data if the index does not hold it. */
  IndexEntry keyed() {
    return entry.hasKey() ? entry : stored(entry, new DataReader(sstable.data()));
  }

  private boolean isAt(IndexEntry indexed, DataReader data) {
    return data.mayStartAt(indexed.position()) && indexed.admits(stored(indexed, data));
  }

  private IndexEntry stored(IndexEntry indexed, DataReader data) {
    var stored = new IndexEntry(sstable.partitioner());
    data.readKey(indexed.position(), stored);
    return stored;
  }
}
