package dev.keywright.plugin.traffic;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.ToLongFunction;

/** The partitions of one table that are worth listing, and a bound on all the others. */
public final class HotKeys {
  private final List<KeyCount> listed;
  private final long unlistedWrites;
  private final long unlistedReads;

  /** Lists the {@code limit} most written and the {@code limit} most read, so neither hides. */
  HotKeys(List<KeyCount> counts, long floor, int limit) {
    Set<KeyCount> chosen = new HashSet<>();
    unlistedWrites = choose(counts, KeyCount::writes, floor, limit, chosen);
    unlistedReads = choose(counts, HotKeys::readsOf, floor, limit, chosen);
    listed = new ArrayList<>(chosen);
    listed.sort(most(count -> count.writes() + readsOf(count)));
  }

  /** Adds the top of a ranking to {@code chosen}; returns the most that any other can have. */
  private static long choose(
      List<KeyCount> counts,
      ToLongFunction<KeyCount> requests,
      long floor,
      int limit,
      Set<KeyCount> chosen) {
    List<KeyCount> ranked = new ArrayList<>(counts);
    ranked.sort(most(requests));
    int cut = Math.min(limit, ranked.size());
    chosen.addAll(ranked.subList(0, cut));
    return ranked.subList(cut, ranked.size()).stream()
        .mapToLong(count -> requests.applyAsLong(count) + count.error())
        .reduce(floor, Math::max);
  }

  private static Comparator<KeyCount> most(ToLongFunction<KeyCount> requests) {
    return Comparator.comparingLong(requests)
        .thenComparingLong(KeyCount::timeouts)
        .thenComparingLong(KeyCount::timedRequests)
        .reversed()
        .thenComparingLong(KeyCount::token);
  }

  private static long readsOf(KeyCount count) {
    return Math.max(count.reads(), count.replicaReads());
  }

  /** The busiest first. */
  public List<KeyCount> listed() {
    return listed;
  }

  /** The most writes that a partition outside the list can have had. */
  public long unlistedWrites() {
    return unlistedWrites;
  }

  /** The most reads, of either kind, that a partition outside the list can have had. */
  public long unlistedReads() {
    return unlistedReads;
  }
}
