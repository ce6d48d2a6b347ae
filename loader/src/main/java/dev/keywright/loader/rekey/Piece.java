package dev.keywright.loader.rekey;

/** The rows seen so far of one partition that a candidate key would make. */
final class Piece {
  /** The Murmur3 token of its key, by which it is told from all others. */
  final long id;

  /** The index of the ring range that would hold it. */
  final int range;

  /** Its bytes apart from its rows. */
  final double overhead;

  long rows;
  double rowBytes;

  Piece(long id, int range, double overhead) {
    this.id = id;
    this.range = range;
    this.overhead = overhead;
  }

  void add(long moreRows, double moreBytes) {
    rows += moreRows;
    rowBytes += moreBytes;
  }

  long bytes() {
    return Math.round(overhead + rowBytes);
  }
}
