package dev.keywright.reports.measurement;

import dev.keywright.core.measurement.Bounds;
import dev.keywright.core.measurement.Sizes;
import dev.keywright.core.unit.ByteSizes;
import dev.keywright.core.unit.Counts;
import dev.keywright.reports.document.Chart;
import dev.keywright.reports.document.Tone;
import dev.keywright.reports.finding.Phrases;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gathers a source's bins into slots that double in size, with the limit on an edge.
 *
 * <p>A bin is never split: it goes whole to the slot of its lower end, and a slot is described by
 * the true ends of its bins. So a bin that straddles the limit lies below the line, marked as a
 * warning, and only partitions that are surely at or over the limit lie above it.
 */
final class Histograms {
  private Histograms() {}

  /** The chart of some bins, on axes that would also hold the other's. */
  static Chart.Histogram of(List<Sizes.Bin> bins, List<Sizes.Bin> other, long limit) {
    NavigableMap<Integer, Sizes.Bin> own = slots(bins, limit);
    NavigableMap<Integer, Sizes.Bin> others = slots(other, limit);
    int first = -4;
    int last = 1;
    long tallest = 1;
    for (var entry : Stream.concat(own.entrySet().stream(), others.entrySet().stream()).toList()) {
      first = Math.min(first, entry.getKey());
      last = Math.max(last, entry.getKey() + 1);
      tallest = Math.max(tallest, entry.getValue().partitions());
    }
    List<Chart.Slot> slots = new ArrayList<>();
    for (int slot = first; slot <= last; slot++) {
      slots.add(slot(ByteSizes.format(Math.scalb((double) limit, slot)), own.get(slot), limit));
    }
    return new Chart.Histogram(
        "Partitions by size", slots, -first, ByteSizes.format(limit), tallest);
  }

  private static Chart.Slot slot(String edge, Sizes.@Nullable Bin bin, long limit) {
    if (bin == null) {
      return new Chart.Slot(edge, 0, "", Tone.PLAIN);
    }
    var sizes = new Bounds(bin.atLeast(), bin.atMost());
    return new Chart.Slot(
        edge,
        bin.partitions(),
        Counts.of(bin.partitions(), "partition") + " of " + Phrases.size(sizes),
        SizeView.tone(sizes, limit));
  }

  private static NavigableMap<Integer, Sizes.Bin> slots(List<Sizes.Bin> bins, long limit) {
    NavigableMap<Integer, Sizes.Bin> slots = new TreeMap<>();
    for (Sizes.Bin bin : bins) {
      slots.merge(
          Math.getExponent(Math.max(1.0, bin.atLeast()) / limit),
          bin,
          (one, next) ->
              new Sizes.Bin(
                  Math.min(one.atLeast(), next.atLeast()),
                  Math.max(one.atMost(), next.atMost()),
                  one.partitions() + next.partitions()));
    }
    return slots;
  }
}
