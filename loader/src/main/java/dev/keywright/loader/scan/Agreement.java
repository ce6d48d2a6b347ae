package dev.keywright.loader.scan;

/** How sure it is that a scan saw the rows of all replicas, the surest first. */
public enum Agreement {
  /** There is one replica, or they were reconciled, or each counted the same. */
  AGREED,
  /** Some range was read from one replica that could not be compared with the others. */
  UNCHECKED,
  /** Replicas of some range counted differently, and the fullest was read. */
  DISAGREED;

  Agreement worst(Agreement other) {
    return compareTo(other) >= 0 ? this : other;
  }
}
