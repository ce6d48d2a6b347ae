package dev.keywright.loader.sstable;

import org.jspecify.annotations.Nullable;

/**
 * Steps through the partitions of one SSTable in one slice. A partition's size is the distance to
 * the next, so the cursor reads one entry ahead. A cursor that meets damage reports it and ends.
 */
final class Cursor {
  private final SSTable sstable;
  private final Audit audit;
  private final long lastRank;
  private final long dataLength;
  private final SizeBuckets seen;
  private @Nullable IndexReader index;
  private IndexEntry current;
  private IndexEntry ahead;
  private boolean hasAhead;
  private long size;

  /** Moves to the first partition of the slice. */
  Cursor(SSTable sstable, Slice slice, boolean needsKeys, Audit audit) {
    this.sstable = sstable;
    this.audit = audit;
    lastRank = slice.last();
    dataLength = sstable.data().length();
    seen = sstable.statistics().sizes().emptyCopy();
    current = new IndexEntry(sstable.partitioner());
    ahead = new IndexEntry(sstable.partitioner());
    try {
      index = sstable.index(slice.first(), needsKeys);
      hasAhead = index.read(ahead);
      if (hasAhead && slice.first() == Long.MIN_VALUE && ahead.position() != 0) {
        throw sstable.damagedIndex("its first entry is not at the start of the data");
      }
      while (hasAhead && ahead.rank() < slice.first()) {
        step(index);
      }
    } catch (UnreadableFileException e) {
      fail(e);
    }
    advance();
  }

  boolean ended() {
    return index == null;
  }

  SSTable sstable() {
    return sstable;
  }

  IndexEntry entry() {
    return current;
  }

  long size() {
    return size;
  }

  /** A lasting record of the current partition. */
  Piece piece() {
    return new Piece(sstable, current.copy(), hasAhead ? ahead.copy() : null);
  }

  void advance() {
    if (index == null) {
      return;
    }
    if (!hasAhead || ahead.rank() > lastRank) {
      index = null;
      audit.count(sstable, seen);
      return;
    }
    try {
      step(index);
      seen.add(size);
    } catch (UnreadableFileException e) {
      fail(e);
    }
  }

  private void step(IndexReader from) {
    IndexEntry spare = current;
    current = ahead;
    ahead = spare;
    hasAhead = from.read(ahead);
    long end = hasAhead ? ahead.position() : dataLength;
    size = end - current.position();
    boolean withinData = current.position() >= 0 && current.position() < end && end <= dataLength;
    if (!withinData || (hasAhead && !current.precedes(ahead))) {
      throw sstable.damagedIndex("its entries are out of order or point past the data");
    }
  }

  private void fail(UnreadableFileException damage) {
    index = null;
    audit.reject(sstable, damage);
  }
}
