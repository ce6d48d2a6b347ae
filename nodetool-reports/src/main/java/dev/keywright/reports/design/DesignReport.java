package dev.keywright.reports.design;

import dev.keywright.core.finding.Finding;
import dev.keywright.core.finding.Limits;
import dev.keywright.core.ring.Replication;
import dev.keywright.core.schema.Ddl;
import dev.keywright.core.unit.ByteSizes;
import dev.keywright.core.unit.Counts;
import dev.keywright.modeler.design.ClusterForecast;
import dev.keywright.modeler.design.Design;
import dev.keywright.modeler.plan.ReadPlan;
import dev.keywright.modeler.predict.Prediction;
import dev.keywright.modeler.workload.ClusterShape;
import dev.keywright.modeler.workload.Query;
import dev.keywright.modeler.workload.Workload;
import dev.keywright.reports.document.Block;
import dev.keywright.reports.document.Cell;
import dev.keywright.reports.document.Document;
import dev.keywright.reports.document.Findings;
import dev.keywright.reports.document.Grid;
import dev.keywright.reports.document.Headline;
import dev.keywright.reports.json.JsonObject;
import dev.keywright.reports.output.Redaction;
import dev.keywright.reports.output.Report;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What {@code design} prints. */
public record DesignReport(Design design) implements Report {
  @Override
  public Document document() {
    Workload workload = design.workload();
    List<Block> blocks = new ArrayList<>();
    blocks.add(
        Headline.of(
            design.findings(),
            "Every query has a plan, and no stated figure breaks a limit",
            "Figures are estimates from the workload's volumes. Sizes are uncompressed, on one replica."));
    blocks.add(overview());
    if (!design.findings().isEmpty()) {
      blocks.add(new Block.Section("Findings", new Findings(design.findings())));
    }
    blocks.add(
        new Block.Chebotko(
            Stream.concat(
                    design.tables().stream()
                        .map(next -> new Block.Served(next.table(), next.queries())),
                    design.directories().stream()
                        .map(next -> new Block.Served(next.table(), List.of())))
                .toList()));
    design.tables().forEach(table -> blocks.add(TableSection.of(table, workload.limits())));
    design.directories().forEach(directory -> blocks.add(TableSection.of(directory)));
    for (Query query : workload.queries()) {
      ReadPlan plan = design.reads().get(query.name());
      if (plan != null) {
        blocks.add(ReadSection.of(design, query, plan));
      }
    }
    blocks.addAll(new WriteSections(design).blocks());
    blocks.add(NodeSection.of(ClusterForecast.of(design), workload.cluster()));
    blocks.add(limits(workload.limits()));
    if (design.tables().stream().anyMatch(TableSection::showsCandidates)) {
      blocks.add(
          new Block.Note(
              "A candidate's fan-out counts the partitions of a read of the usual `span`, as far as its LIMIT goes, or with no span, of one bucket."));
    }
    ClusterShape cluster = workload.cluster();
    return new Document(
        "Design for " + workload.keyspace(),
        "%s%s on %s at replication %d%s"
            .formatted(
                Counts.of(design.tables().size(), "table"),
                design.directories().isEmpty()
                    ? ""
                    : " and " + Counts.of(design.directories().size(), "salt table"),
                Counts.of(cluster.nodes(), "node"),
                cluster.replication(),
                cluster.assumed() ? " (assumed)" : ""),
        blocks);
  }

  @Override
  public JsonObject json() {
    Workload workload = design.workload();
    ClusterForecast forecast = ClusterForecast.of(design);
    return new JsonObject()
        .put("keyspace", workload.keyspace())
        .put(
            "tables",
            Stream.concat(
                    design.tables().stream().map(TableJson::of),
                    design.directories().stream().map(TableJson::of))
                .toList())
        .putAll(PlanJson.of(design))
        .list(
            "nodeLoads",
            forecast.rings(),
            ring ->
                new JsonObject()
                    .put("partitioning", ring.hashed() ? "hashed" : "ordered")
                    .put("nodes", ring.nodes())
                    .put("writesPerSecond", ring.writes())
                    .put("readsPerSecond", ring.reads())
                    .list("bytes", ring.bytes(), Math::round))
        .put("nodeLoadsLeaveOut", forecast.uncounted());
  }

  @Override
  public List<Finding> findings() {
    return design.findings();
  }

  @Override
  public Report redacted(Redaction redaction) {
    return this;
  }

  @Override
  public Optional<String> cql() {
    Workload workload = design.workload();
    List<String> statements = new ArrayList<>();
    statements.add(
        Ddl.createKeyspace(
            workload.keyspace(), Replication.ofFactor(workload.cluster().replication())));
    statements.addAll(Ddl.create(design.schema()));
    return Optional.of(String.join("\n\n", statements) + "\n");
  }

  private Block overview() {
    return new Grid(
        List.of("Table", "Key", "Largest"),
        design.tables().stream()
            .map(table -> {
              Prediction.Size largest = table.prediction().largest();
              return List.of(
                  Cell.code(table.layout().name()),
                  Cell.code(table.table().keyNotation()),
                  Cell.bytes(largest == null ? null : (Double) largest.bytes()));
            })
            .toList());
  }

  private static Block limits(Limits limits) {
    boolean assumed =
        limits.writesPerPartition() == Limits.DEFAULT.writesPerPartition()
            || limits.readsPerPartition() == Limits.DEFAULT.readsPerPartition();
    return new Block.Note(
        "Limits: %s, %s writes and %s reads for a partition; %s for a read.%s"
            .formatted(
                ByteSizes.format(limits.partitionBytes()),
                Counts.perSecond(limits.writesPerPartition()),
                Counts.perSecond(limits.readsPerPartition()),
                Counts.of(limits.fanOut(), "partition"),
                assumed
                    ? " The default rates are assumptions: they are DynamoDB's ceilings, as Cassandra publishes none. Set your own under `limits`."
                    : ""));
  }
}
