package dev.keywright.reports.document;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A picture. HTML draws it; text and Markdown sketch it in a line or leave it out. */
public sealed interface Chart extends Block {
  /** What it shows. */
  String title();

  /**
   * Load round the token ring, with the nodes inside.
   *
   * @param scale the value of the tallest possible arc
   * @param scaleText that value with its unit
   */
  record Ring(String title, List<Arc> arcs, List<Member> nodes, double scale, String scaleText)
      implements Chart {}

  /**
   * A stretch of the ring. Positions run from 0 to 1, and past 1 for an arc that wraps.
   *
   * @param value null where it was not measured
   * @param text the value with its unit
   * @param label the token range
   * @param flagged whether it holds a partition that is over a limit
   */
  record Arc(
      double from,
      double to,
      @Nullable Double value,
      String text,
      String label,
      List<String> replicas,
      boolean flagged) {}

  /**
   * A node on a {@link Ring}.
   *
   * @param share its load beside that of the busiest node, up to 1; null where unknown
   */
  record Member(String name, @Nullable Double share, String text) {}

  /**
   * Requests each second by time and token, on a scale that is the same in every report.
   *
   * @param seconds when each column begins, and when the last ends
   * @param bands the stretches of the ring, one for each row
   * @param rates for each column, the rate in each band
   */
  record Heat(String title, List<Double> seconds, List<Band> bands, List<List<Double>> rates)
      implements Chart {}

  /** A row of a {@link Heat} chart, placed as an {@link Arc} is. */
  record Band(double from, double to, String label) {}

  /**
   * Partitions by size, both on logarithmic scales.
   *
   * @param slots adjacent, the smallest first
   * @param limitAt how many slots lie below the limit
   * @param scale the count that fills the height
   */
  record Histogram(String title, List<Slot> slots, int limitAt, String limitText, long scale)
      implements Chart {}

  /**
   * A bar of a {@link Histogram}.
   *
   * @param edge the size at its left edge
   * @param text how many partitions it holds, and of what sizes
   */
  record Slot(String edge, long partitions, String text, Tone tone) {}
}
