package dev.keywright.plugin.traffic;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;

/** The busiest partitions of all tables together, in fixed memory. Adding never waits. */
final class KeySketch {
  /*
   * Misra-Gries counting that evicts at the median, kept as lossy counting keeps it: an entry holds
   * what was counted since it entered, and what it may have missed before. When a stripe is full,
   * its floor rises to the median of the entries' upper bounds, and the entries at or under the
   * floor leave. A partition that is not in the stripe has had at most `floor` events, so that is
   * what a newcomer may have missed. Each rise of the floor by one takes one event from at least
   * half of the entries, so after n events in a stripe the floor is at most 2n / ENTRIES. A
   * partition that is busy from the start is never evicted, and its counts are exact.
   *
   * Most keys of a busy node come once, and an entry for each would be the plugin's main cost. So,
   * as in Filtered Space-Saving, partitions outside the stripe share counters by their tokens. A
   * counter is at least the events of each of its partitions, and at most the floor. An event that
   * leaves it within the floor is only added to it; any other gets an entry.
   *
   * A stripe is also full when its keys pass KEY_BYTES. Long keys therefore raise the floor, which
   * is reported, and not the memory.
   *
   * A thread that finds its stripe locked leaves its event in the stripe's backlog, for the next
   * holder of the lock. If the backlog is full the event is lost, and widens every error in the
   * stripe by one.
   */

  static final int STRIPES = 16;
  static final int ENTRIES = 1024;
  static final int KEY_BYTES = 128 << 10;

  private static final int SHARED_COUNTERS = 4096;
  private static final int BACKLOG_BYTES = 1 << 20;
  private static final int EVENT_BYTES = 200;
  private static final int BACKLOG_EVENTS_PER_REQUEST = 32;

  private final Stripe[] stripes = new Stripe[STRIPES];

  KeySketch() {
    Arrays.setAll(stripes, i -> new Stripe());
  }

  /** Counts an event, and keeps no reference to it or its key. */
  void add(KeyCount event) {
    stripes[(int) event.token() & (STRIPES - 1)].add(event);
  }

  Snapshot snapshot() {
    Snapshot snapshot = new Snapshot();
    for (Stripe stripe : stripes) {
      stripe.copyTo(snapshot);
    }
    return snapshot;
  }

  /** The partitions in the sketch at one moment. */
  static final class Snapshot {
    final List<KeyCount> counts = new ArrayList<>();

    /** The most events that a partition outside {@link #counts} can have had. */
    long floor;
  }

  private static final class Stripe {
    private final ReentrantLock lock = new ReentrantLock();
    private final Queue<KeyCount> backlog = new ConcurrentLinkedQueue<>();
    private final AtomicLong backlogBytes = new AtomicLong();
    private final AtomicLong lost = new AtomicLong();

    private final Map<KeyCount, KeyCount> counts = new HashMap<>();
    private final long[] outside = new long[SHARED_COUNTERS];

    /** The counters of the entries. It spares most keys a look in the map, which is cache-cold. */
    private final BitSet withEntries = new BitSet(SHARED_COUNTERS);

    private int keyBytes;
    private long floor;

    void add(KeyCount event) {
      if (!lock.tryLock()) {
        postpone(event);
        return;
      }
      try {
        count(event);
        drain(BACKLOG_EVENTS_PER_REQUEST);
      } finally {
        lock.unlock();
      }
    }

    void copyTo(Snapshot snapshot) {
      lock.lock();
      try {
        drain(BACKLOG_BYTES / EVENT_BYTES);
        long lostEvents = lost.get();
        counts.values().forEach(count -> snapshot.counts.add(count.copy(lostEvents)));
        snapshot.floor = Math.max(snapshot.floor, floor + lostEvents);
      } finally {
        lock.unlock();
      }
    }

    private void postpone(KeyCount event) {
      int size = EVENT_BYTES + event.keyLength();
      if (backlogBytes.addAndGet(size) <= BACKLOG_BYTES) {
        backlog.add(event.copy(0));
      } else {
        backlogBytes.addAndGet(-size);
        lost.incrementAndGet();
      }
    }

    private void drain(int atMost) {
      for (int i = 0; i < atMost; i++) {
        KeyCount event = backlog.poll();
        if (event == null) {
          return;
        }
        backlogBytes.addAndGet(-(EVENT_BYTES + event.keyLength()));
        count(event);
      }
    }

    private void count(KeyCount event) {
      int counter = counterOf(event);
      KeyCount known = withEntries.get(counter) ? counts.get(event) : null;
      if (known != null) {
        known.add(event);
        return;
      }
      if (outside[counter] < floor) {
        outside[counter]++;
        return;
      }
      KeyCount newcomer = event.copy(floor);
      counts.put(newcomer, newcomer);
      withEntries.set(counter);
      keyBytes += newcomer.keyLength();
      while (counts.size() > ENTRIES || keyBytes > KEY_BYTES) {
        evictLowerHalf();
      }
    }

    private void evictLowerHalf() {
      long[] bounds = counts.values().stream().mapToLong(KeyCount::eventsAtMost).toArray();
      Arrays.sort(bounds);
      floor = bounds[(bounds.length - 1) / 2];
      withEntries.clear();
      for (Iterator<KeyCount> entries = counts.values().iterator(); entries.hasNext(); ) {
        KeyCount count = entries.next();
        int counter = counterOf(count);
        if (count.eventsAtMost() > floor) {
          withEntries.set(counter);
        } else {
          outside[counter] = Math.max(outside[counter], count.eventsAtMost());
          keyBytes -= count.keyLength();
          entries.remove();
        }
      }
    }

    private static int counterOf(KeyCount count) {
      return (int) (count.token() / STRIPES) & (SHARED_COUNTERS - 1);
    }
  }
}
