package dev.keywright.modeler.split;

import dev.keywright.modeler.bucket.Width;
import org.jspecify.annotations.Nullable;

/**
 * One way to split a key, with its figures for the largest key.
 *
 * @param width null for no time bucket
 * @param salt 1 for no salt
 * @param bytes in one partition
 * @param writesPerSecond on one partition
 * @param partitionsPerRead that a read touches at most, on the largest key or a typical one
 */
public record Candidate(
    @Nullable Width width, int salt, double bytes, double writesPerSecond, long partitionsPerRead) {
  /** Such as {@code no bucket} or {@code month, 8 salts}. */
  public String label() {
    return (width == null ? "no bucket" : width.label()) + (salt > 1 ? ", " + salt + " salts" : "");
  }

  /** Such as {@code split the key by month and 8 salts}. */
  public String advice() {
    if (width == null) {
      return salt > 1 ? "split the key by " + salt + " salts" : "leave the key unsplit";
    }
    return "split the key by " + width.label() + (salt > 1 ? " and " + salt + " salts" : "");
  }
}
