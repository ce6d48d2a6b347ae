package dev.keywright.core.finding;

import dev.keywright.core.key.PartitionKey;
import dev.keywright.core.schema.TableName;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One fault and its fix. All text is plain: renderers escape it.
 *
 * @param rule such as {@code oversized-partition}
 * @param aspect null unless the rule judges data, writes and reads apart
 * @param table null for a fault of the whole cluster
 * @param evidence the figures behind it and the threshold that fired, a sentence each
 * @param accepted the user's reason for living with it; an accepted finding fails no run
 */
public record Finding(
    String rule,
    @Nullable Aspect aspect,
    Severity severity,
    @Nullable TableName table,
    @Nullable PartitionKey key,
    String message,
    List<String> evidence,
    String fix,
    @Nullable String accepted) {
  /** The worst first and the accepted last; a stable sort keeps the order within a severity. */
  public static final Comparator<Finding> WORST_FIRST =
      Comparator.comparing((Finding finding) -> finding.accepted != null)
          .thenComparing(Finding::severity);

  /** A finding with no key and no evidence beyond its message. */
  public static Finding of(
      String rule, Severity severity, @Nullable TableName table, String message, String fix) {
    return new Finding(rule, null, severity, table, null, message, List.of(), fix, null);
  }

  /** This finding, about one aspect of its rule. */
  public Finding about(Aspect judged) {
    return new Finding(rule, judged, severity, table, key, message, evidence, fix, accepted);
  }

  /** This finding, about one partition. */
  public Finding withKey(@Nullable PartitionKey partition) {
    return new Finding(rule, aspect, severity, table, partition, message, evidence, fix, accepted);
  }

  /** This finding, with its evidence. */
  public Finding withEvidence(List<String> sentences) {
    return new Finding(rule, aspect, severity, table, key, message, sentences, fix, accepted);
  }

  /** This finding, accepted for a reason. */
  public Finding accept(String reason) {
    return new Finding(rule, aspect, severity, table, key, message, evidence, fix, reason);
  }
}
