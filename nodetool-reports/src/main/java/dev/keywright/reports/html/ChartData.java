package dev.keywright.reports.html;

import static dev.keywright.reports.text.TerminalText.safe;

import dev.keywright.reports.document.Chart;
import dev.keywright.reports.json.JsonObject;
import dev.keywright.reports.json.JsonWriter;
import dev.keywright.reports.text.TerminalText;
import java.util.List;

/** A chart as charts.js reads it from an attribute. */
public record ChartData(String kind, String json) {
  /** The data of a chart. */
  public static ChartData of(Chart chart) {
    return switch (chart) {
      case Chart.Ring ring -> new ChartData("ring", JsonWriter.compact(ring(ring)));
      case Chart.Heat heat -> new ChartData("heat", JsonWriter.compact(heat(heat)));
      case Chart.Histogram histogram ->
          new ChartData("histogram", JsonWriter.compact(histogram(histogram)));
    };
  }

  private static JsonObject ring(Chart.Ring ring) {
    return new JsonObject()
        .put("scale", ring.scale())
        .list(
            "arcs",
            ring.arcs(),
            arc ->
                placed(arc.from(), arc.to(), arc.label())
                    .put("value", arc.value())
                    .put("text", arc.text())
                    .put("flagged", arc.flagged())
                    .list("replicas", arc.replicas(), TerminalText::safe))
        .list(
            "nodes",
            ring.nodes(),
            node ->
                new JsonObject()
                    .put("name", safe(node.name()))
                    .put("share", node.share())
                    .put("text", node.text()));
  }

  private static JsonObject heat(Chart.Heat heat) {
    return new JsonObject()
        .put("seconds", heat.seconds())
        .list("bands", heat.bands(), band -> placed(band.from(), band.to(), band.label()))
        .list("rates", heat.rates(), column -> column.stream().map(Double::floatValue).toList());
  }

  private static JsonObject histogram(Chart.Histogram histogram) {
    return new JsonObject()
        .put("limitAt", histogram.limitAt())
        .put("limit", histogram.limitText())
        .put("scale", histogram.scale())
        .list(
            "slots",
            histogram.slots(),
            slot -> List.of(slot.edge(), slot.partitions(), slot.text(), Page.css(slot.tone())));
  }

  private static JsonObject placed(double from, double to, String label) {
    return new JsonObject().put("from", (float) from).put("to", (float) to).put("label", label);
  }
}
