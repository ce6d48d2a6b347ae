package dev.keywright.reports.load;

import dev.keywright.core.measurement.TableMeasurement;
import dev.keywright.modeler.design.TableDesign;
import dev.keywright.modeler.run.Forecast;
import dev.keywright.modeler.run.HistoryResult;
import dev.keywright.modeler.run.LiveResult;
import dev.keywright.modeler.run.LoadResult;
import dev.keywright.modeler.run.QueryResult;
import dev.keywright.modeler.run.Scale;
import dev.keywright.reports.design.TableJson;
import dev.keywright.reports.json.JsonObject;
import dev.keywright.reports.saved.SavedMeasurement;
import java.time.Duration;
import java.util.Objects;

/** A saved measurement, with the design's fields on each table and the load's own beside them. */
final class LoadJson {
  private LoadJson() {}

  static JsonObject of(LoadResult result) {
    return SavedMeasurement.json(result.measurement())
        .list("tables", result.measurement().tables(), table -> table(table, result))
        .put("stopped", result.stopped())
        .put("replication", result.replication())
        .put("history", history(result.scale(), result.history()))
        .optional("traffic", result.live(), LoadJson::traffic);
  }

  private static JsonObject table(TableMeasurement measured, LoadResult result) {
    JsonObject json =
        result.forecasts().stream()
            .filter(forecast -> forecast.table().equals(measured.name()))
            .map(forecast -> designed(result.design().table(measured.name().name()), forecast))
            .findAny()
            .orElseGet(() -> TableJson.of(Objects.requireNonNull(measured.schema())));
    LiveResult live = result.live();
    Duration median = live == null ? null : live.medianLatency().get(measured.name());
    return json.putAll(SavedMeasurement.json(measured))
        .put("medianPartitionLatencySeconds", median);
  }

  private static JsonObject designed(TableDesign table, Forecast forecast) {
    return TableJson.of(table.layout(), table.queries(), table.prediction())
        .optional("predictedLargestBytes", forecast.largest(), size -> Math.round(size.bytes()))
        .optional("predictedLargestRows", forecast.largest(), size -> Math.round(size.rows()))
        .optional("predictedLargestCertainty", forecast.largest(), _ -> forecast.certainty());
  }

  private static JsonObject history(Scale scale, HistoryResult history) {
    return new JsonObject()
        .put("lengthSeconds", scale.history())
        .put("end", scale.end())
        .put("keys", scale.keys())
        .put("seed", scale.seed())
        .put("plannedRows", history.planned())
        .put("writtenRows", history.written())
        .put("retries", history.retries())
        .put("elapsedSeconds", history.elapsed());
  }

  private static JsonObject traffic(LiveResult live) {
    return new JsonObject()
        .put("windowSeconds", live.window())
        .list("queries", live.queries(), LoadJson::query);
  }

  private static JsonObject query(QueryResult query) {
    return new JsonObject()
        .put("name", query.name())
        .put("rate", query.rate())
        .put("rateAssumed", query.assumed())
        .put("succeeded", query.succeeded())
        .put("throughput", query.throughput())
        .put("errors", query.errors())
        .put("timeouts", query.timeouts())
        .put("unfinished", query.unfinished())
        .optional("latencySeconds", query.latency(), LoadJson::latency)
        .put("firstError", query.firstError());
  }

  private static JsonObject latency(QueryResult.Latency latency) {
    return new JsonObject()
        .put("p50", latency.p50())
        .put("p95", latency.p95())
        .put("p99", latency.p99())
        .put("p999", latency.p999())
        .put("max", latency.max());
  }
}
