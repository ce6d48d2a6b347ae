package dev.keywright.reports.diff;

import dev.keywright.core.finding.Aspect;
import dev.keywright.core.finding.Finding;
import dev.keywright.core.finding.Severity;
import dev.keywright.core.measurement.Coverage;
import dev.keywright.core.measurement.Sizes;
import dev.keywright.core.measurement.TableMeasurement;
import dev.keywright.core.measurement.Traffic;
import dev.keywright.core.schema.TableName;
import dev.keywright.reports.finding.Thresholds;
import dev.keywright.reports.measurement.Comparison.Side;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One table in two measurements. A side that lacks the table has one of which nothing is known. */
record TablePair(Side before, Side after, Presence presence, Thresholds thresholds) {
  /** The share of a limit past which growth is a warning; designs aim to stay below it. */
  private static final double NEAR_LIMIT = 0.5;

  enum Presence {
    BOTH,
    ADDED,
    REMOVED
  }

  TableName name() {
    return after.table().name();
  }

  /** The figures that are known on either side. */
  List<Change> changes() {
    return Arrays.stream(Figure.values())
        .map(this::change)
        .filter(change -> change.before() != null || change.after() != null)
        .toList();
  }

  Change change(Figure figure) {
    return new Change(
        figure,
        figure.of(before.table()).orElse(null),
        figure.of(after.table()).orElse(null),
        figure.limit(thresholds));
  }

  /** Findings that are new or more severe, and figures that grew near or past their limits. */
  List<Finding> regressions() {
    List<Finding> fresh = Regressions.newOrWorse(before.findings(), after.findings());
    List<Finding> regressions = new ArrayList<>(fresh);
    for (Change change : changes()) {

      if (change.grew()
          && change.above(NEAR_LIMIT)
          && fresh.stream().noneMatch(change.figure()::isJudgedBy)) {
        regressions.addAll(thresholds.accepted().applyTo(List.of(growth(change))));
      }
    }
    return regressions;
  }

  /** Findings that are gone, where the later measurement could have shown them. */
  List<Finding> fixed() {
    return gone(this::remeasured);
  }

  /** Findings that may be gone only because the later measurement did not look. */
  List<Finding> unverified() {
    return gone(finding -> !remeasured(finding));
  }

  /** Findings that were there before, and are no more severe. */
  List<Finding> remaining() {
    return Regressions.standing(before.findings(), after.findings());
  }

  private List<Finding> gone(Predicate<Finding> wanted) {
    return Regressions.gone(before.findings(), after.findings()).stream().filter(wanted).toList();
  }

  private Finding growth(Change change) {
    Figure figure = change.figure();
    Optional<Finding> fault = after.findings().stream().filter(figure::isJudgedBy).findFirst();
    String limit = figure.format(change.limit());
    Finding growth =
        Finding.of(
                "regression",
                change.above(1) ? Severity.ERROR : Severity.WARNING,
                name(),
                change.sentence(),
                fault
                    .map(Finding::fix)
                    .orElse("Find what made it grow before it reaches the limit."))
            .withEvidence(
                List.of(
                    "It grew by more than a tenth, and is past "
                        + (change.above(1) ? "" : "half of ")
                        + "the limit of "
                        + limit
                        + "."));
    return fault.map(Finding::accepted).map(growth::accept).orElse(growth);
  }

  private boolean remeasured(Finding finding) {
    TableMeasurement then = before.table();
    TableMeasurement now = after.table();
    boolean sizes = coversAsMuch(then.sizes(), now.sizes(), Sizes::coverage);
    boolean traffic = coversAsMuch(then.traffic(), now.traffic(), Traffic::coverage);
    return switch (finding.rule()) {
      case "oversized-partition" ->
          sizes
              && (bounded(Figure.LARGEST_PARTITION)
                  || (bounded(Figure.MOST_ROWS) && Figure.LARGEST_PARTITION.of(then).isEmpty()));
      case "over-split" -> sizes && Figure.PARTITIONS.of(now).isPresent();
      case "hot-partition" ->
          traffic
              && kept(
                  finding.aspect() == Aspect.READS ? Figure.HOTTEST_READS : Figure.HOTTEST_WRITES)
              && has(now.traffic(), Traffic::hottest);
      case "hot-range" -> traffic && has(now.traffic(), Traffic::ranges);
      case "tombstones" -> now.tombstones() != null && kept(Figure.TOMBSTONES);
      default ->
          finding.aspect() == Aspect.DATA
              ? sizes && asManyNodes(then.sizes(), now.sizes(), Sizes::nodes)
              : traffic && asManyNodes(then.traffic(), now.traffic(), Traffic::nodes);
    };
  }

  /** Output from fewer nodes has no gap, yet may leave out the node that showed the fault. */
  private static <T> boolean coversAsMuch(
      @Nullable T then, @Nullable T now, Function<T, Coverage> coverage) {
    return now != null
        && !coverage.apply(now).partial()
        && (then == null || coverage.apply(now).share() >= coverage.apply(then).share());
  }

  private static <T> boolean asManyNodes(
      @Nullable T then, @Nullable T now, Function<T, List<?>> nodes) {
    return then != null && now != null && nodes.apply(now).size() >= nodes.apply(then).size();
  }

  private boolean bounded(Figure figure) {
    return figure.of(after.table()).filter(span -> Double.isFinite(span.high())).isPresent();
  }

  private boolean kept(Figure figure) {
    return figure.of(before.table()).isEmpty() || bounded(figure);
  }

  private static <T> boolean has(@Nullable T source, Function<T, List<?>> part) {
    return source != null && !part.apply(source).isEmpty();
  }
}
