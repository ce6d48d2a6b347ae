package dev.keywright.modeler.split;

import dev.keywright.core.finding.Limits;
import dev.keywright.core.unit.ByteSizes;
import dev.keywright.core.unit.Counts;
import dev.keywright.modeler.bucket.Width;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Picks the bucket width and the salt count for a key. */
public final class SplitRule {
  /*
   * Heat comes first, as only salt lowers it: a key over the write limit gets the fewest salts that
   * bring each to 80% of the limit, the rest being room for an uneven hash. Then size: the coarsest
   * width that keeps a partition within half of the size limit, the rest being room for growth. If
   * no width does, or reads would then touch more partitions than the fan-out limit, a coarser width
   * with more salt is taken: the finest one that meets the fan-out limit, else whichever reads the
   * fewest partitions.
   */

  /** How long a key that grows for ever must stay small enough, to go without a time bucket. */
  public static final Duration FOR_EVER = Duration.ofDays(36_500);

  /** The time after which rows that are kept for ever are sized. */
  public static final Duration HORIZON = Duration.ofDays(3650);

  /** The most salts that the rule gives or a workload may pin. */
  public static final int MOST_SALTS = 65_536;

  private static final double HEAT_TARGET = 0.8;

  private final Demand demand;
  private final Limits limits;

  private SplitRule(Demand demand, Limits limits) {
    this.demand = demand;
    this.limits = limits;
  }

  /** The best split. It may still break a limit, where none meets them all. */
  public static Split choose(Demand demand, Limits limits) {
    var rule = new SplitRule(demand, limits);
    Candidate chosen = rule.best(saltForHeat(demand.writesPerSecond(), limits));
    return rule.explain(chosen, rule.reason(chosen));
  }

  /** The best split with this many salts. */
  public static Split withSalt(Demand demand, Limits limits, int salt) {
    var rule = new SplitRule(demand, limits);
    List<Candidate> ladder = rule.ladder(salt);
    Candidate chosen = ladder.stream().filter(rule::fits).findFirst().orElse(ladder.getLast());
    return rule.explain(chosen, "The salt count is pinned. " + rule.sizeReason(chosen));
  }

  /**
   * The split with this width, or with no bucket if it is null.
   *
   * @param salt null for as many as heat demands
   */
  public static Split withWidth(
      Demand demand, Limits limits, @Nullable Width width, @Nullable Integer salt) {
    var rule = new SplitRule(demand, limits);
    int salts = salt != null ? salt : saltForHeat(demand.writesPerSecond(), limits);
    return rule.explain(rule.candidate(width, salts), "The bucket is pinned.");
  }

  /** The salts that a key with this peak needs; 1 if it is within the limit. */
  public static int saltForHeat(double writesPerSecond, Limits limits) {
    return writesPerSecond <= limits.writesPerPartition()
        ? 1
        : pieces(writesPerSecond, limits.writesPerPartition() * HEAT_TARGET);
  }

  /** The bytes within which the rule keeps a partition: half of the limit. */
  public static double targetBytes(Limits limits) {
    return limits.partitionBytes() / 2.0;
  }

  private static int pieces(double whole, double most) {
    return (int) Math.clamp(Math.ceil(whole / most), 1, MOST_SALTS);
  }

  private Candidate best(int heatSalt) {
    List<Candidate> finestFirst = new ArrayList<>();
    for (Candidate next : ladder(heatSalt)) {
      int sizeSalt = pieces(next.bytes() * heatSalt, targetBytes(limits));
      finestFirst.addFirst(candidate(next.width(), Math.max(heatSalt, sizeSalt)));
      if (fits(next)) {
        break;
      }
    }
    return finestFirst.stream()
        .filter(next -> fits(next) && next.partitionsPerRead() <= limits.fanOut())
        .findFirst()
        .orElseGet(() ->
            Collections.min(
                finestFirst,
                Comparator.comparing((Candidate next) -> !fits(next))
                    .thenComparingLong(Candidate::partitionsPerRead)));
  }

  private List<Candidate> ladder(int salt) {
    List<Candidate> ladder = new ArrayList<>(List.of(candidate(null, salt)));
    demand.widths().forEach(width -> ladder.add(candidate(width, salt)));
    return ladder;
  }

  private Candidate candidate(@Nullable Width width, int salt) {
    double bytes =
        width == null ? demand.wholeBytes() : demand.bytesPerBucket().applyAsDouble(width);
    long partitions =
        width == null
            ? salt
            : demand.reaches().stream()
                .mapToLong(reach -> reach.partitions(width, salt))
                .reduce(salt, Math::max);
    return new Candidate(width, salt, bytes / salt, demand.writesPerSecond() / salt, partitions);
  }

  private boolean fits(Candidate candidate) {
    return candidate.bytes() <= targetBytes(limits);
  }

  /** Lists the unsalted twin, then the ladder down to one step past the first width that fits. */
  private Split explain(Candidate chosen, String reason) {
    Set<Candidate> weighed = new LinkedHashSet<>();
    weighed.add(candidate(chosen.width(), 1));
    int fitting = 0;
    int salt = Math.min(chosen.salt(), saltForHeat(demand.writesPerSecond(), limits));
    for (Candidate next : ladder(salt)) {
      if (fitting < 2) {
        weighed.add(next);
      }
      fitting += fits(next) ? 1 : 0;
    }
    weighed.remove(chosen);
    return new Split(
        chosen,
        reason.strip(),
        weighed.stream().map(next -> new Split.Rejected(next, fault(next, chosen))).toList());
  }

  private String fault(Candidate candidate, Candidate chosen) {
    if (candidate.writesPerSecond() > limits.writesPerPartition()) {
      return "too hot: over " + Counts.perSecond(limits.writesPerPartition());
    } else if (!fits(candidate)) {
      return "too large: over " + ByteSizes.format(targetBytes(limits));
    } else if (candidate.partitionsPerRead() > limits.fanOut()) {
      return "reads over " + Counts.of(limits.fanOut(), "partition");
    }
    boolean finer = candidate.bytes() <= chosen.bytes() && candidate.salt() >= chosen.salt();
    return finer && fits(chosen) ? "finer than needed" : "would do, but for the pin";
  }

  private String reason(Candidate chosen) {
    int heatSalt = saltForHeat(demand.writesPerSecond(), limits);
    String heat =
        heatSalt == 1
            ? ""
            : "Heat decided the salt: %s on one key is over the limit of %s, and no bucket lowers it. "
                .formatted(
                    Counts.perSecond(demand.writesPerSecond()),
                    Counts.perSecond(limits.writesPerPartition()));
    if (chosen.salt() == heatSalt) {
      return heat + sizeReason(chosen);
    }
    String cause = "no finer bucket is small enough within the fan-out limit";
    if (demand.widths().isEmpty()) {
      cause = "no time bucket can cut the key";
    } else if (chosen.partitionsPerRead() > limits.fanOut()) {
      cause = "no split keeps every read within the fan-out limit, this one comes closest";
    }
    return "Size decided the salt: %s, and %d salts bring the largest partition to %s."
        .formatted(cause, chosen.salt(), ByteSizes.format(chosen.bytes()));
  }

  private String sizeReason(Candidate chosen) {
    if (chosen.bytes() == 0) {
      return "";
    }
    String figures =
        "%s, %s half of the %s limit."
            .formatted(
                ByteSizes.format(chosen.bytes()),
                fits(chosen) ? "within" : "over",
                ByteSizes.format(limits.partitionBytes()));
    return chosen.width() == null
        ? "With no bucket the largest partition is " + figures
        : "Size decided the bucket: %s is the %s width, and gives %s"
            .formatted(
                chosen.width().label(), fits(chosen) ? "coarsest fitting" : "finest", figures);
  }
}
