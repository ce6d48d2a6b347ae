package dev.keywright.reports.finding;

import dev.keywright.core.cql.Literals;
import dev.keywright.core.finding.Finding;
import dev.keywright.core.key.PartitionKey;
import dev.keywright.core.schema.TableName;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The findings that a user has decided to live with. */
public record Accepted(List<Entry> entries) {
  public static final Accepted NONE = new Accepted(List.of());

  /**
   * One decision.
   *
   * @param table {@code keyspace.table} or {@code keyspace.*}; null for a finding about the whole
   *     cluster
   * @param key a value for each key column, with or without CQL's quotes; empty for any key
   */
  public record Entry(String rule, @Nullable String table, List<String> key, String reason) {
    boolean covers(Finding finding) {
      return rule.equals(finding.rule())
          && coversTable(finding.table())
          && coversKey(finding.key());
    }

    private boolean coversTable(@Nullable TableName name) {
      return name == null
          ? table == null
          : List.of(name.dotted(), name.cql(), name.keyspace() + ".*")
              .contains(String.valueOf(table));
    }

    private boolean coversKey(@Nullable PartitionKey found) {
      return key.isEmpty()
          || (found != null
              && found.literals().size() == key.size()
              && IntStream.range(0, key.size())
                  .allMatch(i ->
                      List.of(key.get(i), Literals.text(key.get(i)))
                          .contains(found.literals().get(i))));
    }
  }

  /** The findings with the reasons of those that are accepted, the worst first. */
  public List<Finding> applyTo(List<Finding> findings) {
    return findings.stream()
        .map(finding ->
            covering(finding)
                .findFirst()
                .map(entry -> finding.accept(entry.reason()))
                .orElse(finding))
        .sorted(Finding.WORST_FIRST)
        .toList();
  }

  /** Whether the finding is accepted for its key alone, so that the next key still counts. */
  boolean namesKeyOf(Finding finding) {
    return covering(finding).anyMatch(entry -> !entry.key().isEmpty());
  }

  private Stream<Entry> covering(Finding finding) {
    return entries.stream().filter(entry -> entry.covers(finding));
  }
}
