package dev.keywright.reports.measurement;

import dev.keywright.core.measurement.Heatmap;
import dev.keywright.core.ring.TokenRange;
import dev.keywright.core.unit.Durations;
import dev.keywright.reports.document.Chart;
import java.util.ArrayList;
import java.util.List;

/** Turns counts into rates. Where several ranges or frames share a cell, it shows the busiest. */
final class Heatmaps {
  private static final int MOST_BANDS = 128;
  private static final int MOST_COLUMNS = 120;

  private Heatmaps() {}

  /** The chart of a heatmap that has a range and a frame. */
  static Chart.Heat of(Heatmap heatmap) {
    List<List<TokenRange>> rows = groups(heatmap.ranges(), MOST_BANDS);
    List<Double> seconds = new ArrayList<>();
    List<List<Double>> rates = new ArrayList<>();
    for (List<Heatmap.Frame> frames : groups(heatmap.frames(), MOST_COLUMNS)) {
      seconds.add(Durations.seconds(frames.getFirst().offset()));
      List<Double> column = new ArrayList<>();
      int first = 0;
      for (List<TokenRange> row : rows) {
        column.add(busiest(frames, first, first + row.size()));
        first += row.size();
      }
      rates.add(column);
    }
    Heatmap.Frame last = heatmap.frames().getLast();
    seconds.add(Durations.seconds(last.offset()) + Durations.seconds(last.length()));
    List<Chart.Band> bands =
        rows.stream()
            .map(row -> Loads.band(new TokenRange(row.getFirst().start(), row.getLast().end())))
            .toList();
    return new Chart.Heat("Requests each second, by time and token", seconds, bands, rates);
  }

  private static double busiest(List<Heatmap.Frame> frames, int from, int to) {
    double most = 0;
    for (Heatmap.Frame frame : frames) {
      for (int range = from; range < to && !frame.length().isZero(); range++) {
        double requests = (double) frame.writes().get(range) + frame.reads().get(range);
        most = Math.max(most, requests / Durations.seconds(frame.length()));
      }
    }
    return most;
  }

  private static <T> List<List<T>> groups(List<T> items, int most) {
    int each = Math.ceilDiv(items.size(), most);
    List<List<T>> groups = new ArrayList<>();
    for (int first = 0; first < items.size(); first += each) {
      groups.add(items.subList(first, Math.min(items.size(), first + each)));
    }
    return groups;
  }
}
