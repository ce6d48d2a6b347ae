package dev.keywright.core.measurement;

/** Where a figure came from. */
public enum Source {
  SCAN,
  PLUGIN,
  JMX,
  SYSTEM_VIEWS,
  SSTABLES,
  NODETOOL,
  LOG,
  /** Counted by the client that sent the requests. */
  CLIENT
}
