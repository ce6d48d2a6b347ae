package dev.keywright.plugin.size;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Queue;
import org.apache.cassandra.db.DataRange;
import org.apache.cassandra.db.DecoratedKey;
import org.apache.cassandra.db.PartitionPosition;
import org.apache.cassandra.db.SerializationHeader;
import org.apache.cassandra.db.TypeSizes;
import org.apache.cassandra.db.filter.ColumnFilter;
import org.apache.cassandra.db.memtable.Memtable;
import org.apache.cassandra.db.partitions.UnfilteredPartitionIterator;
import org.apache.cassandra.db.rows.EncodingStats;
import org.apache.cassandra.db.rows.SerializationHelper;
import org.apache.cassandra.db.rows.Unfiltered;
import org.apache.cassandra.db.rows.UnfilteredRowIterator;
import org.apache.cassandra.db.rows.UnfilteredSerializer;
import org.apache.cassandra.dht.Range;
import org.apache.cassandra.dht.Token;
import org.apache.cassandra.net.MessagingService;
import org.apache.cassandra.schema.TableMetadata;
import org.apache.cassandra.utils.ByteBufferUtil;

/**
 * A memtable's partitions in one token range, at the sizes that a flush would give them.
 *
 * <p>They are sized at once and their keys copied, because a memtable's memory cannot be reclaimed
 * while it is being read, and the SSTables beside it may take long.
 */
final class MemtableCursor implements PartitionCursor {
  private final Queue<Sized> waiting = new ArrayDeque<>();
  private Sized current = new Sized(0, ByteBufferUtil.EMPTY_BYTE_BUFFER, 0);

  /** The caller must hold the table's read ordering during this call. */
  MemtableCursor(Storage storage, Memtable memtable, Range<Token> range) {
    TableMetadata table = memtable.metadata();
    PartitionPosition nowhere = range.right.maxKeyBound();
    EncodingStats stats = memtable.getFlushSet(nowhere, nowhere).encodingStats();
    SerializationHelper format =
        new SerializationHelper(
            new SerializationHeader(true, table, table.regularAndStaticColumns(), stats));
    try (UnfilteredPartitionIterator partitions =
        storage.partitions(memtable, ColumnFilter.all(table), DataRange.forTokenRange(range))) {
      while (partitions.hasNext()) {
        try (UnfilteredRowIterator rows = partitions.next()) {
          DecoratedKey key = rows.partitionKey();
          long token = (Long) key.getToken().getTokenValue();
          waiting.add(
              new Sized(token, ByteBufferUtil.clone(key.getKey()), sizeOf(storage, rows, format)));
        }
      }
    }
  }

  private static long sizeOf(
      Storage storage, UnfilteredRowIterator rows, SerializationHelper format) {
    long size =
        ByteBufferUtil.serializedSizeWithShortLength(rows.partitionKey().getKey())
            + storage.sizeOf(rows.partitionLevelDeletion());
    if (!rows.staticRow().isEmpty()) {
      size += sizeOf(rows.staticRow(), format, 0);
    }
    long previous = size;
    while (rows.hasNext()) {
      previous = sizeOf(rows.next(), format, previous);
      size += previous;
    }
    return size + UnfilteredSerializer.serializer.serializedSizeEndOfPartition();
  }

  /** Cassandra's figure leaves out the length that an SSTable puts before each row's body. */
  private static long sizeOf(Unfiltered row, SerializationHelper format, long previousSize) {
    long size =
        UnfilteredSerializer.serializer.serializedSize(
            row, format, previousSize, MessagingService.current_version);
    return size + TypeSizes.sizeofUnsignedVInt(size);
  }

  @Override
  public boolean advance() {
    if (waiting.isEmpty()) {
      return false;
    }
    current = waiting.remove();
    return true;
  }

  @Override
  public long token() {
    return current.token;
  }

  @Override
  public ByteBuffer key() {
    return current.key;
  }

  @Override
  public long bytes() {
    return current.bytes;
  }

  @Override
  public void close() {
    waiting.clear();
  }

  private static final class Sized {
    final long token;
    final ByteBuffer key;
    final long bytes;

    Sized(long token, ByteBuffer key, long bytes) {
      this.token = token;
      this.key = key;
      this.bytes = bytes;
    }
  }
}
