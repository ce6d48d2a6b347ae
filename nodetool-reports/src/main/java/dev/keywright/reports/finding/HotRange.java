package dev.keywright.reports.finding;

import dev.keywright.core.finding.Finding;
import dev.keywright.core.finding.Severity;
import dev.keywright.core.measurement.TableMeasurement;
import dev.keywright.core.measurement.Traffic;
import dev.keywright.core.ring.Partitioner;
import dev.keywright.core.unit.Counts;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * One token range takes far more requests than its width explains.
 *
 * <p>Under a hashing partitioner a few busy keys always make some ranges look hot, so the keys that
 * the measurement names are subtracted first. A range that is hot through one hot key is noted for
 * information, since that key has its own finding.
 */
final class HotRange implements Rule {
  private static final String RULE = "hot-range";
  private static final int TIMES_FAIR = 3;
  private static final double MIN_SHARE = 0.05;

  /** On a ring of few ranges, none can take three times its part. */
  private static final double DOMINANT_SHARE = 0.9;

  @Override
  public void judge(TableMeasurement table, Inquiry inquiry) {
    Traffic traffic = table.traffic();
    Partitioner partitioner = inquiry.topology().partitioner();
    if (traffic == null) {
      return;
    }
    if (partitioner == null || traffic.window() == null || traffic.ranges().isEmpty()) {
      if (!traffic.hottest().isEmpty()) {
        inquiry.cannotJudge(
            "Hot ranges in %s: requests were not counted by token range. The plugin counts them.",
            table);
      }
      return;
    }
    for (Operation operation : Operation.values()) {
      judge(table, new Heat(traffic, operation, inquiry.limits()), partitioner, inquiry);
    }
  }

  private static void judge(
      TableMeasurement table, Heat heat, Partitioner partitioner, Inquiry inquiry) {
    Operation operation = heat.operation();
    List<Traffic.OfRange> ranges = heat.traffic().ranges();
    double total = ranges.stream().mapToLong(range -> count(range, operation)).sum();
    double floor = Math.max(MIN_SHARE * total, operation.limit(inquiry.limits()) * heat.seconds());
    for (Traffic.OfRange range : ranges) {
      long count = count(range, operation);
      if (count < floor) {
        continue;
      }
      double width = partitioner.hashed() ? partitioner.share(range.range()) : 1.0 / ranges.size();
      double measured = Math.max(width, heat.traffic().coverage().share());
      double fair = width / measured;
      double bar =
          Math.max(
              floor,
              total * (fair > 0.5 ? TIMES_FAIR : Math.min(DOMINANT_SHARE, TIMES_FAIR * fair)));
      if (count < bar) {
        continue;
      }
      long named =
          heat.traffic().hottest().stream()
              .filter(key -> holds(range, key))
              .mapToLong(operation::of)
              .sum();
      String message =
          "The range %s takes %s, %s of the table's %s."
              .formatted(
                  range.range().display(),
                  operation.rate(count / heat.seconds()),
                  Counts.percent(count / total),
                  operation.plural());
      List<String> evidence = new ArrayList<>();
      evidence.add(
          "Its fair part is %s; the threshold is %d times that, and %s."
              .formatted(
                  Counts.percent(fair),
                  TIMES_FAIR,
                  operation.rate(operation.limit(inquiry.limits()))));
      if (!range.replicas().isEmpty()) {
        evidence.add("It is held by " + Phrases.list(range.replicas(), 9) + ".");
      }
      if (count - named >= Math.max(bar, total * fair + heat.chance(total * fair))) {
        evidence.add(
            heat.traffic().hottest().isEmpty()
                ? "Requests were not counted by key."
                : "The busiest keys do not explain it.");
        inquiry.found(
            Finding.of(RULE, Severity.WARNING, table.name(), message, fix(table, partitioner))
                .about(operation.aspect())
                .withEvidence(evidence));
      } else {
        heat.keys().stream()
            .filter(key -> holds(range, key.partition()))
            .findFirst()
            .ifPresent(key -> {
              evidence.add(
                  "One hot key takes %s of that."
                      .formatted(Counts.percent(Math.min(1, (double) key.count() / count))));
              inquiry.found(
                  Finding.of(
                          RULE,
                          Severity.INFO,
                          table.name(),
                          message,
                          "Fix the hot partition. Moving tokens would only move the heat.")
                      .withKey(key.partition().key())
                      .about(operation.aspect())
                      .withEvidence(evidence));
            });
      }
    }
  }

  private static long count(Traffic.OfRange range, Operation operation) {
    return Objects.requireNonNullElse(operation.of(range.writes(), range.reads()), 0L);
  }

  private static boolean holds(Traffic.OfRange range, Traffic.Partition key) {
    return key.token() != null && range.range().contains(key.token());
  }

  private static String fix(TableMeasurement table, Partitioner partitioner) {
    return partitioner.hashed()
        ? "Find the keys behind it with `keywright measure %s --traffic 30s --top 100`, and salt them."
            .formatted(Fixes.argument(table.name()))
        : "An ordered partitioner keeps neighbouring keys together: start the key with a hash of itself, or move to Murmur3Partitioner.";
  }
}
