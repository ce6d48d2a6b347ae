package dev.keywright.modeler.rekey;

import dev.keywright.core.measurement.Certainty;
import dev.keywright.core.measurement.Coverage;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a pass over a table's rows found.
 *
 * @param outcomes one for each key that was tried, in the order given
 * @param certainty of the row counts; bytes always come from the size model
 * @param notes what a reader must know about the pass
 */
public record Trial(
    List<Outcome> outcomes,
    Census census,
    Coverage coverage,
    Certainty certainty,
    List<String> notes) {

  /** Reads a table once and tries some keys on every row. */
  @FunctionalInterface
  public interface Pass {
    Trial run(List<NewKey> keys) throws InterruptedException;
  }

  /** The outcome of a key, if it was tried. */
  public Optional<Outcome> find(NewKey key) {
    return outcomes.stream().filter(outcome -> outcome.key().equals(key)).findFirst();
  }

  /** The outcome of a key that is known to have been tried. */
  public Outcome of(NewKey key) {
    return find(key).orElseThrow();
  }

  /** This trial with the outcomes of a later pass. */
  Trial and(Trial later) {
    return new Trial(
        Stream.concat(outcomes.stream(), later.outcomes.stream()).toList(),
        census,
        later.coverage.partial() ? later.coverage : coverage,
        certainty,
        notes);
  }
}
