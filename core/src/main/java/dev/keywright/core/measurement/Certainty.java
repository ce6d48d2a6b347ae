package dev.keywright.core.measurement;

/** How far a figure can be trusted. */
public enum Certainty {
  EXACT,
  /** The truth lies on one side of it; the measurement's basis says which. */
  BOUND,
  ESTIMATE
}
