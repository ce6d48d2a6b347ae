package dev.keywright.modeler.review;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.keywright.core.finding.Finding;
import dev.keywright.core.finding.Severity;
import dev.keywright.core.parser.CqlParser;
import dev.keywright.core.schema.Column;
import dev.keywright.core.schema.Ddl;
import dev.keywright.core.schema.Schema;
import dev.keywright.modeler.design.Design;
import dev.keywright.modeler.design.Designer;
import dev.keywright.modeler.design.TableDesign;
import dev.keywright.modeler.reader.WorkloadReader;
import dev.keywright.modeler.workload.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WorkloadReviewTest {
  private static final Path EXAMPLES = Path.of("../examples");
  private static final String COLUMNS = "room uuid, id timeuuid, sender uuid, body text";
  private static final String LATEST =
      "sql: SELECT * FROM message WHERE room = ? ORDER BY id DESC LIMIT 50";

  @Test
  void should_find_the_three_faults_of_the_trace_index_and_cure_them() throws IOException {
    Schema schema =
        CqlParser.schema("t.cql", Files.readString(EXAMPLES.resolve("trace-index.cql")));

    Review review = Review.of(schema, WorkloadReader.read(EXAMPLES.resolve("trace-index.yaml")));

    assertThat(rules(review))
        .containsExactlyInAnyOrder("hot-partition", "oversized-partition", "key-not-unique");
    assertThat(review.findings().get(2).evidence().getFirst()).contains("48.2%");
    TableDesign better = review.proposals().getFirst().design();
    assertThat(Column.names(better.table().primaryKey())).contains("trace_id", "salt");
    assertThat(better.prediction().largest().bytes()).isLessThan(50 << 20);
    assertThat(better.prediction().writesPerSecond()).isLessThan(1000);
  }

  @ParameterizedTest
  @ValueSource(strings = {"chat", "sensors", "trace-index"})
  void should_find_no_error_in_the_tables_that_design_gives(String example) throws IOException {
    Workload workload = WorkloadReader.read(EXAMPLES.resolve(example + ".yaml"));
    Design design = Designer.design(workload);

    Review review =
        Review.of(
            CqlParser.schema("d.cql", String.join("\n", Ddl.create(design.schema()))), workload);

    assertThat(review.findings()).noneMatch(finding -> finding.severity() == Severity.ERROR);
    assertThat(review.queries()).allMatch(Review.Checked::served);
    assertThat(review.proposals()).isEmpty();
  }

  @Test
  void should_take_the_width_of_an_existing_bucket_from_its_name() {
    Review monthly = review("month text, PRIMARY KEY ((room, month), id)", LATEST);
    Review yearly = review("year int, PRIMARY KEY ((room, year), id)", LATEST);

    assertThat(rules(monthly)).isEmpty();
    assertThat(monthly.tables().get(1).prediction().largest().rows())
        .isCloseTo(5000 * 31, within(1.0));
    assertThat(rules(yearly)).containsExactly("oversized-partition");
    assertThat(yearly.proposals().getFirst().design().table().keyNotation())
        .isEqualTo("((room, month), id DESC)");
  }

  @Test
  void should_not_judge_size_until_it_is_told_what_a_bucket_column_holds() {
    String key = "bucket int, PRIMARY KEY ((room, bucket), id)";

    assertThat(rules(review(key, LATEST))).containsExactly("unknown-volume");
    assertThat(review(key, LATEST).tables().get(1).prediction()).isNull();
    assertThat(rules(review(key, LATEST + "\n    bucket: 10 days"))).isEmpty();
    assertThat(rules(review(key, LATEST + "\n    salt: 10"))).contains("oversized-partition");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SELECT * FROM message WHERE sender = ?                       | scatter-gather | does not give room
          SELECT * FROM message WHERE room = ? AND sender = ?          | unserved-query | filters on sender
          SELECT * FROM message WHERE room = ? ORDER BY sender LIMIT 5 | unserved-query | sorts by sender
          SELECT count(*) FROM message WHERE room = ?                  | unserved-query | on each call
          DELETE FROM message WHERE id = ?                             | scatter-gather | does not give room
          """)
  void should_say_what_the_key_cannot_do_for_a_query(String sql, String rule, String words) {
    Review review = review("month date, PRIMARY KEY ((room, month), id)", "sql: " + sql);

    assertThat(rules(review)).containsExactly(rule);
    assertThat(review.findings().getFirst().message()).contains(words);
    assertThat(review.queries().getFirst().served()).isFalse();
  }

  @Test
  void should_recognise_a_queue_by_its_queries() {
    String queries =
        "sql: SELECT * FROM message WHERE room = ? ORDER BY id LIMIT 1\n"
            + "  done: DELETE FROM message WHERE room = ? AND id = ?";

    assertThat(rules(review("month date, PRIMARY KEY ((room, month), id)", queries)))
        .containsExactly("queue-pattern");
  }

  @Test
  void should_count_the_partitions_of_a_long_range() {
    String week = "sql: SELECT * FROM message WHERE room = ? AND id > ?\n    span: 7 days";

    assertThat(review("hour timestamp, PRIMARY KEY ((room, hour), id)", week).findings())
        .singleElement()
        .satisfies(finding -> assertThat(finding.message()).contains("169 partitions"));
  }

  @Test
  void should_count_only_the_part_of_a_range_that_the_limit_reads() {
    String week =
        "sql: SELECT * FROM message WHERE room = ? AND id > ? ORDER BY id DESC LIMIT 20\n    span: 7 days";

    assertThat(rules(review("hour timestamp, PRIMARY KEY ((room, hour), id)", week))).isEmpty();
  }

  @Test
  void should_count_every_bucket_for_a_read_through_an_index() {
    String indexed =
        "day date, PRIMARY KEY ((room, day), id)) WITH default_time_to_live = 8640000;\nCREATE INDEX ON messages (sender) USING 'sai' --";

    assertThat(review(indexed, LATEST.replace("ORDER", "AND sender = ? ORDER")).findings())
        .anyMatch(finding -> finding.message().contains("101 partitions"));
  }

  @Test
  void should_expire_a_view_with_its_table() {
    String view =
        "PRIMARY KEY (room, id)) WITH default_time_to_live = 86400;\n"
            + "CREATE MATERIALIZED VIEW messages_by_sender AS SELECT * FROM messages PRIMARY KEY (sender, id, room) --";

    assertThat(review(view, LATEST).findings())
        .filteredOn(finding -> finding.rule().equals("unbounded-partition"))
        .singleElement()
        .satisfies(finding -> assertThat(finding.message()).contains("its TTL of 1 day"));
  }

  @Test
  void should_not_offer_a_counter_for_a_count_over_a_range() {
    String count = "sql: SELECT count(*) FROM message WHERE room = ? AND id > ?\n    span: 7 days";

    assertThat(
            review("month date, PRIMARY KEY ((room, month), id)", count)
                .findings()
                .getFirst()
                .fix())
        .contains("roll-up");
  }

  @Test
  void should_size_by_the_ttl_of_a_table_that_expires_what_the_workload_keeps() {
    Review review = review("PRIMARY KEY (room, id)) WITH default_time_to_live = 86400 --", LATEST);

    assertThat(rules(review)).containsExactly("retention-mismatch");
    assertThat(review.tables().get(1).prediction().largest().rows()).isCloseTo(5000, within(1.0));
  }

  @Test
  void should_suggest_the_table_that_a_query_misspells() {
    Review review = review("PRIMARY KEY (room, id)", LATEST + "\n    table: mesages");

    assertThat(review.findings().getFirst().message()).contains("Did you mean 'messages'?");
  }

  private static Review review(String rest, String query) {
    String workload =
        """
        keyspace: chat
        entities:
          message:
            id: [id]
            columns: {room: uuid, id: timeuuid, sender: uuid, body: text}
            sizes: {body: 200 B}
            time: id
            volume: [{per: [room], keys: 2M, typical: 20/day, largest: 5k/day, peak: 50/s}]
        queries:
          q:
            %s
        """
            .formatted(query);
    String schema =
        "CREATE TABLE rooms (room uuid PRIMARY KEY, title text);\nCREATE TABLE messages (%s, %s)"
            .formatted(COLUMNS, rest);
    return Review.of(CqlParser.schema("s.cql", schema), WorkloadReader.read("w.yaml", workload));
  }

  private static List<String> rules(Review review) {
    return review.findings().stream().map(Finding::rule).toList();
  }
}
