package dev.keywright.core.schema;

/** The direction of a sort. */
public enum Order {
  ASC,
  DESC;

  /** The other direction. */
  public Order reversed() {
    return this == ASC ? DESC : ASC;
  }
}
