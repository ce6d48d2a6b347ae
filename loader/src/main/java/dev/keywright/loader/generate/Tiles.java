package dev.keywright.loader.generate;

/**
 * Walks an entity's history in tiles of a few keys by a stretch of time.
 *
 * <p>Key by key would fill batches only for tables partitioned by that key, and in time order only
 * for those partitioned by time. A tile holds many rows of each partition either way.
 */
public final class Tiles {
  private static final int ROWS = 16_384;
  private static final int LEAST_KEYS = 32;

  /** Receives the rows. */
  public interface Visitor {
    /** Takes one row. */
    void row(Spot spot) throws InterruptedException;

    /** Learns that later rows have little in common with those so far. */
    void endOfTile() throws InterruptedException;
  }

  private Tiles() {}

  /** Visits every row of the history once. */
  public static void walk(EntityRows entity, Visitor visitor) throws InterruptedException {
    Groups groups = entity.population().groups;
    long from = 0;
    while (from < groups.keys) {
      long to = from;
      long rows = 0;
      while (to < groups.keys && (to - from < LEAST_KEYS || rows < ROWS)) {
        rows += groups.rows(to++);
      }
      long stretches = Math.max(1, rows / ROWS);
      for (long stretch = 0; stretch < stretches; stretch++) {
        for (long key = from; key < to; key++) {
          long count = groups.rows(key);
          long first = groups.firstSerial(key);
          for (long i = count * stretch / stretches; i < count * (stretch + 1) / stretches; i++) {
            visitor.row(entity.spot(key, i, count, first));
          }
        }
        visitor.endOfTile();
      }
      from = to;
    }
  }
}
