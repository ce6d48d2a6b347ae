package dev.keywright.reports.measurement;

import dev.keywright.core.ring.Partitioner;
import dev.keywright.core.ring.Token;
import dev.keywright.core.ring.TokenRange;
import dev.keywright.core.unit.Counts;
import dev.keywright.reports.document.Block;
import dev.keywright.reports.document.Chart;
import dev.keywright.reports.document.Tone;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.DoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * One kind of load, by token range and by node, and its two pictures.
 *
 * <p>A ring has room for some hundreds of arcs. Narrower ranges share an arc, which shows the
 * busiest of them and not their sum, so that one hot range among 25,000 still stands out.
 */
final class Loads {
  private static final int MOST_ARCS = 360;
  private static final int MOST_BARS = 12;

  /** How values are worded. Only loads of one name share a scale. */
  record Unit(String name, DoubleFunction<String> format) {}

  private record OfRange(TokenRange range, List<String> replicas, @Nullable Double value) {}

  private final Unit rangeUnit;
  private final Unit nodeUnit;
  private final List<OfRange> ranges = new ArrayList<>();
  private final Map<String, Double> nodes = new LinkedHashMap<>();
  private final List<Token> flagged = new ArrayList<>();

  Loads(Unit rangeUnit, Unit nodeUnit) {
    this.rangeUnit = rangeUnit;
    this.nodeUnit = nodeUnit;
  }

  /** Adds the next range in token order. */
  void addRange(TokenRange range, List<String> replicas, @Nullable Number value) {
    ranges.add(new OfRange(range, replicas, value == null ? null : value.doubleValue()));
  }

  void addNode(String node, @Nullable Number value) {
    if (value != null) {
      nodes.put(node, value.doubleValue());
    }
  }

  /** Marks the range that holds a partition which is over a limit. */
  void flag(@Nullable Token token) {
    if (token != null) {
      flagged.add(token);
    }
  }

  /** The ring, on a scale that would also hold the other's load. */
  Optional<Block> ring(Loads other) {
    if (ranges.stream().allMatch(range -> range.value() == null)) {
      return Optional.empty();
    }
    double scale =
        Math.max(
            heaviestRange(),
            rangeUnit.name().equals(other.rangeUnit.name()) ? other.heaviestRange() : 0);
    return Optional.of(
        new Chart.Ring(
            rangeUnit.name() + " by token range",
            arcs(),
            members(nodeScale(other)),
            scale > 0 ? scale : 1,
            rangeUnit.format().apply(scale)));
  }

  /** The nodes, the heaviest first, on a scale that would also hold the other's. */
  Optional<Block> bars(Loads other) {
    if (nodes.size() < 2) {
      return Optional.empty();
    }
    List<Block.Bar> bars =
        nodes.entrySet().stream()
            .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
            .map(node ->
                new Block.Bar(
                    node.getKey(),
                    node.getValue(),
                    nodeUnit.format().apply(node.getValue()),
                    Tone.PLAIN))
            .toList();
    String title = nodeUnit.name() + " by node";
    if (bars.size() > MOST_BARS) {
      title +=
          ": the %s heaviest and the lightest of %s"
              .formatted(MOST_BARS - 1, Counts.format(bars.size()));
      List<Block.Bar> ends = new ArrayList<>(bars.subList(0, MOST_BARS - 1));
      ends.add(bars.getLast());
      bars = ends;
    }
    return Optional.of(new Block.Bars(title, bars, nodeScale(other), null));
  }

  /** Where a range lies on a ring of length one. */
  static Chart.Band band(TokenRange range) {
    Partitioner partitioner = range.end().partitioner();
    double from = partitioner.position(range.start());
    return new Chart.Band(from, from + partitioner.share(range), range.display());
  }

  private double heaviestRange() {
    return ranges.stream().map(OfRange::value).filter(Objects::nonNull).reduce(0.0, Math::max);
  }

  private double nodeScale(Loads other) {
    double own = nodes.values().stream().reduce(0.0, Math::max);
    return nodeUnit.name().equals(other.nodeUnit.name())
        ? other.nodes.values().stream().reduce(own, Math::max)
        : own;
  }

  private List<Chart.Arc> arcs() {
    List<Chart.Arc> arcs = new ArrayList<>();
    int each = Math.ceilDiv(ranges.size(), MOST_ARCS);
    int first = 0;
    for (int next = 1; next <= ranges.size(); next++) {
      if (next == ranges.size()
          || next - first == each
          || !alike(ranges.get(next - 1), ranges.get(next))) {
        arcs.add(arc(ranges.subList(first, next)));
        first = next;
      }
    }
    return arcs;
  }

  /** An arc never spans a gap, nor mixes what was measured with what was not. */
  private static boolean alike(OfRange one, OfRange next) {
    return one.range().end().equals(next.range().start())
        && (one.value() == null) == (next.value() == null);
  }

  private Chart.Arc arc(List<OfRange> group) {
    OfRange heaviest =
        group.stream()
            .max(
                Comparator.comparingDouble(range -> Objects.requireNonNullElse(range.value(), 0.0)))
            .orElseThrow();
    var whole = new TokenRange(group.getFirst().range().start(), group.getLast().range().end());
    Chart.Band band = band(whole);
    Double value = heaviest.value();
    return new Chart.Arc(
        band.from(),
        band.to(),
        value,
        value == null ? "not measured" : rangeUnit.format().apply(value),
        heaviest.range().display()
            + (group.size() == 1 ? "" : ", the heaviest of " + group.size() + " ranges"),
        heaviest.replicas(),
        flagged.stream().anyMatch(whole::contains));
  }

  private List<Chart.Member> members(double scale) {
    Map<String, Chart.Member> members = new LinkedHashMap<>();
    nodes.forEach((node, value) ->
        members.put(
            node,
            new Chart.Member(node, scale > 0 ? value / scale : 0, nodeUnit.format().apply(value))));
    for (OfRange range : ranges) {
      range
          .replicas()
          .forEach(node -> members.computeIfAbsent(node, name -> new Chart.Member(name, null, "")));
    }
    return List.copyOf(members.values());
  }
}
