package dev.keywright.modeler.rekey;

import dev.keywright.core.finding.Limits;
import dev.keywright.core.unit.ByteSizes;
import dev.keywright.core.unit.Counts;
import dev.keywright.core.unit.Durations;
import dev.keywright.modeler.bucket.Width;
import dev.keywright.modeler.naming.Periods;
import dev.keywright.modeler.split.Demand;
import dev.keywright.modeler.split.Reach;
import dev.keywright.modeler.split.Split;
import dev.keywright.modeler.split.SplitRule;
import java.time.Duration;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Decides whether a table should move, and puts its measured sizes to the one rule for where. */
final class Recommender {
  private static final long TINY_MEAN = 10 << 10;
  private static final long MANY_PARTITIONS = 1000;
  private static final int TIMES_UNDER_LIMIT = 100;
  private static final int WORTH_MERGING = 4;

  /** A key, which may not have been tried yet, and why. */
  record Choice(NewKey key, String reason) {}

  private final Brief brief;
  private final Trial trial;
  private final Growth growth;
  private final Candidates candidates;
  private final Limits limits;
  private final NewKey current;

  Recommender(Brief brief, Trial trial, Growth growth) {
    this.brief = brief;
    this.trial = trial;
    this.growth = growth;
    candidates = new Candidates(brief);
    limits = brief.limits();
    current = NewKey.current(brief.table());
  }

  Choice choose() {
    boolean tooLarge = growth.foreseeably() > limits.partitionBytes();
    boolean tooHot = brief.peakWrites() > limits.writesPerPartition();
    if (!tooLarge && !tooHot) {
      return merge().orElseGet(() -> new Choice(current, withinLimits()));
    } else if (!candidates.canSalt()) {
      return new Choice(current, "Each partition is one row, which no key can split.");
    }
    Split split = rule(current, candidates.finer());
    Choice byRule = choice(current, candidates.finer(), split);
    return split.chosen().partitionsPerRead() > limits.fanOut() && !tooHot
        ? promote().orElse(byRule)
        : byRule;
  }

  private Split rule(NewKey unsplit, List<NewKey> bucketed) {
    Map<Width, Double> bytes = new LinkedHashMap<>();
    for (NewKey key : bucketed) {
      if (key.bucket() != null && trial.of(key).unplacedRows() == 0) {
        bytes.put(key.bucket().width(), growth.eventually(key));
      }
    }
    return SplitRule.choose(
        new Demand(
            growth.eventually(unsplit),
            List.copyOf(bytes.keySet()),
            width -> Objects.requireNonNull(bytes.get(width)),
            brief.peakWrites(),
            Stream.ofNullable(brief.span()).map(span -> new Reach(span, 1)).toList()),
        limits);
  }

  /** The rule's choice; or, to spare a second pass, a tried key with under twice its salts. */
  private Choice choice(NewKey unsplit, List<NewKey> bucketed, Split split) {
    Width width = split.chosen().width();
    NewKey exact =
        bucketed.stream()
            .filter(key -> key.bucket() != null && key.bucket().width().equals(width))
            .findFirst()
            .orElse(unsplit)
            .withSalts(split.chosen().salt());
    NewKey key =
        IntStream.range(exact.salts(), 2 * exact.salts())
            .mapToObj(exact::withSalts)
            .filter(next -> trial.find(next).isPresent())
            .findFirst()
            .orElse(exact);
    String rounded = " The next count that was tried on the rows is " + key.salts() + ".";
    return new Choice(key, split.reason() + (key.equals(exact) ? "" : rounded));
  }

  /** The promotion that makes the fewest partitions, of those that are small enough. */
  private Optional<Choice> promote() {
    return candidates.promoted().stream()
        .filter(key -> growth.eventually(key) <= SplitRule.targetBytes(limits))
        .min(Comparator.comparingLong(key -> trial.of(key).partitions()))
        .map(key ->
            new Choice(
                key,
                "Bucket and salt would make a read touch over %s, while a column of the table's own splits it enough."
                    .formatted(Counts.of(limits.fanOut(), "partition"))));
  }

  private Optional<Choice> merge() {
    List<NewKey> coarser = candidates.coarser();
    if (coarser.size() < 2 || !cutsTime() || !overSplit()) {
      return Optional.empty();
    }
    Split split = rule(coarser.getFirst(), coarser);
    Choice choice = choice(coarser.getFirst(), coarser, split);
    long partitions = trial.of(current).partitions();
    return trial
        .find(choice.key())
        .filter(merged -> merged.partitions() * WORTH_MERGING <= partitions)
        .map(_ -> new Choice(choice.key(), "The table is over-split. " + choice.reason()));
  }

  /** Whether the rows bear out that the bucket is one of time: a salt's pieces span all of it. */
  private boolean cutsTime() {
    Census.Period all = trial.census().history();
    return all != null
        && trial.census().largest().stream()
            .map(Census.Partition::period)
            .allMatch(life -> life != null && life.length() * WORTH_MERGING <= all.length());
  }

  /** Tiny partitions, or so many to a read, of a day unless a span is given, that it fans out. */
  private boolean overSplit() {
    Outcome now = trial.of(current);
    Duration span = Objects.requireNonNullElse(brief.span(), Duration.ofDays(1));
    boolean tiny =
        now.partitions() >= MANY_PARTITIONS
            && now.bytes() < TINY_MEAN * now.partitions()
            && now.largestBytes() * TIMES_UNDER_LIMIT < limits.partitionBytes();
    return tiny
        || Periods.finest(brief.table().partitionKey())
            .filter(width -> new Reach(span, 1).buckets(width) > limits.fanOut())
            .isPresent();
  }

  private String withinLimits() {
    long now = trial.of(current).largestBytes();
    double later = growth.foreseeably();
    String grown =
        ", and about %s within %s"
            .formatted(ByteSizes.format(later), Durations.format(growth.foresight()));
    return "The largest partition is %s%s, under the limit of %s."
        .formatted(
            ByteSizes.format(now),
            later > now * 1.1 ? grown : "",
            ByteSizes.format(limits.partitionBytes()));
  }
}
