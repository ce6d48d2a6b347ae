package dev.keywright.loader.copy;

import dev.keywright.loader.scan.PartitionSink;
import java.nio.ByteBuffer;

/** A sink to which it does not matter where partitions end. */
@FunctionalInterface
interface RowSink extends PartitionSink {
  @Override
  default void endPartition(ByteBuffer key, int range) {}

  @Override
  default void abandonPartition() {}
}
