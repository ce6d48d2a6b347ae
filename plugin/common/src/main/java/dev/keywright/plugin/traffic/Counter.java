package dev.keywright.plugin.traffic;

/** What is counted exactly for each token range; {@link KeyCount} says what each means. */
public enum Counter {
  WRITES,
  WRITTEN_BYTES,
  READS,
  REPLICA_READS
}
