package dev.keywright.modeler.design;

import static dev.keywright.modeler.design.Designs.events;
import static dev.keywright.modeler.design.Designs.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import org.junit.jupiter.api.Test;

/** Figures that draw on several of an entity's volumes, against arithmetic done by hand. */
class FiguresTest {
  private static final int REPLICAS = 3;
  private static final String BY_ACCOUNT = "SELECT * FROM event WHERE account_id = ?";
  private static final String BY_KIND = "SELECT * FROM event WHERE kind = ?";
  private static final String TWO_VOLUMES =
      """
      time: at
      volume:
        - {per: [account_id], keys: 100, typical: 2/s, largest: 2/s}
        - {per: [kind], keys: 10, typical: 1/s, largest: 1/s}
      """;

  @Test
  void should_write_the_stated_total_to_every_copy() {
    Design design = events(TWO_VOLUMES + "  - {per: [], largest: 50/s}", BY_ACCOUNT, BY_KIND);

    assertThat(replicaWrites(design)).isCloseTo(2 * 50 * REPLICAS, withinPercentage(0.1));
  }

  @Test
  void should_write_the_same_rows_to_every_copy_when_no_total_is_stated() {
    assertThat(replicaWrites(events(TWO_VOLUMES, BY_ACCOUNT, BY_KIND)))
        .isCloseTo(2 * 200 * REPLICAS, withinPercentage(0.1));
  }

  @Test
  void should_write_only_its_own_rows_to_a_table_with_an_optional_key() {
    assertThat(replicaWrites(events(TWO_VOLUMES + "optional: [kind]", BY_ACCOUNT, BY_KIND)))
        .isCloseTo((200 + 10) * REPLICAS, withinPercentage(0.1));
  }

  @Test
  void should_compare_a_rate_with_a_count_over_the_retention() {
    Design design =
        events(
            """
            time: at
            retention: 10 days
            volume:
              - {per: [account_id], largest: 1M/day, peak: 2000/s}
              - {per: [account_id, kind], largest: 100k rows}
              - {per: [score], largest: 1k/day}
            """,
            BY_ACCOUNT,
            BY_ACCOUNT + " AND kind = ? AND score = ?");

    assertThat(table(design, "q1").remedies())
        .extracting(Remedy::gain)
        .contains("the largest key is 100 times smaller");
    assertThat(table(design, "q2").prediction().largest().rows())
        .isCloseTo(10_000, withinPercentage(0.1));
  }

  @Test
  void should_not_size_one_value_of_a_sequence_as_the_whole_stream() {
    Design design =
        events(
            "sequence: score\nvolume: [{per: [kind], largest: 100k/day}]",
            BY_KIND + " AND score = ?");

    assertThat(table(design, "q1").prediction().largest()).isNull();
    assertThat(Designs.rules(design)).containsExactly("unknown-volume");
  }

  private static double replicaWrites(Design design) {
    return ClusterForecast.of(design).rings().getFirst().writes().stream()
        .mapToDouble(Double::doubleValue)
        .sum();
  }
}
