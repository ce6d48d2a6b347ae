package dev.keywright.loader.scan;

/** A sink that, when nothing but the key is selected, lets the server count the rows. */
interface CountSink extends PartitionSink {
  /** Stands for this many calls of {@link #row}. */
  void rows(long count);
}
