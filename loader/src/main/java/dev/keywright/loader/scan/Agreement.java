package dev.keywright.loader.scan;

/** How sure it is that a scan saw the rows of all replicas, the surest first. */
public enum Agreement {
  /** There is one replica, or they were reconciled, or each counted the same. */
  AGREED(""),
  /** Some range was read from one replica that could not be compared with the others. */
  UNCHECKED(" The replicas could not all be compared, so rows that only some hold may be missing."),
  /** Replicas of some range counted differently, and the fullest was read. */
  DISAGREED(
      " Replicas disagree, and the fullest was read for each range: run a repair, or let"
          + " `--consistency all` reconcile them.");

  private final String caveat;

  Agreement(String caveat) {
    this.caveat = caveat;
  }

  /** What a reader must know, as a sentence with a leading space; empty if nothing. */
  public String caveat() {
    return caveat;
  }

  Agreement worst(Agreement other) {
    return compareTo(other) >= 0 ? this : other;
  }
}
