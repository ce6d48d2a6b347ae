package dev.keywright.tally;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/**
 * The exact N largest of a stream of partitions, each offered once. Not thread-safe: give each
 * worker its own and {@link #merge} them.
 *
 * <p>Equal sizes rank by lowest token, so the result does not depend on the order of the stream,
 * and a walk in token order over equal partitions copies only the first N keys.
 */
public final class LargestPartitions {
  private final int limit;
  private final boolean rankByRows;
  private final Comparator<Entry> smallestFirst;
  private final PriorityQueue<Entry> kept;

  // The rank of the smallest kept entry once full, so that refusing a partition reads two fields.
  private long floorSize = Long.MIN_VALUE;
  private long floorToken = Long.MAX_VALUE;

  private LargestPartitions(int limit, boolean rankByRows) {
    if (limit < 1) {
      throw new IllegalArgumentException("limit must be positive: " + limit);
    }
    this.limit = limit;
    this.rankByRows = rankByRows;
    this.smallestFirst =
        Comparator.comparingLong(this::sizeOf)
            .thenComparing(Comparator.comparingLong(Entry::token).reversed());
    this.kept = new PriorityQueue<>(smallestFirst);
  }

  /** Keeps the {@code limit} partitions with the most bytes. */
  public static LargestPartitions byBytes(int limit) {
    return new LargestPartitions(limit, false);
  }

  /** Keeps the {@code limit} partitions with the most rows. */
  public static LargestPartitions byRows(int limit) {
    return new LargestPartitions(limit, true);
  }

  /** Whether {@link #offer} would keep this partition: ask first where the key is costly to get. */
  public boolean qualifies(long token, long bytes, long rows) {
    long size = rankByRows ? rows : bytes;
    return size > floorSize || (size == floorSize && token < floorToken);
  }

  /** Copies the remaining bytes of {@code key}, without moving it, if the partition qualifies. */
  public void offer(long token, ByteBuffer key, long bytes, long rows) {
    if (qualifies(token, bytes, rows)) {
      byte[] copy = new byte[key.remaining()];
      key.duplicate().get(copy);
      keep(new Entry(token, copy, bytes, rows));
    }
  }

  /** Adds the partitions that {@code other} kept from a different part of the stream. */
  public void merge(LargestPartitions other) {
    other.kept.forEach(this::keep);
  }

  /** The kept partitions, largest first. */
  public List<Entry> entries() {
    List<Entry> entries = new ArrayList<>(kept);
    entries.sort(smallestFirst.reversed());
    return entries;
  }

  private void keep(Entry entry) {
    kept.add(entry);
    if (kept.size() > limit) {
      kept.remove();
    }
    if (kept.size() == limit) {
      floorSize = sizeOf(kept.element());
      floorToken = kept.element().token;
    }
  }

  private long sizeOf(Entry entry) {
    return rankByRows ? entry.rows : entry.bytes;
  }

  /** One partition, with the figures that it was offered with. */
  public static final class Entry {
    private final long token;
    private final byte[] key;
    private final long bytes;
    private final long rows;

    private Entry(long token, byte[] key, long bytes, long rows) {
      this.token = token;
      this.key = key;
      this.bytes = bytes;
      this.rows = rows;
    }

    public long token() {
      return token;
    }

    /** The serialised partition key, in a buffer of the caller's own. */
    public ByteBuffer key() {
      return ByteBuffer.wrap(key.clone());
    }

    public long bytes() {
      return bytes;
    }

    public long rows() {
      return rows;
    }
  }
}
