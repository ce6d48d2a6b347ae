package dev.keywright.reports.finding;

import dev.keywright.core.finding.Aspect;
import dev.keywright.core.finding.Finding;
import dev.keywright.core.finding.Severity;
import dev.keywright.core.measurement.Certainty;
import dev.keywright.core.measurement.Cluster;
import dev.keywright.core.measurement.Sizes;
import dev.keywright.core.measurement.Source;
import dev.keywright.core.measurement.TableMeasurement;
import dev.keywright.core.ring.Node;
import dev.keywright.core.schema.TableName;
import dev.keywright.core.unit.ByteSizes;
import dev.keywright.core.unit.Counts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One node stores more than its ownership explains: in all, or of one table. */
final class UnbalancedData implements Rule {
  static final String RULE = "unbalanced-nodes";

  /** A smaller gap in load is the noise of system tables and pending compactions. */
  private static final long LOAD_FLOOR = 1L << 30;

  /** A table's excess matters once it is this much of all that the node stores. */
  private static final double SHARE_OF_LOAD = 0.05;

  /** With fewer partitions to a node, chance alone gives the default threshold's gap. */
  private static final int FEW_PARTITIONS_PER_NODE = 20;

  private static final int OUTLIER_TIMES_MEAN = 3;

  @Override
  public void judge(Cluster cluster, Inquiry inquiry) {
    Map<String, Long> loads = new HashMap<>();
    List<String> unknown = new ArrayList<>();
    for (Node node : cluster.nodes()) {
      if (node.loadBytes() == null) {
        unknown.add(node.address());
      } else {
        loads.put(node.address(), node.loadBytes());
      }
    }
    if (cluster.nodes().isEmpty()) {
      inquiry.cannotJudge(
          "The balance of the cluster: its nodes are unknown. `nodetool status` lists them.");
    } else if (!loads.isEmpty() && !unknown.isEmpty()) {
      inquiry.cannotJudge(
          "The load of " + Phrases.list(unknown, 3) + ": nodetool did not know it.");
    }
    for (Imbalance gap :
        Imbalance.find(loads, null, LOAD_FLOOR, Imbalance.Baseline.LIGHTEST, inquiry)) {
      inquiry.found(
          Finding.of(
                  RULE,
                  Severity.WARNING,
                  null,
                  stores(gap, ""),
                  "Run `nodetool cleanup` on %s if nodes have joined since its last cleanup. If the gap stays, give `nodetool tablestats` from both nodes to `keywright report` to find the table."
                      .formatted(gap.heavy()))
              .about(Aspect.DATA)
              .withEvidence(gap.evidence(inquiry)));
    }
  }

  @Override
  public void judge(TableMeasurement table, Inquiry inquiry) {
    Sizes sizes = table.sizes();
    if (sizes == null || isNodeLocal(table.name())) {
      return;
    }
    if (sizes.coverage().gaps().stream().anyMatch(gap -> gap.range() != null)) {
      inquiry.cannotJudge(
          "The balance of %s across nodes: some token ranges were not measured.", table);
      return;
    }
    boolean uncompressed =
        sizes.nodes().stream()
            .allMatch(node -> node.bytes() != null && sizes.source() != Source.NODETOOL);
    Map<String, Long> amounts = new HashMap<>();
    for (Sizes.OfNode node : sizes.nodes()) {
      Long amount = uncompressed ? node.bytes() : node.diskBytes();
      if (amount != null) {
        amounts.put(node.node(), amount);
      }
    }
    for (Imbalance gap :
        Imbalance.find(
            amounts,
            table.replication(),
            inquiry.limits().partitionBytes(),
            Imbalance.Baseline.LIGHTEST,
            inquiry)) {
      Long load = inquiry.topology().node(gap.heavy()).loadBytes();
      if (load == null || gap.excess() >= SHARE_OF_LOAD * load) {
        inquiry.found(explain(table, sizes, gap, uncompressed, inquiry).about(Aspect.DATA));
      }
    }
  }

  /** Every node has its own contents of these tables. */
  static boolean isNodeLocal(TableName name) {
    return List.of("system", "system_schema", "dse_system_local", "dse_insights_local")
        .contains(name.keyspace());
  }

  private static Finding explain(
      TableMeasurement table, Sizes sizes, Imbalance gap, boolean uncompressed, Inquiry inquiry) {
    String message = stores(gap, " of this table");
    List<String> evidence = new ArrayList<>(gap.evidence(inquiry));
    Long partitions = sizes.partitions();
    if (partitions != null
        && sizes.countCertainty() != Certainty.BOUND
        && partitions < (long) FEW_PARTITIONS_PER_NODE * gap.nodes()
        && !hasOutlier(sizes, partitions)) {
      evidence.add("So few keys cannot spread evenly, however the ring is divided.");
      return Finding.of(
              "low-cardinality-key",
              Severity.WARNING,
              table.name(),
              "The table has only %s for %s. %s"
                  .formatted(
                      Counts.of(partitions, "partition"), Counts.of(gap.nodes(), "node"), message),
              Fixes.moreKeys(table))
          .withEvidence(evidence);
    }
    Optional<LargeShare> large =
        uncompressed ? LargeShare.of(table, sizes, gap, inquiry.topology()) : Optional.empty();
    if (large.isPresent()
        && !large.get().onHeavy().isEmpty()
        && gap.isMostly(large.get().excess())) {
      return blame(table, large.get(), gap, inquiry);
    }
    evidence.add(
        large.isPresent()
            ? "No one partition explains the gap."
            : "Whether one partition explains the gap is unknown.");
    // A scan counts each live row once, and gives it to its replicas by the ring alone.
    String cause =
        uncompressed && sizes.source() == Source.SCAN
            ? "Only live rows were counted, so the keys are uneven."
            : "Check %s for pending compactions and data that it no longer owns (`nodetool compactionstats`, `nodetool cleanup`), and %s for missed repairs. If the gap stays, the keys are uneven."
                .formatted(gap.heavy(), gap.light());
    return Finding.of(
            RULE, Severity.WARNING, table.name(), message, cause + " " + Fixes.rekey(table.name()))
        .withEvidence(evidence);
  }

  /** The finding for a gap that the largest partitions make. */
  private static Finding blame(
      TableMeasurement table, LargeShare large, Imbalance gap, Inquiry inquiry) {
    String message = stores(gap, " of this table");
    List<String> evidence = new ArrayList<>(gap.evidence(inquiry));
    LargeShare.Held largest = large.onHeavy().getFirst();
    String size = ByteSizes.format(largest.bytes());
    boolean alone = gap.isMostly(largest.bytes());
    evidence.add(
        alone
            ? "One partition of %s explains %s.".formatted(size, gap.portion(largest.bytes()))
            : "A few large partitions fell unevenly and explain %s: it holds %s in %s of up to %s."
                .formatted(
                    gap.portion(large.excess()),
                    ByteSizes.format(large.bytes()),
                    Counts.of(large.onHeavy().size(), "partition"),
                    size));
    if (alone || largest.bytes() > inquiry.limits().partitionBytes()) {
      return Finding.of(
              RULE,
              Severity.WARNING,
              table.name(),
              message,
              Fixes.split(table, largest.partition(), largest.bytes(), inquiry.limits()))
          .withKey(largest.partition().key())
          .withEvidence(evidence);
    }
    return Finding.of(
            RULE,
            Severity.INFO,
            table.name(),
            message,
            "None is needed while the node has room: each is within the limit of %s. More partitions, or smaller ones, spread more evenly."
                .formatted(ByteSizes.format(inquiry.limits().partitionBytes())))
        .withEvidence(evidence);
  }

  private static boolean hasOutlier(Sizes sizes, long partitions) {
    return sizes.largestPartition() != null
        && sizes.bytes() != null
        && (double) sizes.largestPartition().atLeast() * partitions
            >= (double) OUTLIER_TIMES_MEAN * sizes.bytes();
  }

  private static String stores(Imbalance gap, String ofWhat) {
    return "%s stores %s%s, against %s on %s."
        .formatted(
            gap.subject(),
            ByteSizes.format(gap.heavyAmount()),
            ofWhat,
            ByteSizes.format(gap.lightAmount()),
            gap.light());
  }
}
