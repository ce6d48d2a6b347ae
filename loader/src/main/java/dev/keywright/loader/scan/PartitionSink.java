package dev.keywright.loader.scan;

import com.datastax.oss.driver.api.core.cql.Row;
import dev.keywright.core.ring.TokenRange;
import java.nio.ByteBuffer;

/**
 * Takes the rows that one worker reads. Each partition goes to one sink, its rows together and in
 * clustering order, and no row comes twice. Only one thread calls a sink.
 */
public interface PartitionSink {
  /** The rows that follow were read just now. */
  default void beginPage() {}

  /**
   * The next row: the partition key columns, then the selectors. A partition that has only static
   * values is one row whose clustering columns are null.
   */
  void row(Row row) throws InterruptedException;

  /**
   * The rows since the last partition ended were the whole of this one.
   *
   * @param key serialized, as {@code KeyCodec.pack} gives it
   * @param range its index in the ring's ranges
   */
  void endPartition(ByteBuffer key, int range) throws InterruptedException;

  /** The rest of the current partition will not come. It lies in a gap of the coverage. */
  void abandonPartition();

  /** Every partition in these tokens has ended. The range does not pass the top of the ring. */
  default void endRange(TokenRange range) throws InterruptedException {}
}
