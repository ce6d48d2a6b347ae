package dev.keywright.reports.load;

import dev.keywright.core.finding.Aspect;
import dev.keywright.core.finding.Finding;
import dev.keywright.core.finding.Severity;
import dev.keywright.core.unit.Counts;
import dev.keywright.core.unit.Durations;
import dev.keywright.modeler.run.LiveResult;
import dev.keywright.modeler.run.LoadResult;
import dev.keywright.modeler.run.QueryResult;
import dev.keywright.modeler.workload.Workload;
import dev.keywright.reports.finding.Thresholds;
import dev.keywright.reports.finding.Verdict;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The faults that a load showed: those of any measurement, and calls that failed or fell behind.
 */
final class LoadFindings {
  /** A short history makes small partitions, which is no fault of the design. */
  private static final String NEEDS_WHOLE_HISTORY = "over-split";

  private static final Set<String> SHARES_OF_THE_WHOLE = Set.of("hot-range", "unbalanced-nodes");
  private static final double TOLERATED_SHARE = 0.01;

  private static final Duration TOLERATED_DELAY = Duration.ofSeconds(1);

  private LoadFindings() {}

  static List<Finding> of(LoadResult result, Thresholds thresholds) {
    Workload workload = result.design().workload();
    List<Finding> findings = new ArrayList<>();
    List<Finding> measured = Verdict.of(result.measurement(), thresholds).findings();
    for (Finding finding : measured) {
      if (!finding.rule().equals(NEEDS_WHOLE_HISTORY)
          && !(scaledDown(result) && blamesAKeyWithinItsLimit(finding, measured))) {
        findings.add(
            SHARES_OF_THE_WHOLE.contains(finding.rule()) ? atScale(finding, result) : finding);
      }
    }
    result.design().findings().stream()
        .filter(LoadFindings::leavesAQueryOut)
        .forEach(findings::add);
    LiveResult live = result.live();
    if (live != null) {
      live.queries().stream().filter(q -> q.errors() > 0).forEach(q -> findings.add(failed(q)));
      List<QueryResult> behind = live.queries().stream().filter(LoadFindings::fellBehind).toList();
      if (!behind.isEmpty() && live.stopped() == null) {
        findings.add(behind(behind));
      }
    }
    return thresholds.accepted().applyTo(findings.stream().map(workload::judge).toList());
  }

  static boolean fellBehind(QueryResult query) {
    QueryResult.Latency latency = query.latency();
    return leftMany(query)
        || (latency != null && query.errors() == 0 && latency.p50().compareTo(TOLERATED_DELAY) > 0);
  }

  /** Whether some entity has more keys than were loaded. */
  static boolean scaledDown(LoadResult result) {
    return result.design().workload().entities().stream()
        .flatMap(entity -> entity.volumes().stream())
        .anyMatch(volume -> volume.keys() != null && volume.keys() > result.scale().keys());
  }

  /** Such a key stands out only by its share of the requests, which fewer keys inflate. */
  static boolean blamesAKeyWithinItsLimit(Finding finding, List<Finding> all) {
    return finding.key() != null
        && (finding.aspect() == Aspect.WRITES || finding.aspect() == Aspect.READS)
        && all.stream()
            .noneMatch(other ->
                other.severity() == Severity.ERROR
                    && other.aspect() == finding.aspect()
                    && Objects.equals(other.table(), finding.table())
                    && Objects.equals(other.key(), finding.key()));
  }

  private static boolean leavesAQueryOut(Finding finding) {
    return finding.rule().equals("unservable-query");
  }

  private static Finding atScale(Finding finding, LoadResult result) {
    String caveat =
        "With only %s loaded, the largest is a greater share of the whole than it will be."
            .formatted(Counts.of(result.scale().keys(), "key"));
    return scaledDown(result)
        ? finding.withEvidence(
            Stream.concat(finding.evidence().stream(), Stream.of(caveat)).toList())
        : finding;
  }

  private static Finding failed(QueryResult query) {
    return Finding.of(
            "failed-requests",
            query.errors() > TOLERATED_SHARE * query.due() ? Severity.ERROR : Severity.WARNING,
            null,
            "%s of the %s of `%s` failed, %s of them by timing out."
                .formatted(
                    Counts.format(query.errors()),
                    Counts.of(query.due(), "call"),
                    query.name(),
                    Counts.format(query.timeouts())),
            "Check that every node is up. If timeouts gather on one partition, salt its key; if they"
                + " are everywhere, the cluster is too small for this rate.")
        .withEvidence(List.of("The first failure: " + query.firstError()));
  }

  private static Finding behind(List<QueryResult> queries) {
    return Finding.of(
            "rate-not-met",
            Severity.WARNING,
            null,
            "The cluster, or this machine, did not keep up with the stated rates. Latencies include"
                + " the wait, and partitions took less traffic than they will.",
            "Use a larger cluster, or scale every rate down with `--rate 0.1`.")
        .withEvidence(queries.stream().map(LoadFindings::lag).toList());
  }

  private static String lag(QueryResult query) {
    QueryResult.Latency latency = query.latency();
    return "`%s` ran at %s, and %s."
        .formatted(
            query.name(),
            Counts.perSecond(query.throughput()),
            latency == null || leftMany(query)
                ? "left %s of %s unfinished"
                    .formatted(Counts.format(query.unfinished()), Counts.of(query.due(), "call"))
                : "half of its calls took " + Durations.format(latency.p50()) + " or more");
  }

  private static boolean leftMany(QueryResult query) {
    return query.unfinished() > TOLERATED_SHARE * query.due();
  }
}
