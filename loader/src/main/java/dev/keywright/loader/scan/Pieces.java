package dev.keywright.loader.scan;

import dev.keywright.core.measurement.Coverage;
import dev.keywright.core.progress.Progress;
import dev.keywright.core.ring.Partitioner;
import dev.keywright.core.ring.Ring;
import dev.keywright.core.ring.TokenRange;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/** Hands out each wanted token exactly once, and remembers what went unread. Thread-safe. */
final class Pieces {
  /*
   * Size estimates are stale or absent on a table that was just filled, so the width of a piece is
   * learnt: it starts tiny and follows the time that the finished share of the ring took, aiming at
   * a second a piece. Each piece is cut from the front of a range and the rest is put back, so the
   * pieces cover the ranges by construction. Ordered tokens crowd into slivers of their ring, where
   * width says nothing, so those ranges go out whole.
   */
  static final int PROGRESS_STEPS = 1000;

  private static final double FIRST_WIDTH = 0x1p-14;
  private static final double NARROWEST = 0x1p-22;
  private static final double WIDEST = 1.0 / 16;
  private static final int GROWTH = 8;
  private static final int MOST_CUTS = 32;

  /** Up to this many ranges take turns, to keep every node busy; more are spread out anyway. */
  private static final int TAKING_TURNS = 64;

  private final Partitioner partitioner;
  private final Progress.Task task;
  private final Deque<Piece> waiting = new ArrayDeque<>();
  private final List<Coverage.Gap> gaps = new ArrayList<>();
  private final double wantedShare;
  private double doneShare;
  private double doneSeconds;
  private long steps;

  Pieces(Ring ring, List<TokenRange> wanted, Progress.Task task) {
    partitioner = ring.partitioner();
    this.task = task;
    waiting.addAll(Piece.cut(ring, wanted));
    wantedShare = wanted.stream().mapToDouble(partitioner::share).sum();
  }

  synchronized Optional<Piece> next() {
    Piece whole = waiting.poll();
    if (whole == null) {
      return Optional.empty();
    }
    TokenRange front = front(whole.range());
    if (!front.end().equals(whole.range().end())) {
      var rest = new Piece(new TokenRange(front.end(), whole.range().end()), whole.ringRange());
      if (waiting.size() < TAKING_TURNS) {
        waiting.addLast(rest);
      } else {
        waiting.addFirst(rest);
      }
    }
    return Optional.of(new Piece(front, whole.ringRange()));
  }

  synchronized void done(Piece piece, Duration took) {
    doneShare += partitioner.share(piece.range());
    doneSeconds += took.toNanos() / 1e9;
    long reached = Math.round(PROGRESS_STEPS * doneShare / wantedShare);
    task.advance(reached - steps);
    steps = reached;
  }

  synchronized void miss(TokenRange range, String reason) {
    gaps.add(new Coverage.Gap(range, null, reason));
  }

  /** Gives up all that has not been handed out. */
  synchronized void missRest(String reason) {
    waiting.forEach(piece -> miss(piece.range(), reason));
    waiting.clear();
  }

  /** The gaps in token order, with neighbours that share a reason joined. */
  synchronized Coverage coverage() {
    List<Coverage.Gap> joined = new ArrayList<>();
    gaps.sort(Comparator.comparing(gap -> rangeOf(gap).start()));
    for (Coverage.Gap gap : gaps) {
      int last = joined.size() - 1;
      if (last >= 0
          && joined.get(last).reason().equals(gap.reason())
          && rangeOf(joined.get(last)).end().equals(rangeOf(gap).start())) {
        var both = new TokenRange(rangeOf(joined.get(last)).start(), rangeOf(gap).end());
        joined.set(last, new Coverage.Gap(both, null, gap.reason()));
      } else {
        joined.add(gap);
      }
    }
    double missed = joined.stream().mapToDouble(gap -> partitioner.share(rangeOf(gap))).sum();
    return joined.isEmpty()
        ? Coverage.COMPLETE
        : new Coverage(Math.clamp(1 - missed, 0, Math.nextDown(1.0)), joined);
  }

  static TokenRange rangeOf(Coverage.Gap gap) {
    return Optional.ofNullable(gap.range()).orElseThrow();
  }

  private TokenRange front(TokenRange range) {
    double cuts = partitioner.hashed() ? Math.rint(partitioner.share(range) / width()) : 1;
    if (cuts <= 1) {
      return range;
    }
    TokenRange first = partitioner.split(range, (int) Math.min(cuts, MOST_CUTS)).getFirst();
    return cuts > MOST_CUTS ? front(first) : first;
  }

  private double width() {
    if (doneShare == 0) {
      return FIRST_WIDTH;
    }
    double width = doneShare * Math.min(GROWTH, 1 / doneSeconds);
    return Math.clamp(width, NARROWEST, WIDEST);
  }
}
