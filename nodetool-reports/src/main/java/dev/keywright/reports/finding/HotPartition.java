package dev.keywright.reports.finding;

import dev.keywright.core.finding.Finding;
import dev.keywright.core.finding.Severity;
import dev.keywright.core.measurement.TableMeasurement;
import dev.keywright.core.measurement.Traffic;
import dev.keywright.core.unit.Counts;
import dev.keywright.core.unit.Durations;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** One key takes more writes, or more reads, than its replicas should have to serve. */
final class HotPartition implements Rule {
  @Override
  public void judge(TableMeasurement table, Inquiry inquiry) {
    Traffic traffic = table.traffic();
    if (traffic == null || (traffic.hottest().isEmpty() && !traffic.idle())) {
      inquiry.cannotJudge(
          "Hot partitions in %s: requests were not counted by key. `keywright measure --traffic 30s` or `nodetool toppartitions` counts them.",
          table);
      return;
    }
    if (traffic.coverage().gaps().stream().anyMatch(gap -> gap.node() == null)) {
      inquiry.cannotJudge(
          "Hot partitions in part of %s: the count of its traffic is incomplete.", table);
    } else if (traffic.coverage().partial()
        || (traffic.coverage().share() < 1 && !traffic.idle())) {
      inquiry.cannotJudge(
          "Hot partitions in part of %s: traffic was not counted on every node.", table);
    } else if (traffic.idle() && traffic.window() != null) {
      inquiry.cannotJudge(
          "Heat in %s: no requests arrived while they were counted. Count again under load.",
          table);
    }
    for (Operation operation : Operation.values()) {
      var heat = new Heat(traffic, operation, inquiry.limits());
      List<Heat.Key> keys = heat.keys();
      keys.forEach(key -> inquiry.found(finding(table, heat, key, inquiry)));
      if (!heat.timed() && heat.listed() > 0) {
        inquiry.cannotJudge(
            "Request rates in %s: the sample does not say how long it ran. Give that with `--sample-duration`.",
            table);
      } else if (keys.isEmpty() && traffic.hottest().stream().anyMatch(heat::overLimit)) {
        inquiry.cannotJudge(
            "Heat in %s: some partitions pass the rate limit, but none stands out from the rest, so the table as a whole is busy.",
            table);
      }
    }
  }

  private static Finding finding(TableMeasurement table, Heat heat, Heat.Key key, Inquiry inquiry) {
    Operation operation = heat.operation();
    Traffic.Partition partition = key.partition();
    double rate = key.count() / heat.seconds();
    String limit = operation.rate(operation.limit(inquiry.limits()));
    String share =
        "%s of the %s %s"
            .formatted(
                Counts.percent(key.share()),
                heat.total() == null ? "listed keys'" : "table's",
                operation.plural());
    String message =
        heat.timed()
            ? "One partition takes %s, %s; the limit is %s."
                .formatted(operation.rate(rate), share, limit)
            : "One partition may be hot: it took %s, in a sample of unknown length."
                .formatted(share);
    List<String> evidence = new ArrayList<>();
    evidence.add(
        "%s %s were counted%s%s."
            .formatted(
                Counts.format(key.count()),
                operation.plural(),
                partition.error() == 0
                    ? ""
                    : ", give or take " + Counts.format(partition.error()) + ",",
                heat.timed()
                    ? " in "
                        + Durations.format(Duration.ofMillis(Math.round(heat.seconds() * 1000)))
                    : " in the sample"));
    if (key.severity() == Severity.WARNING) {
      evidence.add(
          heat.timed()
              ? "A key with a fifth of the requests is reported from a tenth of the limit: it grows with the traffic."
              : "Over nodetool's default of 10 seconds that would be %s; the limit is %s."
                  .formatted(operation.rate(rate), limit));
    }
    Traffic.Latency latency = partition.latency();
    if (latency != null) {
      evidence.add(
          "Its requests took %s on average and %s at most, with %s."
              .formatted(
                  Durations.format(latency.mean()),
                  Durations.format(latency.max()),
                  Counts.of(latency.timeouts(), "timeout")));
    }
    inquiry
        .topology()
        .place(table, partition.token())
        .ifPresent(place -> {
          evidence.add(place.sentence());
          if (operation == Operation.WRITE
              && place.replicas().size() == inquiry.topology().size()) {
            evidence.add(
                "Every node holds every key, so a salt eases this partition but relieves no node.");
          }
        });
    return Finding.of(
            "hot-partition",
            key.severity(),
            table.name(),
            message,
            (heat.timed() ? "" : "Check the rate first: this fix takes the sample as 10 seconds. ")
                + Fixes.cool(table, operation, rate, inquiry.limits()))
        .about(operation.aspect())
        .withKey(partition.key())
        .withEvidence(evidence);
  }
}
