package dev.keywright.plugin.size;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.cassandra.io.util.RandomAccessReader;
import org.apache.cassandra.utils.MurmurHash;

/**
 * Walks part of a BIG SSTable's Index.db without allocating, which Cassandra's own key reader does
 * for every key.
 *
 * <p>An entry is the key, the partition's position in the data and a block to skip. A partition's
 * size is the next one's position minus its own, so the cursor reads one entry ahead.
 */
public final class BigIndexCursor implements PartitionCursor {
  private final RandomAccessReader index;
  private final long scanStart;
  private final long from;
  private final long to;
  private final long[] hash = new long[2];

  private ByteBuffer key = ByteBuffer.allocate(0);
  private ByteBuffer nextKey = ByteBuffer.allocate(0);
  private long nextPosition = -1;
  private long bytes;

  /**
   * Walks the partitions from data position {@code from} up to {@code to}.
   *
   * @param scanStart where in the index an entry starts that is not after the first one wanted
   */
  public BigIndexCursor(RandomAccessReader index, long scanStart, long from, long to) {
    this.index = index;
    this.from = from;
    this.to = to;
    this.scanStart = scanStart;
  }

  @Override
  public boolean advance() throws IOException {
    // Not in the constructor, where a failure would leave the reader open.
    if (nextPosition < 0) {
      index.seek(scanStart);
    }
    while (nextPosition < from) {
      readAhead();
    }
    if (nextPosition >= to) {
      return false;
    }
    ByteBuffer spare = key;
    key = nextKey;
    nextKey = spare;
    long position = nextPosition;
    readAhead();
    bytes = nextPosition - position;
    MurmurHash.hash3_x64_128(key, 0, key.limit(), 0, hash);
    return true;
  }

  private void readAhead() throws IOException {
    if (index.isEOF()) {
      nextPosition = to;
      return;
    }
    int length = index.readUnsignedShort();
    if (length > nextKey.capacity()) {
      nextKey = ByteBuffer.allocate(length);
    }
    index.readFully(nextKey.limit(length).array(), 0, length);
    nextPosition = index.readUnsignedVInt();
    long rowIndexBytes = index.readUnsignedVInt();
    if (rowIndexBytes > 0) {
      index.seek(index.getFilePointer() + rowIndexBytes);
    }
  }

  @Override
  public long token() {
    // The partitioner keeps the minimum token free of keys.
    return hash[0] == Long.MIN_VALUE ? Long.MAX_VALUE : hash[0];
  }

  @Override
  public ByteBuffer key() {
    return key;
  }

  @Override
  public long bytes() {
    return bytes;
  }

  @Override
  public void close() {
    index.close();
  }
}
