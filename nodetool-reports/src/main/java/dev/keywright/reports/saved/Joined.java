package dev.keywright.reports.saved;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The size and the traffic of one range or node, of which one may be unknown. */
record Joined<K, S, T>(K key, @Nullable S size, @Nullable T traffic) {
  /** Which of the two an entry was written from. */
  enum Covers {
    SIZE,
    TRAFFIC,
    BOTH
  }

  /** Joins entries of equal key, and keeps the order of both lists so that each can be restored. */
  static <K, S, T> List<Joined<K, S, T>> join(
      List<S> sizes, Function<S, K> keyOfSize, List<T> traffic, Function<T, K> keyOfTraffic) {
    Set<K> sized = sizes.stream().map(keyOfSize).collect(Collectors.toSet());
    List<Joined<K, S, T>> joined = new ArrayList<>();
    int s = 0;
    int t = 0;
    while (s < sizes.size() || t < traffic.size()) {
      if (t < traffic.size()) {
        K key = keyOfTraffic.apply(traffic.get(t));
        if (s == sizes.size() || !sized.contains(key)) {
          joined.add(new Joined<>(key, null, traffic.get(t++)));
          continue;
        } else if (key.equals(keyOfSize.apply(sizes.get(s)))) {
          joined.add(new Joined<>(key, sizes.get(s++), traffic.get(t++)));
          continue;
        }
      }
      joined.add(new Joined<>(keyOfSize.apply(sizes.get(s)), sizes.get(s++), null));
    }
    return joined;
  }

  Covers covers() {
    if (size == null) {
      return Covers.TRAFFIC;
    }
    return traffic == null ? Covers.SIZE : Covers.BOTH;
  }
}
