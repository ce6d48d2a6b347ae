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
  private static final String FIX_THE_KEY =
      "Fix the hot partition. More nodes would not help: one key stays on the same number of replicas.";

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
        judgeSinceStart(table, heat, counts, inquiry);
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
    Optional<Heat.Key> cause = cause(table, heat, gap, inquiry);
    if (cause.isPresent()) {
      Heat.Key key = cause.get();
      double rate = key.count() / heat.seconds();
      evidence.add(
          "One hot key, at %s, explains %s."
              .formatted(operation.rate(rate), gap.portion(key.count())));
      inquiry.found(
          Finding.of(UnbalancedData.RULE, Severity.WARNING, table.name(), message, FIX_THE_KEY)
              .about(operation.aspect())
              .withKey(key.partition().key())
              .withEvidence(evidence));
    } else if (gap.remainsWithout(heat.listed(), inquiry)
        && gap.excess() > heat.listed() + heat.chance(gap.heavyAmount())) {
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
              .about(operation.aspect())
              .withEvidence(evidence));
    }
  }

  /** The busiest hot key that the heavy node holds and the light one does not. */
  private static Optional<Heat.Key> cause(
      TableMeasurement table, Heat heat, Imbalance gap, Inquiry inquiry) {
    return heat.keys().stream()
        .filter(key ->
            inquiry
                .topology()
                .place(table, key.partition().token())
                .filter(place ->
                    place.replicas().contains(gap.heavy())
                        && !place.replicas().contains(gap.light()))
                .isPresent())
        .findFirst();
  }

  /** A sampled hot key makes any gap credible; without one, only a node far above the median is. */
  private static void judgeSinceStart(
      TableMeasurement table, Heat heat, Map<String, Long> counts, Inquiry inquiry) {
    boolean sampledHot = !heat.keys().isEmpty();
    for (Imbalance gap :
        sampledHot
            ? Imbalance.find(
                counts, table.replication(), heat.listed(), Imbalance.Baseline.LIGHTEST, inquiry)
            : Imbalance.find(
                counts,
                table.replication(),
                FLOOR_SINCE_START,
                Imbalance.Baseline.MEDIAN,
                inquiry)) {
      Optional<Heat.Key> cause = cause(table, heat, gap, inquiry);
      List<String> evidence = new ArrayList<>(gap.evidence(inquiry));
      evidence.add("The counts run from each node's start, so they also differ with uptime.");
      cause.ifPresent(_ ->
          evidence.add(
              "The hot key lies on this node and not on %s, so it is the likely cause."
                  .formatted(gap.light())));
      String message =
          "%s has taken %s %s, against %s on %s."
              .formatted(
                  gap.subject(),
                  Counts.format(gap.heavyAmount()),
                  heat.operation().plural(),
                  Counts.format(gap.lightAmount()),
                  gap.light());
      inquiry.found(
          Finding.of(
                  UnbalancedData.RULE,
                  Severity.INFO,
                  table.name(),
                  message,
                  cause.isPresent() ? FIX_THE_KEY : fix(table, heat.operation()))
              .about(heat.operation().aspect())
              .withKey(cause.map(key -> key.partition().key()).orElse(null))
              .withEvidence(evidence));
    }
  }

  private static String fix(TableMeasurement table, Operation operation) {
    return "Look for busy keys with `keywright measure %s --traffic 30s --top 100`."
            .formatted(Fixes.argument(table.name()))
        + (operation == Operation.READ
            ? " If there are none, check that clients are token-aware and shuffle replicas, and that the other replicas are not slow."
            : " If there are none, check the lighter node for dropped mutations (`nodetool tpstats`).");
  }
}
