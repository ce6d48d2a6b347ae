package dev.keywright.reports.finding;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keywright.core.finding.Finding;
import dev.keywright.core.finding.Severity;
import dev.keywright.core.key.PartitionKey;
import dev.keywright.core.measurement.Bounds;
import dev.keywright.core.measurement.Certainty;
import dev.keywright.core.measurement.Cluster;
import dev.keywright.core.measurement.Coverage;
import dev.keywright.core.measurement.Measurement;
import dev.keywright.core.measurement.Sizes;
import dev.keywright.core.measurement.Source;
import dev.keywright.core.measurement.TableMeasurement;
import dev.keywright.core.ring.Node;
import dev.keywright.core.ring.Partitioner;
import dev.keywright.core.ring.Replication;
import dev.keywright.core.ring.Token;
import dev.keywright.core.schema.TableName;
import dev.keywright.reports.saved.SavedMeasurement;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.junit.jupiter.api.Test;

class UnbalancedDataTest {
  private static final long MIB = 1 << 20;
  private static final Token HEAVY = new Token.Murmur3(0);
  private static final Token LIGHT = new Token.Murmur3(Long.MAX_VALUE);

  @Test
  void should_name_the_partition_that_makes_most_of_the_gap() {
    Finding finding = judge(Source.SCAN, 1000, 100, partition(HEAVY, 700));

    assertThat(finding.severity()).isEqualTo(Severity.WARNING);
    assertThat(finding.key().display()).isEqualTo("700");
    assertThat(finding.evidence()).contains("One partition of 700 MiB explains most of the gap.");
  }

  @Test
  void should_not_name_a_partition_that_only_tips_the_threshold() {
    assertThat(judge(Source.SCAN, 1510, 1000, partition(HEAVY, 20)).key()).isNull();
  }

  @Test
  void should_warn_when_several_oversized_partitions_make_the_gap() {
    Finding finding = judge(Source.SCAN, 1000, 100, partition(HEAVY, 400), partition(HEAVY, 300));

    assertThat(finding.severity()).isEqualTo(Severity.WARNING);
    assertThat(finding.key().display()).isEqualTo("400");
    assertThat(finding.evidence()).anyMatch(line -> line.contains("700 MiB in 2 partitions"));
  }

  @Test
  void should_not_blame_large_partitions_that_are_spread_evenly() {
    Finding finding = judge(Source.PLUGIN, 350, 200, partition(HEAVY, 90), partition(LIGHT, 89));

    assertThat(finding.evidence()).contains("No one partition explains the gap.");
  }

  @Test
  void should_advise_compaction_only_for_stored_bytes() {
    assertThat(judge(Source.PLUGIN, 900, 100, partition(HEAVY, 1)).fix()).contains("compactions");
    assertThat(judge(Source.SCAN, 900, 100, partition(HEAVY, 1)).fix())
        .startsWith("Only live rows were counted")
        .doesNotContain("compaction", "cleanup", "repair");
  }

  @Test
  void should_not_rule_out_a_partition_whose_token_was_redacted() {
    assertThat(judge(Source.SCAN, 1000, 100, partition(null, 900)).evidence())
        .contains("Whether one partition explains the gap is unknown.");
  }

  @Test
  void should_explain_the_gaps_of_a_real_measurement() throws IOException {
    List<Finding> findings;
    try (InputStream in = getClass().getResourceAsStream("/saved/version-1-demo.json")) {
      findings = gaps(SavedMeasurement.read("demo.json", in));
    }

    assertThat(findings)
        .extracting(finding ->
            "%s %s: %s"
                .formatted(
                    finding.severity(), finding.table().keyspace(), finding.evidence().get(2)))
        .satisfiesExactlyInAnyOrder(
            line ->
                assertThat(line)
                    .isEqualTo("WARNING chat_before: One partition of 120 MiB explains the gap."),
            line ->
                assertThat(line)
                    .isEqualTo(
                        "WARNING likes_before: One hot key, at 1,775 writes/s, explains the gap."),
            line ->
                assertThat(line)
                    .startsWith("INFO chat_after: A few large partitions fell unevenly"));
  }

  private static Sizes.Partition partition(Token token, long mebibytes) {
    return new Sizes.Partition(
        new PartitionKey(List.of("" + mebibytes)), token, mebibytes * MIB, null, null);
  }

  /** The finding for two nodes that each own half of the ring and store this many MiB. */
  private static Finding judge(Source source, long heavy, long light, Sizes.Partition... largest) {
    var sizes =
        new Sizes(
            source,
            "",
            Certainty.EXACT,
            Certainty.EXACT,
            Coverage.COMPLETE,
            5000L,
            null,
            (heavy + light) * MIB,
            Bounds.exactly(largest[0].bytes()),
            List.of(largest),
            List.of(),
            List.of(),
            List.of(
                new Sizes.OfNode("heavy", null, null, heavy * MIB, null, null),
                new Sizes.OfNode("light", null, null, light * MIB, null, null)));
    var table =
        new TableMeasurement(
            new TableName("ks", "t"), null, Replication.ofFactor(1), sizes, null, null, List.of());
    var cluster =
        new Cluster(null, Partitioner.MURMUR3, List.of(node("heavy", HEAVY), node("light", LIGHT)));
    List<Finding> findings = gaps(new Measurement(null, cluster, List.of(table), List.of()));
    assertThat(findings).hasSize(1);
    return findings.getFirst();
  }

  private static Node node(String address, Token token) {
    return new Node(address, "dc", "r", List.of(token), true, null, null, null);
  }

  private static List<Finding> gaps(Measurement measurement) {
    return Verdict.of(measurement, Thresholds.DEFAULT).findings().stream()
        .filter(finding -> finding.rule().equals("unbalanced-nodes"))
        .toList();
  }
}
