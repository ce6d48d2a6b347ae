package dev.keywright.loader.copy;

/**
 * When a cell was written, and the seconds that it has left.
 *
 * @param ttl 0 for no expiry
 */
record Stamp(long timestamp, int ttl) {
  static Stamp of(Field.Cell cell) {
    return new Stamp(cell.timestamp(), cell.ttl());
  }

  boolean expiredAfter(long seconds) {
    return ttl > 0 && ttl <= seconds;
  }

  int ttlAfter(long seconds) {
    return ttl == 0 ? 0 : (int) (ttl - seconds);
  }
}
