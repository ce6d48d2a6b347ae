package dev.keywright.plugin;

import dev.keywright.plugin.size.PartitionCursor;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import org.apache.cassandra.dht.AbstractBounds;
import org.apache.cassandra.dht.Murmur3Partitioner;
import org.apache.cassandra.dht.Range;
import org.apache.cassandra.dht.Token;
import org.apache.cassandra.io.sstable.KeyReader;
import org.apache.cassandra.io.sstable.format.bti.BtiTableReader;
import org.apache.cassandra.utils.ByteBufferUtil;

/**
 * Walks part of a BTI SSTable with Cassandra's key reader. The index holds only prefixes of most
 * keys, so the reader fetches them from the data, which makes this slower than a BIG index.
 */
final class BtiCursor implements PartitionCursor {
  private final KeyReader keys;
  private final long to;

  private ByteBuffer key = ByteBufferUtil.EMPTY_BYTE_BUFFER;
  private long token;
  private long bytes;

  /** Walks the partitions of {@code range}, the last of which ends at data position {@code to}. */
  BtiCursor(BtiTableReader sstable, Range<Token> range, long to) throws IOException {
    this.to = to;
    // The public key reader can only start at the first key.
    try {
      Method covered =
          BtiTableReader.class.getDeclaredMethod("coveredKeysIterator", AbstractBounds.class);
      covered.setAccessible(true);
      keys = (KeyReader) covered.invoke(sstable, Range.makeRowRange(range));
    } catch (ReflectiveOperationException e) {
      throw new IOException("cannot read the keys of " + sstable.descriptor, e);
    }
  }

  @Override
  public boolean advance() throws IOException {
    if (keys.isExhausted()) {
      return false;
    }
    key = keys.key();
    token = Murmur3Partitioner.instance.getToken(key).getLongValue();
    long position = keys.dataPosition();
    bytes = (keys.advance() ? keys.dataPosition() : to) - position;
    return true;
  }

  @Override
  public long token() {
    return token;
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
    keys.close();
  }
}
