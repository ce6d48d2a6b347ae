package dev.keywright.loader.sstable;

/**
 * The partition index of the BTI format.
 *
 * <p>The trie gives every partition's position but no whole key. A partition of several index
 * blocks has its key and position in Rows.db. The key of any other is only in the data, and is
 * fetched from there if the caller needs keys.
 */
final class BtiIndex implements IndexReader {
  private final TrieWalk trie;
  private final ComponentReader rows;
  private final DataReader data;
  private final boolean needsKeys;

  /** Starts at or before the first entry of at least this rank. */
  BtiIndex(Component partitions, Component rows, DataFile data, long fromRank, boolean needsKeys) {
    this.trie = new TrieWalk(partitions, fromRank);
    this.rows = new ComponentReader(rows, ComponentReader.PAGE);
    this.data = new DataReader(data);
    this.needsKeys = needsKeys;
  }

  @Override
  public boolean read(IndexEntry entry) {
    if (!trie.next()) {
      return false;
    }
    long payload = trie.payload();
    if (payload >= 0) {
      rows.seek(payload);
      entry.readKey(rows);
      entry.setPosition(rows.readVint());
    } else if (needsKeys || trie.tokenBits() == 0) {
      data.readKey(~payload, entry);
    } else {
      entry.setPrefix(trie.lowestToken(), trie.tokenBits());
      entry.setPosition(~payload);
    }
    return true;
  }
}
