package dev.keywright.modeler.rekey;

import dev.keywright.modeler.bucket.Width;
import dev.keywright.modeler.naming.Periods;
import dev.keywright.modeler.split.Reach;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalDouble;

/** How many partitions a typical read touches: a key's latest page of rows, or a span of time. */
final class TypicalRead {
  private TypicalRead() {}

  /** An estimate, for the median key; empty where the rows do not tell. */
  static OptionalDouble partitions(Brief brief, Trial trial, NewKey key) {
    Outcome outcome = trial.of(key);
    Outcome now = trial.of(NewKey.current(brief.table()));
    if (outcome.partitions() == 0) {
      return OptionalDouble.empty();
    }
    Optional<Width> width =
        key.bucket() != null ? Optional.of(key.bucket().width()) : Periods.finest(key.columns());
    boolean wasBucketed = brief.table().partitionKey().stream().anyMatch(Candidates::isBucket);
    Duration page = trial.census().medianPage();
    double buckets;
    if (width.isEmpty() && key.columns().stream().noneMatch(Candidates::isBucket)) {
      buckets = 1;
    } else if (brief.span() != null) {
      if (width.isEmpty()) {
        return OptionalDouble.empty();
      }
      buckets = new Reach(brief.span(), 1).buckets(width.get());
    } else if (wasBucketed || page == null || width.isEmpty()) {
      long rows =
          trial
              .find(key.withSalts(1))
              .map(Outcome::medianRows)
              .orElse(outcome.medianRows() * key.salts());
      buckets = Math.max(1, Census.PAGE / Math.max(1.0, rows));
    } else {
      buckets = 1 + (double) page.toMillis() / width.get().mean().toMillis();
    }
    double promoted =
        key.onlySplits() ? (double) trial.of(key.unsplit()).partitions() / now.partitions() : 1;
    return OptionalDouble.of(buckets * key.salts() * Math.max(1, promoted));
  }
}
