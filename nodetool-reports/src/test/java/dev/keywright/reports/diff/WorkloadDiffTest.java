package dev.keywright.reports.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keywright.core.finding.Finding;
import dev.keywright.core.finding.Severity;
import dev.keywright.modeler.design.Design;
import dev.keywright.modeler.design.Designer;
import dev.keywright.modeler.reader.WorkloadReader;
import dev.keywright.reports.finding.Accepted;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkloadDiffTest {
  private static final String WORKLOAD =
      """
      keyspace: chat
      cluster: {nodes: 30, replication: 3}
      entities:
        message:
          id: [message_id]
          columns: {room: uuid, message_id: timeuuid, sender: uuid, body: text}
          sizes: {body: 200 B}
          time: message_id
          retention: 1 year
          volume:
            - {per: [room], keys: 2M, typical: 200/day, largest: 5k/day, peak: 50/s}
            - {per: [sender], keys: 2M, typical: 200/day, largest: 300/day, peak: 5/s}
      queries:
        latest:
          sql: SELECT * FROM message WHERE room = ? ORDER BY message_id DESC LIMIT 50
          table: messages
          bucket: 10 days
          salt: 4
      """;

  @ParameterizedTest
  @CsvSource({
    "bucket: 10 days, bucket: 5 days, The bucket changes from 10 days to 5 days.",
    "bucket: 10 days, bucket: 10 days from 2015-01-02, The bucket changes from 10 days to 10 days from 2015-01-02.",
    "salt: 4, salt: 8, The salt count changes from 4 to 8."
  })
  void should_call_a_new_bucket_or_salt_breaking_though_the_table_is_the_same(
      String from, String to, String message) {
    String changed = WORKLOAD.replace(from, to);

    assertThat(design(changed).tables().getFirst().table().columns())
        .isEqualTo(design(WORKLOAD).tables().getFirst().table().columns());
    assertThat(breaking(WORKLOAD, changed)).extracting(Finding::message).containsExactly(message);
  }

  @ParameterizedTest
  @CsvSource({
    "message_id DESC, message_id ASC, The primary key changes",
    "sender: uuid, sender: bigint, The type of `sender` changes",
    "table: messages, table: posts, served by `chat.messages`",
    "keyspace: chat, keyspace: talk, served by `chat.messages`",
    "bucket: 10 days, bucket: none, from 10 days to none",
    "salt: 4, salt: 1, from 4 to none"
  })
  void should_report_each_change_that_strands_rows_once(String from, String to, String message) {
    assertThat(breaking(WORKLOAD, WORKLOAD.replace(from, to)))
        .singleElement()
        .extracting(Finding::message)
        .asString()
        .contains(message);
  }

  @Test
  void should_catch_a_bucket_that_moved_only_because_a_volume_did() {
    String unpinned = WORKLOAD.replace("    bucket: 10 days\n    salt: 4\n", "");

    assertThat(breaking(unpinned, unpinned.replace("5k/day", "50k/day")))
        .singleElement()
        .extracting(Finding::fix)
        .asString()
        .contains("`bucket: month`");
  }

  @Test
  void should_find_nothing_where_only_the_figures_changed() {
    assertThat(findings(WORKLOAD, WORKLOAD.replace("200 B", "210 B"))).isEmpty();
  }

  @Test
  void should_pass_a_new_column_and_give_its_statement() {
    assertThat(findings(WORKLOAD, WORKLOAD.replace("body: text", "body: text, edited: boolean")))
        .singleElement()
        .satisfies(finding -> {
          assertThat(finding.severity()).isEqualTo(Severity.INFO);
          assertThat(finding.fix()).contains("ALTER TABLE chat.messages ADD edited boolean");
        });
  }

  @Test
  void should_warn_that_a_new_table_of_old_rows_needs_a_backfill() {
    String changed = WORKLOAD + "  sent: SELECT * FROM message WHERE sender = ?\n";

    assertThat(findings(WORKLOAD, changed))
        .extracting(Finding::rule)
        .contains("needs-backfill")
        .doesNotContain("breaking-change");
  }

  private static List<Finding> breaking(String before, String after) {
    return findings(before, after).stream()
        .filter(finding -> finding.rule().equals("breaking-change"))
        .toList();
  }

  private static List<Finding> findings(String before, String after) {
    return new WorkloadDiff("", design(before), design(after), Accepted.NONE).findings();
  }

  private static Design design(String workload) {
    return Designer.design(WorkloadReader.read("w.yaml", workload));
  }
}
