package dev.keywright.modeler.predict;

/**
 * How rows spread over keys: a power law through the largest key, at rank 1, and the typical one,
 * at the median rank.
 */
public record Skew(double keys, double exponent) {
  private static final int SUMMED_RANKS = 64;

  /** The skew of this many keys, whose median is this share of the largest. */
  public static Skew of(double keys, double typicalShare) {
    double median = (keys + 1) / 2;
    return new Skew(
        keys, median <= 1 ? 0 : -Math.log(Math.min(1, typicalShare)) / Math.log(median));
  }

  /** The key of this rank as a share of the largest. */
  public double share(double rank) {
    return Math.pow(rank, -exponent);
  }

  /** All keys together, as a multiple of the largest. */
  public double total() {
    double sum = 0;
    for (int rank = 1; rank <= Math.min(keys, SUMMED_RANKS); rank++) {
      sum += share(rank);
    }
    if (keys <= SUMMED_RANKS) {
      return sum;
    }
    double from = SUMMED_RANKS + 0.5;
    double to = keys + 0.5;
    double power = 1 - exponent;
    return sum
        + (Math.abs(power) < 1e-9
            ? Math.log(to / from)
            : (Math.pow(to, power) - Math.pow(from, power)) / power);
  }
}
