package dev.keywright.loader.sstable;

/** Reads the partition index of one SSTable forwards. For one thread. */
sealed interface IndexReader permits BigIndex, BtiIndex {
  /** Fills the entry with the next partition, or returns false at the end. */
  boolean read(IndexEntry entry);
}
