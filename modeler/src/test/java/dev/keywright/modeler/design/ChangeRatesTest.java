package dev.keywright.modeler.design;

import static dev.keywright.modeler.design.Designs.events;
import static dev.keywright.modeler.design.Designs.example;
import static dev.keywright.modeler.design.Designs.finding;
import static dev.keywright.modeler.design.Designs.rules;
import static dev.keywright.modeler.design.Designs.table;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keywright.core.finding.Finding;
import dev.keywright.core.finding.Severity;
import dev.keywright.modeler.workload.Entity;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChangeRatesTest {
  private static final String STEADY =
      "time: at\nvolume: [{per: [account_id], keys: 100, typical: 1/s, largest: 1/s}]";
  private static final String BY_ACCOUNT = "SELECT * FROM event WHERE account_id = ?";
  private static final String BY_SCORE = BY_ACCOUNT + " ORDER BY score";

  @ParameterizedTest
  @CsvSource({"score, 21", "price, 11"})
  void should_count_a_move_as_a_delete_and_an_insert(String column, double writes) {
    Design design =
        events(
            STEADY, BY_SCORE, "UPDATE event SET " + column + " = ? WHERE event_id = ?\npeak: 10/s");

    assertThat(table(design, "q1").prediction().writesPerSecond()).isEqualTo(writes);
    assertThat(design.findings()).noneMatch(next -> next.message().contains("leave out"));
  }

  @ParameterizedTest
  @CsvSource({"999/s, false", "1000/s, true"})
  void should_name_a_change_that_heat_leaves_out_if_it_could_break_the_limit(
      String rate, boolean named) {
    Design design =
        events(STEADY, BY_SCORE, "UPDATE event SET price = ? WHERE event_id = ?\nrate: " + rate);

    assertThat(
            design.findings().stream().anyMatch(next -> next.message().contains("leave out `q2`")))
        .isEqualTo(named);
  }

  @ParameterizedTest
  @CsvSource({"'', INFO", "rate: 1/s, INFO", "rate: 90/s, WARNING"})
  void should_only_suspect_a_queue_unless_most_rows_go(String rate, Severity severity) {
    Finding queue =
        finding(
            events(
                STEADY,
                BY_ACCOUNT + " ORDER BY at LIMIT 5",
                "DELETE FROM event WHERE event_id = ?\n" + rate),
            "queue-pattern");

    assertThat(queue.severity()).isEqualTo(severity);
    assertThat(queue.message().contains("may be a queue")).isEqualTo(severity == Severity.INFO);
  }

  @Test
  void should_warn_of_the_example_queue() {
    assertThat(finding(example("queue"), "queue-pattern").severity()).isEqualTo(Severity.WARNING);
  }

  @ParameterizedTest
  @CsvSource({"1/day, false", "200/day, true"})
  void should_report_growth_only_if_it_passes_the_limit_within_a_century(
      String rate, boolean reported) {
    Design design =
        events(
            "time: at\nvolume: [{per: [account_id], largest: " + rate + "}]",
            BY_ACCOUNT + "\nbucket: none\nsalt: 1");

    assertThat(rules(design).contains("unbounded-partition")).isEqualTo(reported);
  }

  @Test
  void should_copy_an_entity_but_for_its_retention_and_volumes() {
    Entity job = example("queue").workload().entity("job");
    Entity copy = job.with(Duration.ofDays(2), List.of());

    assertThat(copy.retention()).isEqualTo(Duration.ofDays(2));
    assertThat(copy.volumes()).isEmpty();
    assertThat(copy.with(job.retention(), job.volumes())).isEqualTo(job);
  }
}
