package dev.keywright.loader.traffic;

import static java.util.Objects.requireNonNull;

import dev.keywright.core.measurement.Heatmap;
import dev.keywright.core.measurement.Heatmap.Frame;
import dev.keywright.core.ring.Token;
import dev.keywright.core.ring.TokenRange;
import dev.keywright.loader.traffic.NodeTraffic.Totals;
import dev.keywright.tally.RingSlices;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Adds up the plugins' frames. A slice of the ring may span ranges with different replicas, so
 * writes are summed over all nodes and then scaled down to the number of client writes.
 */
final class Heatmaps {
  private Heatmaps() {}

  /** Null if the table was idle, or if a node that took requests has no frames. */
  static @Nullable Heatmap merge(List<NodeTraffic> nodes, long clientWrites) {
    List<List<Frame>> busy =
        nodes.stream()
            .filter(node -> !node.totals().equals(Totals.NONE))
            .map(node -> requireNonNull(node.detail()).frames())
            .toList();
    if (busy.isEmpty() || busy.stream().anyMatch(List::isEmpty)) {
      return null;
    }
    long applied = nodes.stream().mapToLong(node -> node.totals().writes()).sum();
    double perCopy = (double) clientWrites / Math.max(1, applied);
    List<Frame> longest = busy.stream().max(Comparator.comparingInt(List::size)).orElseThrow();
    // A window overruns its plan by a moment; alone, that sliver would show as a lull or a burst.
    Frame last = longest.getLast();
    boolean sliver = last.length().multipliedBy(2).compareTo(longest.getFirst().length()) < 0;
    int count = sliver ? longest.size() - 1 : longest.size();
    return new Heatmap(
        slices(),
        IntStream.range(0, count)
            .mapToObj(i -> {
              int end = i == count - 1 ? longest.size() : i + 1;
              Frame until = longest.get(end - 1);
              List<Frame> parts =
                  busy.stream().flatMap(frames -> frames.stream().limit(end).skip(i)).toList();
              return new Frame(
                  longest.get(i).offset(),
                  until.offset().plus(until.length()).minus(longest.get(i).offset()),
                  sum(parts, Frame::writes, perCopy),
                  sum(parts, Frame::reads, 1));
            })
            .toList());
  }

  private static List<Long> sum(
      List<Frame> parts, Function<Frame, List<Long>> counts, double scale) {
    return IntStream.range(0, RingSlices.COUNT)
        .mapToLong(slice -> parts.stream().mapToLong(part -> counts.apply(part).get(slice)).sum())
        .mapToObj(total -> Math.round(total * scale))
        .toList();
  }

  private static List<TokenRange> slices() {
    return IntStream.range(0, RingSlices.COUNT)
        .mapToObj(slice ->
            new TokenRange(
                new Token.Murmur3(slice == 0 ? Long.MIN_VALUE : RingSlices.end(slice - 1)),
                new Token.Murmur3(RingSlices.end(slice))))
        .toList();
  }
}
