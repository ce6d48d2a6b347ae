package dev.keywright.reports.diff;

import dev.keywright.core.finding.Finding;
import dev.keywright.core.finding.Severity;
import dev.keywright.core.schema.Ddl;
import dev.keywright.core.schema.TableName;
import dev.keywright.core.unit.Counts;
import dev.keywright.modeler.design.Design;
import dev.keywright.modeler.design.TableDesign;
import dev.keywright.modeler.predict.Prediction;
import dev.keywright.modeler.workload.ClusterShape;
import dev.keywright.reports.design.TableJson;
import dev.keywright.reports.document.Block;
import dev.keywright.reports.document.Cell;
import dev.keywright.reports.document.Document;
import dev.keywright.reports.document.Findings;
import dev.keywright.reports.document.Grid;
import dev.keywright.reports.document.Headline;
import dev.keywright.reports.document.Tone;
import dev.keywright.reports.finding.Accepted;
import dev.keywright.reports.json.JsonObject;
import dev.keywright.reports.output.Redaction;
import dev.keywright.reports.output.Report;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The designs of two workloads. Its findings are the changes, and the faults that are new. */
public final class WorkloadDiff implements Report {
  private final String subtitle;
  private final List<DesignPair> pairs;
  private final List<Finding> findings;

  /** Compares two designs. {@code subtitle} names them. */
  public WorkloadDiff(String subtitle, Design before, Design after, Accepted accepted) {
    this.subtitle = subtitle;
    pairs = DesignPair.of(before, after);
    List<Finding> found = new ArrayList<>(clusterChanges(before, after));
    found.addAll(Regressions.newOrWorse(ofNoTable(before), ofNoTable(after)));
    for (DesignPair pair : pairs) {
      found.addAll(pair.changes());
      found.addAll(Regressions.newOrWorse(of(pair.before(), before), of(pair.after(), after)));
    }
    findings = accepted.applyTo(found);
  }

  @Override
  public Document document() {
    List<Block> blocks = new ArrayList<>(List.of(headline()));
    if (!findings.isEmpty()) {
      blocks.add(new Block.Section("Changes", new Findings(findings)));
    }
    blocks.add(
        new Block.Section(
            "Tables",
            new Grid(
                List.of("Table", "Change", "Largest before", "Largest after"),
                pairs.stream().map(WorkloadDiff::row).toList())));
    for (DesignPair pair : pairs) {
      if (pair.before() != null && pair.after() != null && !pair.changes().isEmpty()) {
        blocks.add(
            new Block.Section(
                pair.name().dotted(),
                new Block.Beside(side("Before", pair.before()), side("After", pair.after()))));
      }
    }
    return new Document("Two designs", subtitle, blocks);
  }

  @Override
  public JsonObject json() {
    return new JsonObject()
        .put("kind", "workload-diff")
        .put(
            "breaking",
            findings.stream().anyMatch(finding -> finding.rule().equals(LayoutChanges.BREAKING)))
        .list(
            "tables",
            pairs,
            pair ->
                JsonObject.table(pair.name())
                    .put("change", pair.fate())
                    .put("breaking", pair.breaking())
                    .optional("before", pair.before(), WorkloadDiff::json)
                    .optional("after", pair.after(), WorkloadDiff::json));
  }

  private static JsonObject json(TableDesign table) {
    return TableJson.of(table.layout(), table.queries(), table.prediction());
  }

  @Override
  public List<Finding> findings() {
    return findings;
  }

  @Override
  public Report redacted(Redaction redaction) {
    return this;
  }

  private Headline headline() {
    long breaking =
        findings.stream()
            .filter(finding ->
                finding.rule().equals(LayoutChanges.BREAKING) && finding.accepted() == null)
            .count();
    if (breaking > 0) {
      return new Headline(
          Tone.BAD,
          Counts.of(breaking, "breaking change"),
          "Rows that are already stored would not be read correctly under the new design.");
    }
    return Headline.of(
        findings,
        findings.isEmpty() ? "The tables are the same" : "Nothing to stop the change",
        "");
  }

  private static List<Finding> clusterChanges(Design before, Design after) {
    ClusterShape then = before.workload().cluster();
    ClusterShape now = after.workload().cluster();
    List<Finding> changes = new ArrayList<>();
    if (then.partitioner() != now.partitioner()) {
      changes.add(
          Finding.of(
              LayoutChanges.BREAKING,
              Severity.ERROR,
              null,
              "The partitioner changes from %s to %s."
                  .formatted(then.partitioner().simpleName(), now.partitioner().simpleName()),
              "A cluster cannot change its partitioner: copy the data to a new cluster."));
    }
    if (then.replication() != now.replication()) {
      changes.add(
          Finding.of(
              LayoutChanges.COMPATIBLE,
              now.replication() > then.replication() ? Severity.WARNING : Severity.INFO,
              null,
              "The replication changes from %s to %s."
                  .formatted(then.replication(), now.replication()),
              "Run ALTER KEYSPACE, then "
                  + (now.replication() > then.replication()
                      ? "a full repair: until it ends, the new replicas lack old rows."
                      : "`nodetool cleanup` on each node.")));
    }
    return changes;
  }

  private static List<Finding> of(@Nullable TableDesign table, Design design) {
    return table == null
        ? List.of()
        : design.findings().stream()
            .filter(finding -> table.table().name().equals(finding.table()))
            .toList();
  }

  private static List<Finding> ofNoTable(Design design) {
    Set<TableName> tables =
        design.tables().stream()
            .map(table -> table.table().name())
            .collect(Collectors.toCollection(HashSet::new));
    return design.findings().stream().filter(finding -> !tables.contains(finding.table())).toList();
  }

  private static List<Cell> row(DesignPair pair) {
    Tone tone = pair.breaking() ? Tone.BAD : pair.changes().isEmpty() ? Tone.MUTED : Tone.PLAIN;
    return List.of(
        Cell.code(pair.name().dotted()),
        Cell.text(pair.fate()).in(tone),
        largest(pair.before()),
        largest(pair.after()));
  }

  private static Cell largest(@Nullable TableDesign table) {
    if (table == null) {
      return Cell.text("no table").in(Tone.MUTED);
    }
    Prediction.Size size = table.prediction().largest();
    Cell cell = Cell.bytes(size == null ? null : size.bytes());
    return size == null || table.prediction().bounded()
        ? cell
        : Cell.figure(cell.text() + ", growing", size.bytes());
  }

  private static Block.Section side(String label, TableDesign table) {
    return new Block.Section(
        label,
        new Block.Facts(
            new Block.Fact("Bucket", LayoutChanges.bucket(table.layout())),
            new Block.Fact("Salt", LayoutChanges.salt(table.layout())),
            new Block.Fact("Largest partition", largest(table).text(), "predicted", Tone.PLAIN)),
        new Block.Code("cql", Ddl.createTable(table.table())));
  }
}
