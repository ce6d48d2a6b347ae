package dev.keywright.modeler.design;

import static dev.keywright.modeler.design.Designs.events;
import static dev.keywright.modeler.design.Designs.example;
import static dev.keywright.modeler.design.Designs.finding;
import static dev.keywright.modeler.design.Designs.rules;
import static dev.keywright.modeler.design.Designs.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.keywright.modeler.predict.Prediction;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What buckets cost a read, and what they hold, against arithmetic done by hand. */
class BucketsTest {
  private static final String OLDEST =
      "SELECT * FROM event WHERE account_id = ? ORDER BY at LIMIT 5\nbucket: day";

  @ParameterizedTest
  @CsvSource({"rate: 90/s, 91", "rate: 1/s, 1", "'',"})
  void should_price_a_read_of_the_oldest_rows_by_the_buckets_that_deletes_have_emptied(
      String rate, Long partitions) {
    Design design =
        events(
            kept("keys: 100, typical: 1/s, largest: 1/s"),
            OLDEST,
            "DELETE FROM event WHERE event_id = ?\n" + rate);

    Double busy = design.cost(design.reads().get("q1"), null).busy().partitions();

    assertThat(busy == null ? null : (Long) Math.round(busy)).isEqualTo(partitions);
  }

  @Test
  void should_send_the_reader_of_a_drained_queue_to_a_cursor() {
    Design design =
        events(
            kept("keys: 100, typical: 1/s, largest: 1/s"),
            OLDEST,
            "DELETE FROM event WHERE event_id = ?\nrate: 90/s");

    assertThat(finding(design, "scatter-gather").message()).contains("91 partitions");
    assertThat(finding(design, "scatter-gather").fix()).contains("`at > ?`");
  }

  /** The largest key gains about 140 MiB a day, so 6 hours fit and 30 days of them are 121. */
  @ParameterizedTest
  @CsvSource({
    "1M/day, ' LIMIT 100', 6 hours",
    "1M/day, '', 'day, 3 salts'",
    "5/day, ' LIMIT 100', 'day, 3 salts'"
  })
  void should_weigh_only_as_much_of_the_span_as_the_limit_reads(
      String typical, String limit, String split) {
    Design design =
        events(
            kept("keys: 100, typical: " + typical + ", largest: 2M/day"),
            "SELECT * FROM event WHERE account_id = ? AND at >= ? ORDER BY at DESC%s\nspan: 30 days"
                .formatted(limit));

    assertThat(table(design, "q1").split().chosen().label()).isEqualTo(split);
  }

  @Test
  void should_say_how_long_a_peak_the_bucket_holds() {
    Design design = events(kept("largest: 10/s, peak: 910/s"), OLDEST);
    Prediction prediction = table(design, "q1").prediction();
    double rowsToSpare = (100 << 20) / prediction.rowBytes() - 10 * 86_400;

    assertThat((double) prediction.longestPeak().toSeconds())
        .isCloseTo(rowsToSpare / 900, within(1.0));
    assertThat(finding(design, "long-peak").fix()).contains("split the key by 10 minutes.");
  }

  @Test
  void should_not_raise_a_peak_that_must_last_over_an_hour_to_matter() {
    assertThat(table(example("chat"), "latest_messages").prediction().longestPeak())
        .isBetween(Duration.ofHours(1), Duration.ofHours(2));
    assertThat(rules(example("chat"))).doesNotContain("long-peak");
    assertThat(
            table(events(kept("largest: 10/s, peak: 11/s"), OLDEST), "q1")
                .prediction()
                .longestPeak())
        .isNull();
  }

  private static String kept(String volume) {
    return "time: at\nretention: 90 days\nvolume: [{per: [account_id], " + volume + "}]";
  }
}
