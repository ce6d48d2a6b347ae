package dev.keywright.loader.live;

import dev.keywright.core.progress.Progress;
import dev.keywright.modeler.run.QueryResult;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/**
 * Makes each call when it is due, whatever became of the calls before.
 *
 * <p>The n-th call of a flow is due n / rate after the start, and its latency counts from then. A
 * flow with too many calls unanswered waits, but its due times do not move: so a stall shows in the
 * latency of every call that it delayed, which is what coordinated omission would hide. Each flow
 * waits on its own, so one that the cluster cannot keep up with does not hold back the others.
 */
final class Schedule {
  private static final int CALLS_IN_FLIGHT = 4096;
  private static final int MOST_OF_A_FLOW = 512;
  private static final int LEAST_OF_A_FLOW = 2;
  private static final int BYTES_OF_A_FLOW = 32 << 20;
  private static final int CALLS_IN_A_TURN = 32;
  private static final long NAP_WHEN_FULL = TimeUnit.MICROSECONDS.toNanos(500);
  private static final long LONGEST_NAP = TimeUnit.MILLISECONDS.toNanos(50);

  private final List<Lane> lanes = new ArrayList<>();
  private final Outcomes outcomes;
  private long start;
  private long window;

  Schedule(List<Flow> flows, Outcomes outcomes) {
    this.outcomes = outcomes;
    int share = Math.min(MOST_OF_A_FLOW, CALLS_IN_FLIGHT / Math.max(1, flows.size()));
    for (Flow flow : flows) {
      double phase = (double) lanes.size() / flows.size();
      int most = (int) Math.max(LEAST_OF_A_FLOW, Math.min(share, BYTES_OF_A_FLOW / flow.bytes()));
      lanes.add(new Lane(flow, most, phase));
    }
  }

  /** Makes calls for a time, or until an interrupt, which stays set, or a fatal answer. */
  void run(Duration duration, Progress.Task milliseconds) {
    start = System.nanoTime();
    long length = duration.toNanos();
    while (window < length && outcomes.fatal() == null && !Thread.currentThread().isInterrupted()) {
      long elapsed = Math.min(length, System.nanoTime() - start);
      milliseconds.advance(elapsed / 1_000_000 - window / 1_000_000);
      window = elapsed;
      long nap = Math.min(LONGEST_NAP, length - window);
      for (Lane lane : lanes) {
        nap = Math.min(nap, lane.takeTurn(window < length ? CALLS_IN_A_TURN : lane.most));
      }
      if (nap > 0) {
        LockSupport.parkNanos(nap);
      }
    }
  }

  /** Waits up to some time for the calls in flight, or until an interrupt, which stays set. */
  void awaitAnswers(Duration patience) {
    long deadline = System.nanoTime() + patience.toNanos();
    while (lanes.stream().anyMatch(lane -> lane.inFlight.get() > 0)
        && System.nanoTime() < deadline
        && !Thread.currentThread().isInterrupted()) {
      LockSupport.parkNanos(NAP_WHEN_FULL);
    }
  }

  /** How long calls were made; longer if their statements were still being sent at a later time. */
  Duration window(long lastSent) {
    return Duration.ofNanos(Math.max(window, lastSent - start));
  }

  /** How long calls were made. */
  Duration window() {
    return Duration.ofNanos(window);
  }

  List<QueryResult> results() {
    Map<CallStats, List<Lane>> byQuery = new LinkedHashMap<>();
    lanes.forEach(l -> byQuery.computeIfAbsent(l.flow.stats(), _ -> new ArrayList<>()).add(l));
    List<QueryResult> results = new ArrayList<>();
    byQuery.forEach((stats, own) ->
        results.add(
            stats.result(
                own.stream().mapToDouble(lane -> lane.flow.rate()).sum(),
                own.stream().mapToLong(Lane::due).sum(),
                window)));
    return results;
  }

  private final class Lane {
    private final Flow flow;
    private final int most;
    private final double interval;
    private final double phase;
    private final AtomicInteger inFlight = new AtomicInteger();
    private long made;

    /** The phase keeps flows from all starting at once, yet even a rare one starts in a second. */
    Lane(Flow flow, int most, double phase) {
      this.flow = flow;
      this.most = most;
      interval = 1e9 / flow.rate();
      this.phase = phase * Math.min(interval, 1e9);
    }

    /** Makes some calls that are due, and returns how long it then has nothing to do. */
    long takeTurn(int calls) {
      for (int i = 0; i < calls; i++) {
        long dueAt = (long) (phase + made * interval);
        if (dueAt >= window) {
          return start + dueAt - System.nanoTime();
        } else if (inFlight.get() >= most) {
          return NAP_WHEN_FULL;
        }
        made++;
        call(dueAt);
      }
      return 0;
    }

    long due() {
      return Math.max(made, (long) Math.ceil((window - phase) / interval));
    }

    private void call(long dueAt) {
      inFlight.incrementAndGet();
      CompletionStage<?> answer = flow.call().get();
      answer.whenComplete((_, error) -> {
        long now = System.nanoTime();
        flow.stats().record(dueAt, now - start, error);
        outcomes.record(now, error);
        inFlight.decrementAndGet();
      });
    }
  }
}
