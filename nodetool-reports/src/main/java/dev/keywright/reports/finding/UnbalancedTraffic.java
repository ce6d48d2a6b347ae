package dev.keywright.reports.finding;

import dev.keywright.core.finding.Finding;
import dev.keywright.core.finding.Severity;
import dev.keywright.core.measurement.TableMeasurement;
import dev.keywright.core.measurement.Traffic;
import dev.keywright.core.unit.Counts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One node serves more of a table's requests than its ownership explains.
 *
 * <p>A gap that a handful of keys make, none of them hot, is the chance of hashing and no finding.
 * Counts since the nodes started also differ with uptime, so they are compared with the median node
 * and reported only for information.
 */
final class UnbalancedTraffic implements Rule {
  private static final long FLOOR_SINCE_START = 1_000_000;

  @Override
  public void judge(TableMeasurement table, Inquiry inquiry) {
    Traffic traffic = table.traffic();
    if (traffic == null || UnbalancedData.isNodeLocal(table.name())) {
      return;
    }
    for (Operation operation : Operation.values()) {
      var heat = new Heat(traffic, operation, inquiry.limits());
      Map<String, Long> counts = new HashMap<>();
      for (Traffic.OfNode node : traffic.nodes()) {
        Optional.ofNullable(operation.of(node.writes(), node.reads()))
            .ifPresent(count -> counts.put(node.node(), count));
      }
      if (heat.timed()) {
        double floor = Heat.WARM_PART_OF_LIMIT * operation.limit(inquiry.limits()) * heat.seconds();
        Imbalance.find(counts, table.replication(), floor, Imbalance.Baseline.LIGHTEST, inquiry)
            .forEach(gap -> explain(table, heat, gap, inquiry));
      } else {
        Imbalance.find(
                counts, table.replication(), FLOOR_SINCE_START, Imbalance.Baseline.MEDIAN, inquiry)
            .forEach(gap -> inquiry.found(sinceStart(table, operation, gap, inquiry)));
      }
    }
  }

  private static void explain(TableMeasurement table, Heat heat, Imbalance gap, Inquiry inquiry) {
    Operation operation = heat.operation();
    String message =
        "%s takes %s, against %s on %s."
            .formatted(
                gap.subject(),
                operation.rate(gap.heavyAmount() / heat.seconds()),
                Counts.perSecond(gap.lightAmount() / heat.seconds()),
                gap.light());
    List<String> evidence = new ArrayList<>(gap.evidence(inquiry));
    Optional<Heat.Key> cause =
        heat.keys().stream()
            .filter(
                key ->
                    inquiry
                        .topology()
                        .place(table, key.partition().token())
                        .filter(
                            place ->
                                place.replicas().contains(gap.heavy())
                                    && !place.replicas().contains(gap.light()))
                        .isPresent())
            .findFirst();
    if (cause.isPresent()) {
      Heat.Key key = cause.get();
      double rate = key.count() / heat.seconds();
      evidence.add(
          (gap.remainsWithout(key.count(), inquiry)
                  ? "One hot key, at %s, explains part of the gap."
                  : "One hot key, at %s, explains the gap.")
              .formatted(operation.rate(rate)));
      inquiry.found(
          Finding.of(
                  UnbalancedData.RULE,
                  Severity.WARNING,
                  table.name(),
                  message,
                  "Fix the hot partition. More nodes would not help: one key stays on the same number of replicas.")
              .withKey(key.partition().key())
              .withEvidence(evidence));
    } else if (gap.remainsWithout(2.0 * heat.listed(), inquiry)) {
      evidence.add(
          heat.listed() == 0
              ? "Whether one key explains the gap is unknown: requests were not counted by key."
              : "No one key explains the gap.");
      inquiry.found(
          Finding.of(
                  UnbalancedData.RULE,
                  Severity.WARNING,
                  table.name(),
                  message,
                  fix(table, operation))
              .withEvidence(evidence));
    }
  }

  private static Finding sinceStart(
      TableMeasurement table, Operation operation, Imbalance gap, Inquiry inquiry) {
    List<String> evidence = new ArrayList<>(gap.evidence(inquiry));
    evidence.add(
        "The counts run from each node's start, so a longer uptime could explain the gap.");
    return Finding.of(
            UnbalancedData.RULE,
            Severity.INFO,
            table.name(),
            "%s has taken %s %s, against %s on the median node, %s."
                .formatted(
                    gap.subject(),
                    Counts.format(gap.heavyAmount()),
                    operation.plural(),
                    Counts.format(gap.lightAmount()),
                    gap.light()),
            fix(table, operation))
        .withEvidence(evidence);
  }

  private static String fix(TableMeasurement table, Operation operation) {
    return "Look for busy keys with keywright measure %s --traffic 30s --top 100."
            .formatted(table.name().dotted())
        + (operation == Operation.READ
            ? " If there are none, check that clients are token-aware and shuffle replicas, and that the other replicas are not slow."
            : " If there are none, check the lighter node for dropped mutations (nodetool tpstats).");
  }
}
