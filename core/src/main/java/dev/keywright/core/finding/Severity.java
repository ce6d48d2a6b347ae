package dev.keywright.core.finding;

/** How bad a finding is, the worst first. */
public enum Severity {
  ERROR,
  WARNING,
  INFO;

  /** Whether this is as bad as the other, or worse. */
  public boolean atLeast(Severity other) {
    return compareTo(other) <= 0;
  }
}
