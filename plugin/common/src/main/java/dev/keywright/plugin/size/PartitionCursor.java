package dev.keywright.plugin.size;

import java.io.IOException;
import java.nio.ByteBuffer;

/** Steps in token order through the partitions of one SSTable or memtable in one token range. */
public interface PartitionCursor extends AutoCloseable {
  /** Moves to the next partition, or to the first; false if there is none. */
  boolean advance() throws IOException;

  long token();

  /** Valid until the next {@link #advance}. */
  ByteBuffer key();

  /** The uncompressed bytes that the partition takes here. */
  long bytes();

  @Override
  void close();
}
