package dev.keywright.modeler.rekey;

import dev.keywright.core.finding.Finding;
import dev.keywright.core.finding.Severity;
import dev.keywright.core.measurement.Coverage;
import dev.keywright.core.schema.TableName;
import dev.keywright.core.unit.Counts;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one run of a copy did.
 *
 * @param resumed whether it went on from an earlier run
 * @param rowsWritten by this run
 * @param undatedRows those of them that had no cell to tell their write time and TTL
 * @param coverage of this run and the earlier ones together
 * @param verification null if the copy or the comparison was cut short
 */
public record Backfill(
    TableName target,
    boolean resumed,
    long rowsWritten,
    long undatedRows,
    Coverage coverage,
    @Nullable Verification verification) {

  /**
   * How the two tables compare.
   *
   * @param identical whether both readings had the same values and write times throughout
   * @param missing source rows that the target lacks, or holds with other values
   * @param extra target rows that the source lacks
   */
  public record Verification(
      long sourceRows, long targetRows, boolean identical, long missing, long extra) {}

  /** Whether the target is known to hold the source's rows, and no others. */
  public boolean verified() {
    return verification != null && findings().isEmpty();
  }

  /** Whether work is left for another run. */
  public boolean partial() {
    return verification == null;
  }

  /** The rows that the comparison read in the source. */
  public @Nullable Long sourceRows() {
    return verification == null ? null : verification.sourceRows();
  }

  /** The rows that the comparison read in the target. */
  public @Nullable Long targetRows() {
    return verification == null ? null : verification.targetRows();
  }

  /** What happened, a sentence each. */
  public List<String> summary() {
    List<String> sentences = new ArrayList<>();
    sentences.add(
        "Wrote %s to %s%s."
            .formatted(
                Counts.of(rowsWritten, "row"),
                target.dotted(),
                resumed ? ", going on from an earlier run" : ""));
    if (undatedRows > 0) {
      sentences.add(
          "In %s only the key was set. Cassandra tells no write time or TTL for those, so they got the oldest write time and the table's default TTL."
              .formatted(Counts.of(undatedRows, "row")));
    }
    sentences.add(outcome());
    return sentences;
  }

  /** Why the copy cannot be trusted yet; empty if it can, or is unfinished. */
  public List<Finding> findings() {
    if (verification == null) {
      return List.of();
    } else if (verification.missing() + verification.extra() > 0) {
      return failure(
          "The copy lacks or differs in %s of the source, and holds %s that the source does not."
              .formatted(
                  Counts.of(verification.missing(), "row"), Counts.of(verification.extra(), "row")),
          "Send every write and delete to both tables, then copy again. A copy never deletes: if the target has extra rows, drop it first.");
    }
    return List.of();
  }

  private String outcome() {
    if (verification == null) {
      return coverage.partial()
          ? "The copy stopped at %s of the ring (%s). The same command resumes it."
              .formatted(Counts.percent(coverage.share()), coverage.gaps().getFirst().reason())
          : "Every row is copied, but the comparison was interrupted. The same command resumes it.";
    } else if (!verified()) {
      return "The copy is NOT verified.";
    }
    return verification.identical()
        ? "Verified: both tables hold the same %s, with the same values and write times."
            .formatted(Counts.of(verification.sourceRows(), "row"))
        : "Verified: both tables hold the same rows and values. Some changed during the comparison or have other write times, and were compared one by one.";
  }

  private List<Finding> failure(String message, String fix) {
    return List.of(Finding.of("copy-differs", Severity.ERROR, target, message, fix));
  }
}
