package dev.keywright.reports.load;

import dev.keywright.core.measurement.Certainty;
import dev.keywright.core.measurement.TableMeasurement;
import dev.keywright.core.measurement.Traffic;
import dev.keywright.core.unit.Counts;
import dev.keywright.core.unit.Durations;
import dev.keywright.modeler.run.LiveResult;
import dev.keywright.modeler.run.QueryResult;
import dev.keywright.reports.document.Block;
import dev.keywright.reports.document.Cell;
import dev.keywright.reports.document.Grid;
import dev.keywright.reports.document.Tone;
import dev.keywright.reports.measurement.KeyCells;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Live traffic: by query, and for a table by partition, token range and node. */
record LiveView(LiveResult live) {
  private static final int PARTITIONS_IN_TEXT = 5;
  private static final int RANGES_IN_TEXT = 3;
  private static final int RANGES_IN_HTML = 20;

  List<Block> queries() {
    if (live.queries().isEmpty()) {
      return List.of(new Block.Paragraph("The workload has no query or rate to run."));
    }
    List<String> headings = List.of("Query", "Asked", "Done", "p50", "p95", "p99", "Max", "Errors");
    String assumed =
        live.queries().stream().anyMatch(QueryResult::assumed)
            ? " A rate marked * is assumed, as the query states none."
            : "";
    return List.of(
        new Grid(headings, live.queries().stream().map(this::query).toList()),
        new Block.Note(
            "Over %s. A latency counts from when the call was due, not from when it was sent.%s"
                .formatted(Durations.format(live.window()), assumed)));
  }

  /** Empty for a table that took no statement. */
  List<Block> table(TableMeasurement table) {
    Traffic traffic = table.traffic();
    Duration latency = live.medianLatency().get(table.name());
    Long median = traffic == null ? null : traffic.medianPartition();
    if (traffic == null || latency == null || median == null) {
      return List.of();
    }
    List<List<Cell>> rows = new ArrayList<>();
    traffic.hottest().forEach(next -> rows.add(partition(table, next, median, latency)));
    return List.of(
        new Block.Paragraph(
            "The median partition took %s and answered in %s on average.%s"
                .formatted(
                    perSecond(median, traffic).text(),
                    Durations.format(latency),
                    traffic.certainty() == Certainty.EXACT
                        ? ""
                        : " Quiet partitions were forgotten, so that rate may be too low.")),
        new Grid(
            List.of("Busiest partitions", "Rate", "× median", "Latency", "× median", "Timeouts"),
            rows,
            PARTITIONS_IN_TEXT),
        ranges(traffic),
        new Grid(
                List.of("Node", "Writes", "Reads"),
                traffic.nodes().stream()
                    .map(n ->
                        List.of(
                            Cell.code(n.node()),
                            perSecond(n.writes(), traffic),
                            perSecond(n.reads(), traffic)))
                    .toList())
            .withoutUnknownColumns());
  }

  private List<Cell> query(QueryResult query) {
    String asked = Counts.perSecond(query.rate()) + (query.assumed() ? "*" : "");
    return List.of(
        Cell.code(query.name()),
        Cell.figure(asked, query.rate()),
        Cell.perSecond(query.throughput())
            .in(LoadFindings.fellBehind(query) ? Tone.WARNING : Tone.PLAIN),
        percentile(query, QueryResult.Latency::p50),
        percentile(query, QueryResult.Latency::p95),
        percentile(query, QueryResult.Latency::p99),
        percentile(query, QueryResult.Latency::max),
        faults(query.errors()));
  }

  private List<Cell> partition(
      TableMeasurement table, Traffic.Partition partition, long median, Duration medianLatency) {
    long count = sum(partition.writes(), partition.reads());
    Traffic.Latency latency = Objects.requireNonNull(partition.latency());
    return List.of(
        KeyCells.of(partition.key(), table.schema()),
        perSecond(count, Objects.requireNonNull(table.traffic())),
        Cell.count((double) count / median),
        time(latency.mean()),
        Cell.count((double) latency.mean().toNanos() / Math.max(1, medianLatency.toNanos())),
        faults(latency.timeouts()));
  }

  private Grid ranges(Traffic traffic) {
    List<List<Cell>> rows =
        traffic.ranges().stream()
            .filter(range -> sum(range.writes(), range.reads()) > 0)
            .sorted(Comparator.comparingLong(range -> -sum(range.writes(), range.reads())))
            .limit(RANGES_IN_HTML)
            .map(range ->
                List.of(
                    Cell.code(range.range().display()),
                    Cell.code(String.join(" ", range.replicas())),
                    perSecond(range.writes(), traffic),
                    perSecond(range.reads(), traffic)))
            .toList();
    return new Grid(
        List.of("Busiest token ranges", "Replicas", "Writes", "Reads"), rows, RANGES_IN_TEXT);
  }

  private static Cell perSecond(@Nullable Long count, Traffic traffic) {
    long nanos = Math.max(1, Objects.requireNonNull(traffic.window()).toNanos());
    return count == null ? Cell.UNKNOWN : Cell.perSecond(count * 1e9 / nanos);
  }

  private static Cell percentile(QueryResult query, Function<QueryResult.Latency, Duration> which) {
    QueryResult.Latency latency = query.latency();
    return latency == null ? Cell.UNKNOWN : time(which.apply(latency));
  }

  private static Cell time(Duration time) {
    double millis = time.toNanos() / 1e6;
    return Cell.figure(Counts.format(millis) + " ms", millis);
  }

  private static Cell faults(long count) {
    return Cell.count(count).in(count > 0 ? Tone.BAD : Tone.PLAIN);
  }

  private static long sum(@Nullable Long writes, @Nullable Long reads) {
    return Objects.requireNonNull(writes) + Objects.requireNonNull(reads);
  }
}
