package dev.keywright.core.finding;

/** What a fault lies in, for a rule that judges these apart. */
public enum Aspect {
  DATA,
  WRITES,
  READS
}
