package dev.keywright.benchmarks;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** One figure from each run, the least first. */
record Samples(List<Double> sorted) {
  static final Samples NONE = new Samples(List.of());

  Samples and(double value) {
    return new Samples(Stream.concat(sorted.stream(), Stream.of(value)).sorted().toList());
  }

  double median() {
    return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
  }

  /** The least and the greatest, each in this format. */
  String range(String format) {
    return String.format(
        Locale.ROOT, format + " to " + format, sorted.getFirst(), sorted.getLast());
  }
}
