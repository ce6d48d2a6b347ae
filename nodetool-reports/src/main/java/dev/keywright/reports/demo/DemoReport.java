package dev.keywright.reports.demo;

import dev.keywright.core.finding.Finding;
import dev.keywright.core.finding.Limits;
import dev.keywright.core.measurement.Cluster;
import dev.keywright.core.measurement.Measurement;
import dev.keywright.core.measurement.TableMeasurement;
import dev.keywright.core.unit.ByteSizes;
import dev.keywright.core.unit.Counts;
import dev.keywright.reports.design.DesignReport;
import dev.keywright.reports.document.Block;
import dev.keywright.reports.document.Document;
import dev.keywright.reports.document.Headline;
import dev.keywright.reports.document.Tone;
import dev.keywright.reports.json.JsonObject;
import dev.keywright.reports.measurement.Comparison;
import dev.keywright.reports.output.Redaction;
import dev.keywright.reports.output.Report;
import dev.keywright.reports.saved.SavedMeasurement;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/**
 * Two faults found and fixed on a real cluster. Its JSON is a saved measurement of all four tables.
 */
public record DemoReport(
    Instant takenAt,
    Cluster cluster,
    Experiment unbucketed,
    Experiment bucketed,
    Experiment unsalted,
    Experiment salted)
    implements Report {
  private static final String OVERSIZED = "oversized-partition";
  private static final String HOT = "hot-partition";

  /** One figure under the naive key and under the designed one, with what to judge it by. */
  record Outcome(String label, String before, String after, String yardstick) {
    Block.Fact fact() {
      return new Block.Fact(label, before + " → " + after, yardstick, Tone.PLAIN);
    }
  }

  /** Whether each fault showed under the naive key, and was gone under the designed one. */
  public boolean proven() {
    return unbucketed.breaks(OVERSIZED)
        && !bucketed.breaks(OVERSIZED)
        && unsalted.breaks(HOT)
        && !salted.breaks(HOT)
        && salted.busiestNodeShare() < unsalted.busiestNodeShare();
  }

  @Override
  public Document document() {
    Block summary = new Block.Facts(outcomes().stream().map(Outcome::fact).toList());
    return documentOf(headline(), summary, size(), heat(), next());
  }

  @Override
  public JsonObject json() {
    List<TableMeasurement> tables = experiments().map(Experiment::table).toList();
    return SavedMeasurement.json(new Measurement(takenAt, cluster, tables, List.of()))
        .put("proven", proven());
  }

  @Override
  public List<Finding> findings() {
    return experiments()
        .flatMap(experiment -> experiment.findings().stream())
        .sorted(Finding.WORST_FIRST)
        .toList();
  }

  /** The demo's keys are generated, so there is nothing to hide. */
  @Override
  public Report redacted(Redaction redaction) {
    return this;
  }

  private Stream<Experiment> experiments() {
    return Stream.of(unbucketed, bucketed, unsalted, salted);
  }

  Document documentOf(Block... blocks) {
    String nodes = Counts.of(cluster.nodes().size(), "real Cassandra node");
    return new Document(
        "Keywright demo", "Measured on " + nodes + " at " + takenAt, List.of(blocks));
  }

  Block headline() {
    return proven()
        ? new Headline(
            Tone.GOOD,
            "Two bad keys found, fixed and proven",
            "One partition was too big and one too hot. Each table was loaded twice with the same data: under the obvious key, and under the one that Keywright designed.")
        : new Headline(
            Tone.BAD,
            "The demo did not show what it set out to show",
            "The figures are as measured. A machine that is busy with other work may not reach the rate that makes a key hot.");
  }

  List<Outcome> outcomes() {
    Limits size = bucketed.design().workload().limits();
    Limits heat = salted.design().workload().limits();
    return List.of(
        new Outcome(
            "Largest partition",
            ByteSizes.format(unbucketed.largestBytes()),
            ByteSizes.format(bucketed.largestBytes()),
            "the limit is " + ByteSizes.format(size.partitionBytes())),
        new Outcome(
            "Writes on the hottest key",
            Counts.perSecond(unsalted.hottestWritesPerSecond()),
            Counts.perSecond(salted.hottestWritesPerSecond()),
            "the demo's limit is " + Counts.perSecond(heat.writesPerPartition())),
        new Outcome(
            "Writes on the busiest node",
            Counts.percent(unsalted.busiestNodeShare()),
            Counts.percent(salted.busiestNodeShare()),
            "an even share is " + Counts.percent(1.0 / cluster.nodes().size())));
  }

  private Block size() {
    return new Block.Section(
        "Too big: a time bucket bounds a partition",
        new Block.Paragraph(
            "Keyed by `conversation_id` alone, a busy conversation grows for ever. With the month in the partition key it starts afresh each month. A bucket bounds size and cools nothing: the newest one still takes every write."),
        compare(unbucketed, "Before: no bucket", bucketed, "After: a bucket for each month").size(),
        reasons(bucketed));
  }

  private Block heat() {
    return new Block.Section(
        "Too hot: salt spreads a key over the nodes",
        new Block.Paragraph(
            "Every like of a celebrity's post goes to one partition, and so to one node. Salt, a hash of `user_id`, cuts that post into several partitions. The price is that reading all of its likes asks each of them."),
        new Block.Note(
            "The demo keeps one replica. At replication 3, each of three nodes would take every write, and no key could change that: salt relieves a node by at most nodes ÷ replication factor."),
        compare(unsalted, "Before: no salt", salted, "After: the hot post is salted").heat(),
        reasons(salted));
  }

  private static Comparison compare(Experiment before, String was, Experiment after, String is) {
    return new Comparison(
        new Comparison.Side(was, before.table(), before.findings()),
        new Comparison.Side(is, after.table(), after.findings()),
        after.design().workload().limits());
  }

  private static Block reasons(Experiment experiment) {
    return new Block.Detail(
        "How this key was designed", new DesignReport(experiment.design()).document().blocks());
  }

  private static Block next() {
    return new Block.Section(
        "Now with your own data",
        new Block.Code(
            "sh",
            """
            keywright design examples/chat.yaml        # keys from queries and volumes
            keywright measure KEYSPACE --traffic 30s   # big and hot partitions on your cluster
            keywright rekey KEYSPACE.TABLE             # better keys, tried on your rows\
            """));
  }
}
