package dev.keywright.reports.measurement;

import dev.keywright.core.finding.Finding;
import dev.keywright.core.measurement.Coverage;
import dev.keywright.core.measurement.Measurement;
import dev.keywright.core.measurement.TableMeasurement;
import dev.keywright.core.measurement.Traffic;
import dev.keywright.core.ring.TokenRange;
import dev.keywright.core.schema.TableName;
import dev.keywright.core.unit.Counts;
import dev.keywright.reports.document.Block;
import dev.keywright.reports.document.Cell;
import dev.keywright.reports.document.Chart;
import dev.keywright.reports.document.Document;
import dev.keywright.reports.document.Grid;
import dev.keywright.reports.document.Tone;
import dev.keywright.reports.finding.Thresholds;
import dev.keywright.reports.finding.Verdict;
import dev.keywright.reports.measurement.Rates.Rate;
import dev.keywright.reports.measurement.Rates.Side;
import dev.keywright.reports.text.TerminalText;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One window of traffic: as a screen that fits a small terminal, or as lines for a log. */
public final class WatchView {
  private static final int MOST_NODES = 6;
  private static final int LONGEST_KEY = 19;

  private final List<TableMeasurement> tables;
  private final List<Finding> findings;
  private final String time;
  private final int top;
  private final Rates<TableName> totals;
  private final Rates<Rates.Key> partitions;
  private final Rates<TokenRange> ranges;
  private final Rates<String> nodes;

  /** Shows the {@code top} busiest partitions of a measurement whose tables all have traffic. */
  public WatchView(Measurement window, Thresholds thresholds, int top) {
    Instant takenAt = Objects.requireNonNull(window.takenAt());
    this.tables = window.tables();
    this.findings = Verdict.of(window, thresholds).findings();
    this.time =
        DateTimeFormatter.ofPattern("HH:mm:ss").format(takenAt.atZone(ZoneId.systemDefault()));
    this.top = top;
    this.totals = Rates.ofTables(tables);
    this.partitions = Rates.ofPartitions(tables);
    this.ranges = Rates.ofRanges(tables);
    this.nodes = Rates.ofNodes(tables);
  }

  /** The screen. */
  public Document document() {
    List<Block> blocks = new ArrayList<>();
    if (!partitions.all().isEmpty()) {
      List<String> names =
          tables.size() == 1 ? List.of("Partition") : List.of("Table", "Partition");
      blocks.add(grid(names, partitions, top, this::keyCells));
    }
    for (Side side : Side.values()) {
      strip(side).ifPresent(blocks::add);
    }
    if (!nodes.all().isEmpty()) {
      blocks.add(grid(List.of("Node"), nodes, MOST_NODES, node -> List.of(Cell.code(node))));
    }
    gaps().forEach(gap -> blocks.add(new Block.Paragraph(Tone.WARNING.marked(gap))));
    Rate total = totals.total();
    return new Document(
        "%s  %s  %s writes  %s reads"
            .formatted(
                time,
                subject()
                    + (tables.size() > 1 && oneKeyspace()
                        ? " in " + tables.getFirst().name().keyspace()
                        : ""),
                text(total.writes()),
                text(total.reads())),
        basis(),
        blocks);
  }

  /** Lines that each stand alone, safe to print. */
  public List<String> lines() {
    List<String> lines = new ArrayList<>();
    Rate total = totals.total();
    lines.add(
        "total %s writes %s reads %s"
            .formatted(subject(), text(total.writes()), text(total.reads())));
    lines.addAll(lines("partition", partitions, top, this::keyText));
    lines.addAll(lines("range", ranges, 1, TokenRange::display));
    lines.addAll(lines("node", nodes, Integer.MAX_VALUE, node -> node));
    gaps().forEach(gap -> lines.add("gap " + gap));
    return lines.stream().map(line -> time + " " + TerminalText.safe(line)).toList();
  }

  /** How the figures were counted. */
  public String basis() {
    return traffic().map(Traffic::basis).findFirst().orElse("There is no table to watch yet.");
  }

  private static <T> List<String> lines(
      String kind, Rates<T> rates, int limit, Function<T, String> name) {
    List<String> lines = new ArrayList<>();
    for (var entry : rates.busiest(limit)) {
      StringBuilder line = new StringBuilder(kind + " " + name.apply(entry.getKey()));
      for (Side side : Side.values()) {
        Double rate = side.of(entry.getValue());
        String times = rates.timesMedian(side, rate);
        line.append(" " + side.noun + " " + text(rate));
        line.append(times.isEmpty() ? "" : " (" + times + " median)");
      }
      lines.add(line.toString());
    }
    return lines;
  }

  private static <T> Grid grid(
      List<String> names, Rates<T> rates, int limit, Function<T, List<Cell>> cells) {
    List<String> headings = new ArrayList<>(names);
    headings.addAll(List.of("Writes", "× median", "Reads", "× median"));
    List<List<Cell>> rows = new ArrayList<>();
    for (var entry : rates.busiest(limit)) {
      List<Cell> row = new ArrayList<>(cells.apply(entry.getKey()));
      for (Side side : Side.values()) {
        Double rate = side.of(entry.getValue());
        row.add(Cell.perSecond(rate));
        row.add(Cell.figure(rates.timesMedian(side, rate), 0));
      }
      rows.add(row);
    }
    return new Grid(headings, rows);
  }

  private Optional<Block> strip(Side side) {
    double busiest = ranges.sorted(side).stream().reduce(0.0, Math::max);
    if (busiest == 0) {
      return Optional.empty();
    }
    List<Chart.Arc> arcs = new ArrayList<>();
    ranges
        .all()
        .forEach((range, rate) -> {
          Chart.Band band = Loads.band(range);
          arcs.add(new Chart.Arc(band.from(), band.to(), side.of(rate), "", "", List.of(), false));
        });
    String scale = text(busiest) + ", " + ranges.timesMedian(side, busiest) + " median";
    return Optional.of(new Chart.Ring("Ring: " + side.noun, arcs, List.of(), busiest, scale));
  }

  /** Leaves out what the title says, so that a row fits one line. */
  private List<Cell> keyCells(Rates.Key key) {
    if (tables.size() == 1) {
      return List.of(KeyCells.shortened(key.partition().key(), 2 * LONGEST_KEY).in(toneOf(key)));
    }
    return List.of(
        Cell.code(oneKeyspace() ? key.table().name() : key.table().dotted()),
        KeyCells.shortened(key.partition().key(), LONGEST_KEY).in(toneOf(key)));
  }

  private boolean oneKeyspace() {
    return tables.stream().map(table -> table.name().keyspace()).distinct().count() == 1;
  }

  private String keyText(Rates.Key key) {
    String name = key.table().dotted() + " " + key.partition().key().display();
    return toneOf(key) == Tone.PLAIN ? name : name + " hot";
  }

  private Tone toneOf(Rates.Key key) {
    return findings.stream()
        .filter(finding -> key.table().equals(finding.table()))
        .filter(finding -> key.partition().key().equals(finding.key()))
        .map(finding -> Tone.of(finding.severity()))
        .findFirst()
        .orElse(Tone.PLAIN);
  }

  private List<String> gaps() {
    return traffic()
        .map(Traffic::coverage)
        .map(Coverage::gaps)
        .flatMap(List::stream)
        .map(gap -> gap.node() == null ? gap.reason() : gap.node() + ": " + gap.reason())
        .distinct()
        .toList();
  }

  private String subject() {
    return tables.size() == 1
        ? tables.getFirst().name().dotted()
        : Counts.of(tables.size(), "table");
  }

  private Stream<Traffic> traffic() {
    return tables.stream().map(Rates::trafficOf);
  }

  private static String text(@Nullable Double rate) {
    return Cell.perSecond(rate).text();
  }
}
