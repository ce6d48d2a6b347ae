package dev.keywright.reports.rekey;

import dev.keywright.core.cql.Identifiers;
import dev.keywright.core.finding.Finding;
import dev.keywright.core.finding.Limits;
import dev.keywright.core.schema.Column;
import dev.keywright.core.unit.ByteSizes;
import dev.keywright.core.unit.Counts;
import dev.keywright.modeler.rekey.Advice;
import dev.keywright.modeler.rekey.Backfill;
import dev.keywright.modeler.rekey.Heat;
import dev.keywright.modeler.rekey.Migration;
import dev.keywright.modeler.rekey.NewKey;
import dev.keywright.modeler.rekey.Outcome;
import dev.keywright.reports.document.Headline;
import dev.keywright.reports.document.Tone;
import java.util.List;

/** The headline of a rekey: what to do, and what it gains. */
final class Conclusion {
  private Conclusion() {}

  static Headline of(Advice advice, List<Finding> findings) {
    Advice.Assessed recommended = advice.recommended();
    Migration migration = advice.migration();
    Tone tone = Headline.of(findings, "", "").tone();
    if (recommended == null) {
      String share = Counts.percent(advice.trial().coverage().share());
      return new Headline(
          Tone.WARNING, "No advice: " + share + " of the ring was read", advice.reason());
    }
    NewKey chosen = migration == null ? advice.current().key() : migration.key();
    String detail =
        chosen.equals(recommended.key())
            ? advice.reason()
            : "That is the key you proposed. Keywright would %s. %s"
                .formatted(
                    recommended.key().isCurrent()
                        ? "leave the table"
                        : "take " + recommended.key().label(),
                    advice.reason());
    String text =
        migration == null
            ? staying(advice, tone)
            : "With (%s) %s"
                .formatted(
                    Identifiers.quoteAll(Column.names(chosen.partitionKey())),
                    gain(advice, advice.candidate(chosen)));
    return new Headline(tone, text, detail);
  }

  static Headline of(Backfill backfill) {
    String target = backfill.target().dotted();
    String detail = String.join(" ", backfill.summary());
    if (backfill.verified()) {
      return new Headline(Tone.GOOD, "Copied to " + target + ", and verified", detail);
    }
    return backfill.partial()
        ? new Headline(Tone.WARNING, "The copy to " + target + " is not finished", detail)
        : new Headline(Tone.BAD, target + " differs from its source", detail);
  }

  private static String staying(Advice advice, Tone tone) {
    if (tone != Tone.GOOD || !advice.current().equals(advice.recommended())) {
      return "The present key does not keep within the limits";
    } else if (advice.trial().census().rows() == 0) {
      return "Leave it: the table has no rows to judge by";
    }
    Heat heat = advice.brief().heat();
    if (heat == null) {
      return "Leave it: the key is fine for size; heat was not measured";
    }
    return heat.partial()
        ? "Leave it: the key is fine for size; heat was not measured on every node"
        : "Leave it: the key is fine";
  }

  /** What the move is for: fewer partitions, less heat, a smaller partition now, or one later. */
  private static String gain(Advice advice, Advice.Assessed chosen) {
    Outcome before = advice.current().outcome();
    Outcome after = chosen.outcome();
    Limits limits = advice.brief().limits();
    Heat heat = advice.brief().heat();
    boolean fitsNow = before.largestBytes() <= limits.partitionBytes();
    if (fitsNow && after.partitions() < before.partitions()) {
      return "%s become %s, the largest %s"
          .formatted(
              Counts.of(before.partitions(), "partition"),
              Counts.format(after.partitions()),
              ByteSizes.format(after.largestBytes()));
    } else if (fitsNow && heat != null && heat.writesPerSecond() > limits.writesPerPartition()) {
      return "the hottest partition goes from %s writes to about %s"
          .formatted(
              Counts.perSecond(heat.writesPerSecond()),
              Counts.perSecond(heat.writesPerSecond() / chosen.key().salts()));
    } else if (fitsNow && advice.current().grownBytes() > limits.partitionBytes()) {
      return "the largest partition, %s today, stays near %s instead of growing to %s"
          .formatted(
              ByteSizes.format(before.largestBytes()),
              ByteSizes.format(chosen.grownBytes()),
              ByteSizes.format(advice.current().grownBytes()));
    }
    return "the largest partition goes from %s to %s"
        .formatted(ByteSizes.format(before.largestBytes()), ByteSizes.format(after.largestBytes()));
  }
}
