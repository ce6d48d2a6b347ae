package dev.keywright.reports.measurement;

import dev.keywright.core.finding.Finding;
import dev.keywright.core.finding.Severity;
import dev.keywright.core.measurement.Bounds;
import dev.keywright.core.measurement.Measurement;
import dev.keywright.core.measurement.Sizes;
import dev.keywright.core.measurement.TableMeasurement;
import dev.keywright.core.schema.TableName;
import dev.keywright.core.unit.Counts;
import dev.keywright.reports.document.Block;
import dev.keywright.reports.document.Cell;
import dev.keywright.reports.document.Chart;
import dev.keywright.reports.document.Document;
import dev.keywright.reports.document.Findings;
import dev.keywright.reports.document.Grid;
import dev.keywright.reports.document.Headline;
import dev.keywright.reports.document.Tone;
import dev.keywright.reports.finding.Phrases;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Lays out a measurement: the verdict, what to do, then the tables from the worst down. */
final class MeasurementView {
  private static final int FINDINGS_IN_FULL = 10;
  private static final int ROWS_IN_TEXT = 15;
  private static final int TABLES_OPEN = 3;
  private static final int TABLES_IN_BARS = 6;
  private static final int TABLES_IN_FULL = 30;

  private final MeasurementReport report;
  private final Measurement measurement;
  private final List<Finding> findings;
  private final Map<TableName, List<Finding>> faults = new LinkedHashMap<>();
  private final List<TableView> tables;

  MeasurementView(MeasurementReport report) {
    this.report = report;
    measurement = report.measurement();
    findings = report.findings().stream().sorted(Finding.WORST_FIRST).toList();
    for (Finding finding : findings) {
      if (finding.table() != null && finding.accepted() == null) {
        faults.computeIfAbsent(finding.table(), _ -> new ArrayList<>()).add(finding);
      }
    }
    tables =
        measurement.tables().stream()
            .sorted(
                Comparator.comparing(this::worstTone)
                    .thenComparing(table -> table.name().isSystem())
                    .thenComparing(TableMeasurement.LARGEST_FIRST)
                    .thenComparing(TableMeasurement::name))
            .map(table -> new TableView(table, report.limits()))
            .toList();
  }

  Document document() {
    List<Block> blocks = new ArrayList<>(List.of(headline()));
    addSection("What to do", whatToDo(), blocks);
    addSection("Not judged", bullets(report.verdict().unjudged()), blocks);
    if (tables.size() > 1) {
      blocks.add(new Block.Section("Tables", overview()));
    }

    var cluster =
        new Block.Section("Cluster", new ClusterView(measurement.cluster()).blocks(!hasRanges()));
    int clusterAt = blocks.size();
    int open = open();
    for (TableView table : tables.subList(0, open)) {
      blocks.add(new Block.Section(table.table().name().dotted(), table.blocks()));
    }
    boolean drawn = cluster.blocks().stream().anyMatch(Chart.class::isInstance);
    blocks.add(drawn ? clusterAt : blocks.size(), cluster);
    addSection("Notes", bullets(measurement.notes()), blocks);
    addSection("Other tables", folded(open), blocks);
    return new Document(title(), subtitle(), blocks);
  }

  /** The cluster and the time, as far as they are known. */
  private String subtitle() {
    List<String> parts = new ArrayList<>();
    Optional.ofNullable(measurement.cluster().name()).ifPresent(parts::add);
    if (!measurement.cluster().nodes().isEmpty()) {
      parts.add(Counts.of(measurement.cluster().nodes().size(), "node"));
    }
    Instant at = measurement.takenAt();
    if (at != null) {
      parts.add(
          at.truncatedTo(ChronoUnit.SECONDS).toString().replace('T', ' ').replace("Z", " UTC"));
    }
    return String.join(" · ", parts);
  }

  private String title() {
    List<String> keyspaces =
        measurement.tables().stream().map(table -> table.name().keyspace()).distinct().toList();
    return switch (tables.size()) {
      case 0 -> "Nodes of the cluster";
      case 1 -> "Partitions of " + tables.getFirst().table().name().dotted();
      default ->
          "Partitions of "
              + Counts.of(tables.size(), "table")
              + (keyspaces.size() == 1 && !keyspaces.getFirst().isEmpty()
                  ? " in " + keyspaces.getFirst()
                  : "");
    };
  }

  /** A clean result is good news only as far as it goes. */
  private Headline headline() {
    List<String> detail = new ArrayList<>();
    List<Finding> serious =
        findings.stream()
            .filter(finding ->
                finding.accepted() == null && finding.severity().atLeast(Severity.WARNING))
            .toList();
    List<String> rules =
        serious.stream().map(finding -> finding.rule().replace('-', ' ')).distinct().toList();
    if (!rules.isEmpty()) {
      detail.add("Found: " + Phrases.list(rules, rules.size()) + ".");
    }
    List<String> names =
        serious.stream()
            .map(Finding::table)
            .filter(Objects::nonNull)
            .distinct()
            .map(name -> "`" + name.dotted() + "`")
            .toList();
    if (!names.isEmpty() && tables.size() > 1) {
      detail.add("Look at " + Phrases.list(names, TABLES_OPEN) + ".");
    }
    if (measurement.partial()) {
      detail.add("This result is partial: not everything could be measured or read.");
    }
    boolean open = !report.verdict().unjudged().isEmpty();
    Headline headline =
        Headline.of(
            report.findings(),
            open ? "No faults in what could be judged" : "No faults found",
            String.join(" ", detail));
    if (headline.tone() == Tone.GOOD && (open || measurement.partial())) {
      return new Headline(
          measurement.partial() ? Tone.WARNING : Tone.PLAIN, headline.text(), headline.detail());
    }
    return headline;
  }

  private List<Block> whatToDo() {
    if (findings.size() <= FINDINGS_IN_FULL) {
      return findings.isEmpty() ? List.of() : List.of(new Findings(findings));
    }
    var rest = new Findings(findings.subList(FINDINGS_IN_FULL, findings.size()));
    return List.of(
        new Findings(findings.subList(0, FINDINGS_IN_FULL)),
        rest.summary("More findings"),
        new Block.Detail("Their evidence and fixes", List.of(rest)));
  }

  private List<Block> overview() {
    Map<String, Bounds> largest = new LinkedHashMap<>();
    measurement.tables().stream()
        .sorted(TableMeasurement.LARGEST_FIRST)
        .limit(TABLES_IN_BARS)
        .forEach(table ->
            Optional.ofNullable(table.sizes())
                .map(Sizes::largestPartition)
                .ifPresent(bytes -> largest.put(table.name().dotted(), bytes)));
    return largest.size() < 2
        ? List.of(figures())
        : List.of(
            SizeView.bars(
                "The largest partitions by table", largest, report.limits().partitionBytes()),
            figures());
  }

  private Block figures() {
    List<List<Cell>> rows = new ArrayList<>();
    for (TableView view : tables) {
      Optional<Sizes> sizes = view.size().map(SizeView::sizes);
      rows.add(
          List.of(
              Cell.code(view.table().name().dotted()),
              Cell.count(faults.getOrDefault(view.table().name(), List.of()).size())
                  .in(worstTone(view.table())),
              SizeView.cell(
                  sizes.map(Sizes::largestPartition).orElse(null),
                  report.limits().partitionBytes()),
              Cell.count(sizes.map(Sizes::partitions).orElse(null)),
              Cell.bytes(sizes.map(Sizes::bytes).orElse(null)),
              view.traffic().map(TrafficView::hottestWrites).orElse(Cell.UNKNOWN),
              view.traffic().map(TrafficView::hottestReads).orElse(Cell.UNKNOWN)));
    }
    List<String> headings =
        List.of(
            "Table",
            "Findings",
            "Largest partition",
            "Partitions",
            "Size",
            "Top key writes",
            "Top key reads");
    return new Grid(headings, rows, ROWS_IN_TEXT).withoutUnknownColumns();
  }

  /** How many tables every format shows: a few in all, or the worst few of many. */
  private int open() {
    return tables.size() <= TABLES_OPEN ? tables.size() : Math.clamp(faults.size(), 1, TABLES_OPEN);
  }

  private List<Block> folded(int first) {
    List<Block> details = new ArrayList<>();
    for (int at = first; at < tables.size(); at++) {
      TableView view = tables.get(at);
      details.add(
          new Block.Detail(
              view.table().name().dotted(), at < TABLES_IN_FULL ? view::blocks : view::brief));
    }
    return details;
  }

  private boolean hasRanges() {
    return measurement.tables().stream()
        .anyMatch(table -> table.sizes() != null && !table.sizes().ranges().isEmpty());
  }

  private Tone worstTone(TableMeasurement table) {
    List<Finding> own = faults.getOrDefault(table.name(), List.of());
    return own.isEmpty() ? Tone.MUTED : Findings.tone(own.getFirst());
  }

  private static List<Block> bullets(List<String> items) {
    return items.isEmpty() ? List.of() : List.of(new Block.Bullets(items));
  }

  private static void addSection(String title, List<Block> content, List<Block> blocks) {
    if (!content.isEmpty()) {
      blocks.add(new Block.Section(title, content));
    }
  }
}
