package dev.keywright.reports.text;

import static dev.keywright.reports.text.TerminalText.padding;
import static dev.keywright.reports.text.TerminalText.safe;
import static dev.keywright.reports.text.TerminalText.width;

import dev.keywright.reports.document.Block;
import dev.keywright.reports.document.Chart;
import dev.keywright.reports.document.KeyedColumn;
import dev.keywright.reports.document.Tone;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Draws bars, charts and diagrams in characters. */
record Sketches(int room, Ink ink) {
  private static final String HEIGHTS = " ▁▂▃▄▅▆▇█";
  private static final String EIGHTHS = " ▏▎▍▌▋▊▉";
  private static final int BAR = 40;
  private static final int RING = 72;

  /** The lines of a picture; none for one that characters cannot show. */
  List<String> draw(Block picture) {
    return switch (picture) {
      case Block.Bars bars -> bars(bars);
      case Block.Chebotko diagram -> chebotko(diagram);
      case Chart.Ring ring -> ring(ring);
      case Chart.Histogram histogram -> histogram(histogram);
      default -> List.of();
    };
  }

  private List<String> bars(Block.Bars chart) {
    int labels = 0;
    int values = 0;
    for (Block.Bar bar : chart.bars()) {
      labels = Math.max(labels, Math.min(room / 3, width(safe(bar.label()))));
      values = Math.max(values, width(bar.tone().marked(safe(bar.text()))));
    }
    int length = Math.clamp(room - labels - values - 5, 8, BAR);
    double full = chart.full();
    Block.Bar limit = chart.limit();
    int limitAt = limit == null ? -1 : (int) Math.ceil(length * limit.value() / full);
    List<String> lines =
        caption(
            chart.title()
                + (limit == null ? "" : " (│ " + limit.label() + " " + limit.text() + ")"));
    for (Block.Bar bar : chart.bars()) {
      List<String> label = TerminalText.wrap(safe(bar.label()), labels);
      String value = bar.tone().marked(safe(bar.text()));
      String track = track(bar.value() / full * length, limitAt);
      lines.add(
          (label.getFirst() + padding(label.getFirst(), labels + 2) + padding(value, values))
              + ink.in(bar.tone(), value)
              + (track.isEmpty() ? "" : "  " + mark(bar.tone(), track)));
      lines.addAll(label.subList(1, label.size()));
    }
    return lines;
  }

  private static String track(double cells, int limitAt) {
    int eighths = cells > 0 ? Math.max(1, (int) Math.round(cells * 8)) : 0;
    String bar = ("█".repeat(eighths / 8) + EIGHTHS.charAt(eighths % 8)).stripTrailing();
    if (limitAt < 0) {
      return bar;
    }
    String padded = bar + padding(bar, limitAt);
    return padded.substring(0, limitAt) + "│" + padded.substring(limitAt);
  }

  private List<String> ring(Chart.Ring ring) {
    double[] heights = new double[RING];
    Arrays.fill(heights, -1);
    for (Chart.Arc arc : ring.arcs()) {
      Double value = arc.value();
      for (int at = (int) (arc.from() * RING); value != null && at < arc.to() * RING; at++) {
        heights[at % RING] = Math.max(heights[at % RING], value / ring.scale());
      }
    }
    var strip = new StringBuilder();
    for (double height : heights) {
      strip.append(height < 0 ? '?' : level(height));
    }
    List<String> lines =
        caption(ring.title() + " (lowest token first; █ is " + ring.scaleText() + ")");
    lines.add("├" + ink.accent(strip.toString()) + "┤");
    return lines;
  }

  private List<String> histogram(Chart.Histogram chart) {
    List<Chart.Slot> slots = chart.slots();
    int each = Math.clamp((room - 24) / slots.size(), 1, 3);
    var strip = new StringBuilder();
    for (int at = 0; at < slots.size(); at++) {
      Chart.Slot slot = slots.get(at);
      char level =
          level(Math.log1p((double) slot.partitions()) / Math.log1p((double) chart.scale()));
      strip.append(at == chart.limitAt() ? "│" : "");
      strip.append(mark(slot.tone(), String.valueOf(level).repeat(each)));
    }
    List<String> lines =
        caption(chart.title() + " (log scales; │ limit " + chart.limitText() + ")");
    lines.add(slots.getFirst().edge() + " " + strip + " " + slots.getLast().edge());
    return lines;
  }

  private static char level(double share) {
    return HEIGHTS.charAt(share > 0 ? (int) Math.min(8, Math.ceil(share * 8)) : 0);
  }

  private List<String> chebotko(Block.Chebotko diagram) {
    List<String> lines = new ArrayList<>();
    for (Block.Served served : diagram.tables()) {
      if (!served.queries().isEmpty()) {
        TerminalText.wrap(safe(String.join(", ", served.queries())), room - 2)
            .forEach(line -> lines.add("  " + ink.accent(line)));
        lines.add("  ↓");
      }
      lines.addAll(box(safe(served.table().name().name()), KeyedColumn.of(served.table())));
      lines.add("");
    }
    lines.addAll(caption(KeyedColumn.LEGEND));
    return lines;
  }

  private List<String> box(String title, List<KeyedColumn> columns) {
    int names = columns.stream().mapToInt(column -> width(safe(column.name()))).max().orElse(0);
    List<String> body = new ArrayList<>();
    for (KeyedColumn column : columns) {
      String name = safe(column.name());
      String line =
          (column.mark() + padding(column.mark(), 3))
              + (name + padding(name, Math.min(names, room / 2)) + "  " + safe(column.type()));
      body.addAll(TerminalText.wrap(line, room - 4));
    }
    int inner = Math.max(width(title), body.stream().mapToInt(TerminalText::width).max().orElse(0));
    String rule = "─".repeat(inner + 2);
    List<String> lines = new ArrayList<>();
    lines.add("┌" + rule + "┐");
    lines.add("│ " + ink.bold(title) + padding(title, inner) + " │");
    lines.add("├" + rule + "┤");
    body.forEach(line -> lines.add("│ " + line + padding(line, inner) + " │"));
    lines.add("└" + rule + "┘");
    return lines;
  }

  private List<String> caption(String text) {
    List<String> lines = new ArrayList<>();
    if (!text.isEmpty()) {
      TerminalText.wrap(safe(text), room).forEach(line -> lines.add(ink.in(Tone.MUTED, line)));
    }
    return lines;
  }

  private String mark(Tone tone, String glyphs) {
    return tone == Tone.PLAIN ? ink.accent(glyphs) : ink.in(tone, glyphs);
  }
}
