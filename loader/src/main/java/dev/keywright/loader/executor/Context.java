package dev.keywright.loader.executor;

/** What every plan of one executor runs with. */
record Context(PreparedDesign design, Sender sender, SaltCounts salts) {
  /** The statements that one call may have in flight. */
  static final int AT_ONCE = 32;
}
