package dev.keywright.loader.scan;

import dev.keywright.core.ring.Ring;
import dev.keywright.core.ring.Token;
import dev.keywright.core.ring.TokenRange;
import java.util.ArrayList;
import java.util.List;

/**
 * Tokens that share their replicas and do not pass the top of the ring.
 *
 * @param ringRange the index of the ring's range that holds them
 */
record Piece(TokenRange range, int ringRange) {
  /** The ranges, cut at the top of the ring and at each node's tokens. */
  static List<Piece> cut(Ring ring, List<TokenRange> wanted) {
    List<TokenRange> ranges = ring.ranges();
    List<Piece> pieces = new ArrayList<>();
    for (TokenRange whole : wanted) {
      for (TokenRange range : ring.partitioner().unwrap(whole)) {
        Token start = range.start();
        boolean more = true;
        while (more) {
          int index = ring.indexOf(start);
          if (ranges.get(index).end().equals(start)) {
            index = (index + 1) % ranges.size();
          }
          Token cut = ranges.get(index).end();
          more = cut.compareTo(start) > 0 && (range.wraps() || cut.compareTo(range.end()) < 0);
          pieces.add(new Piece(new TokenRange(start, more ? cut : range.end()), index));
          start = cut;
        }
      }
    }
    return pieces;
  }
}
