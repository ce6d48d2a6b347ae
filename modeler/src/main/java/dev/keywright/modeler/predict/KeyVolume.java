package dev.keywright.modeler.predict;

import dev.keywright.modeler.split.SplitRule;
import dev.keywright.modeler.workload.Amount;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The rows that share a value of some fields. Null is a figure that the workload does not give.
 *
 * @param writesPerSecond new rows on the hottest key: its peak, or else its sustained rate
 */
public record KeyVolume(
    Basis basis,
    @Nullable Double keys,
    @Nullable Amount typical,
    @Nullable Amount largest,
    @Nullable Double writesPerSecond) {

  static final KeyVolume UNKNOWN = new KeyVolume(Basis.NONE, null, null, null, null);

  /** Where the figures come from. */
  public enum Basis {
    /** The fields identify a row. */
    ONE_ROW,
    STATED,
    /** Worked out from the volumes of other columns. */
    DERIVED,
    /** Those of fewer columns, which the key's cannot exceed. */
    UPPER_BOUND,
    NONE
  }

  /** The typical key as a share of the largest, if both are known. */
  public Optional<Double> typicalShare() {
    return typical == null || largest == null
        ? Optional.empty()
        : Optional.of(typical.rowsIn(SplitRule.HORIZON) / largest.rowsIn(SplitRule.HORIZON));
  }

  /** How the rows spread over the keys, if that is known. */
  public Optional<Skew> skew() {
    Double count = keys;
    return count == null ? Optional.empty() : typicalShare().map(share -> Skew.of(count, share));
  }
}
