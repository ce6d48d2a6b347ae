package dev.keywright.modeler.split;

import java.util.List;

/**
 * The chosen way to split a key, and the others that were weighed.
 *
 * @param reason which limit decided, as a sentence
 */
public record Split(Candidate chosen, String reason, List<Rejected> rejected) {
  /** A candidate that was turned down, and why, as a phrase. */
  public record Rejected(Candidate candidate, String reason) {}
}
