package dev.keywright.reports.finding;

import dev.keywright.core.ring.Replication;
import dev.keywright.core.unit.Counts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The heaviest node of a datacenter beside a light one.
 *
 * <p>Each node's amount is divided by its ownership, so a node that owns twice as much may carry
 * twice as much. Where several ownerships could apply, the gap must remain under all of them. Among
 * ten nodes or more the lightest tenth is passed over, so that one new node is no finding.
 *
 * @param fair what the heavy node would carry at the light node's level
 */
record Imbalance(
    @Nullable String datacenter,
    String heavy,
    double heavyAmount,
    String light,
    double lightAmount,
    double fair,
    int nodes,
    String basis) {

  private static final double NEARLY_ALL = 0.9;

  /** Which node the heaviest is compared with. */
  enum Baseline {
    LIGHTEST,
    MEDIAN
  }

  /**
   * One imbalance for each datacenter that passes the threshold.
   *
   * @param floor the least excess that matters
   */
  static List<Imbalance> find(
      Map<String, Long> amounts,
      @Nullable Replication replication,
      double floor,
      Baseline baseline,
      Inquiry inquiry) {
    if (amounts.values().stream().allMatch(amount -> amount < floor)) {
      return List.of();
    }
    Topology topology = inquiry.topology();
    Map<String, List<String>> datacenters = new TreeMap<>();
    for (String node : new TreeSet<>(amounts.keySet())) {
      datacenters
          .computeIfAbsent(String.valueOf(topology.node(node).datacenter()), _ -> new ArrayList<>())
          .add(node);
    }
    List<Imbalance> found = new ArrayList<>();
    for (List<String> members : datacenters.values()) {
      List<Supplier<Topology.Ownership>> ownerships = topology.ownerships(members, replication);
      Function<Supplier<Topology.Ownership>, Optional<Imbalance>> reading =
          ownership ->
              compare(members, amounts, ownership.get(), baseline, topology)
                  .filter(gap -> gap.excess() >= floor && gap.remainsWithout(0, inquiry));
      Optional<Imbalance> likeliest = reading.apply(ownerships.getFirst());
      if (likeliest.isEmpty()) {
        continue;
      }
      if (ownerships.stream().skip(1).map(reading).allMatch(Optional::isPresent)) {
        found.add(likeliest.get());
      } else {
        inquiry.cannotJudge(
            "The balance of %s: ownership explains its gaps only if it keeps fewer than three replicas. The schema or `nodetool status KEYSPACE` tells."
                .formatted(likeliest.get().datacenter()));
      }
    }
    return List.copyOf(found);
  }

  private static Optional<Imbalance> compare(
      List<String> members,
      Map<String, Long> amounts,
      Topology.Ownership ownership,
      Baseline baseline,
      Topology topology) {
    record Owner(String node, double amount, double share) {}
    List<Owner> owners =
        members.stream()
            .map(node ->
                new Owner(
                    node,
                    amounts.getOrDefault(node, 0L),
                    ownership.shares().getOrDefault(node, 0.0)))
            .filter(owner -> owner.share() > 0)
            .sorted(Comparator.comparingDouble(owner -> owner.amount() / owner.share()))
            .toList();
    if (owners.size() < 2) {
      return Optional.empty();
    }
    Owner heavy = owners.getLast();
    Owner light = owners.get(owners.size() / (baseline == Baseline.MEDIAN ? 2 : 10));
    return Optional.of(
        new Imbalance(
            topology.node(heavy.node()).datacenter(),
            heavy.node(),
            heavy.amount(),
            light.node(),
            light.amount(),
            light.amount() / light.share() * heavy.share(),
            owners.size(),
            ownership.basis()));
  }

  double excess() {
    return heavyAmount - fair;
  }

  /** What the heavy node's ownership would give it of something that the light one has. */
  double atLightLevel(double lightPart) {
    return lightAmount == 0 ? 0 : lightPart * fair / lightAmount;
  }

  /** Whether this amount is more than half of the excess. */
  boolean isMostly(double amount) {
    return amount > excess() / 2;
  }

  /** How much of the excess this amount is: {@code the gap}, or most or part of it. */
  String portion(double amount) {
    if (amount >= NEARLY_ALL * excess()) {
      return "the gap";
    }
    return isMostly(amount) ? "most of the gap" : "part of the gap";
  }

  /** Whether the heavy node would still pass the threshold if it shed this much. */
  boolean remainsWithout(double amount, Inquiry inquiry) {
    return heavyAmount - amount > fair * inquiry.thresholds().imbalance();
  }

  /** The heavy node and its datacenter, to open a sentence. */
  String subject() {
    return "Node " + heavy + (datacenter == null ? "" : " in " + datacenter);
  }

  /** The ratio, the threshold that it passed, and how ownership was allowed for. */
  List<String> evidence(Inquiry inquiry) {
    String threshold =
        "the threshold is " + Counts.format(inquiry.thresholds().imbalance()) + " times.";
    return List.of(
        fair > 0
            ? "For what it owns, it carries %s times as much as %s; %s"
                .formatted(Counts.format(heavyAmount / fair), light, threshold)
            : light + " carries nothing; " + threshold,
        basis);
  }
}
