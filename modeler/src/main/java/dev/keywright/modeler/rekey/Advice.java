package dev.keywright.modeler.rekey;

import dev.keywright.core.failure.InputException;
import dev.keywright.core.finding.Finding;
import dev.keywright.core.unit.Counts;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * The answer for one table.
 *
 * @param candidates the present key first
 * @param recommended null if part of the table could not be read; the present key for "leave it"
 * @param reason why that one
 * @param migration to the user's key if one was proposed, else to the recommended one; null where
 *     the table stays as it is
 * @param workload a workload file, in YAML, with the measured volumes; null for an empty table
 * @param findings what stays wrong after the move, or without one
 */
public record Advice(
    Brief brief,
    Trial trial,
    List<Assessed> candidates,
    @Nullable Assessed recommended,
    String reason,
    @Nullable Migration migration,
    @Nullable String workload,
    List<Finding> findings) {

  /**
   * One key's figures.
   *
   * @param grownBytes the largest partition once it has stopped growing, or after ten years
   * @param partitionsPerRead that a typical read touches; null if that is not known
   */
  public record Assessed(Outcome outcome, double grownBytes, @Nullable Double partitionsPerRead) {
    /** The key itself. */
    public NewKey key() {
      return outcome.key();
    }
  }

  /**
   * Tries the candidate keys in one pass. Only if the rule then asks for a number of salts that was
   * not foreseen are the rows read again, for that key.
   */
  public static Advice seek(Brief brief, Trial.Pass pass, Instant now) throws InterruptedException {
    Trial trial = pass.run(new Candidates(brief).all());
    Recommender.Choice choice = null;
    if (!trial.coverage().partial()) {
      choice = new Recommender(brief, trial, new Growth(brief, trial, now)).choose();
      if (trial.find(choice.key()).isEmpty()) {
        trial = trial.and(pass.run(List.of(choice.key())));
      }
    }
    return of(brief, trial, new Growth(brief, trial, now), choice);
  }

  /** The figures of the present key. */
  public Assessed current() {
    return candidates.getFirst();
  }

  /**
   * The key to which the rows may be copied; empty if part of the table could not be read.
   *
   * @throws InputException if there is no new key, or a copy would leave something behind
   */
  public Optional<NewKey> keyToCopy() {
    if (recommended == null) {
      return Optional.empty();
    } else if (migration == null) {
      throw new InputException(
          "Nothing was copied: the table needs no new key, or none helps. %s To copy it anyway, propose one with --key, --bucket or --salt."
              .formatted(reason));
    } else if (trial.census().staticOnly() > 0) {
      throw new InputException(
          "Nothing was copied: there is no row to carry the static values of %s."
              .formatted(Counts.of(trial.census().staticOnly(), "partition")));
    }
    for (Finding finding : findings) {
      if (Leftovers.BARRING_A_COPY.contains(finding.rule())) {
        throw new InputException("Nothing was copied. " + finding.message() + " " + finding.fix());
      }
    }
    return Optional.of(migration.key());
  }

  /** The figures of a key that was tried. */
  public Assessed candidate(NewKey key) {
    return candidates.stream().filter(next -> next.key().equals(key)).findFirst().orElseThrow();
  }

  private static Advice of(
      Brief brief, Trial trial, Growth growth, Recommender.@Nullable Choice choice) {
    List<Assessed> all =
        trial.outcomes().stream().map(outcome -> assess(brief, trial, growth, outcome)).toList();
    if (choice == null || trial.coverage().partial()) {
      String reason =
          "Part of the table was not read, so each figure is a lower bound and nothing is copied.";
      return new Advice(brief, trial, all, null, reason, null, null, List.of());
    }
    NewKey chosen = brief.proposed().orElse(choice.key());
    return new Advice(
        brief,
        trial,
        all,
        assess(brief, trial, growth, trial.of(choice.key())),
        choice.reason(),
        chosen.isCurrent() ? null : Migration.to(brief, trial, chosen),
        trial.census().rows() == 0 ? null : new StarterWorkload(brief, trial, chosen).yaml(),
        new Leftovers(brief, trial, growth, chosen).findings());
  }

  private static Assessed assess(Brief brief, Trial trial, Growth growth, Outcome outcome) {
    OptionalDouble cost = TypicalRead.partitions(brief, trial, outcome.key());
    return new Assessed(
        outcome, growth.eventually(outcome.key()), cost.isPresent() ? cost.getAsDouble() : null);
  }
}
