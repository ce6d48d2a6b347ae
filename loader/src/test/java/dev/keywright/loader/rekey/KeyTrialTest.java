package dev.keywright.loader.rekey;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.keywright.core.failure.InputException;
import dev.keywright.core.finding.Finding;
import dev.keywright.core.finding.Severity;
import dev.keywright.modeler.design.Designer;
import dev.keywright.modeler.design.TableDesign;
import dev.keywright.modeler.reader.WorkloadReader;
import dev.keywright.modeler.rekey.Advice;
import dev.keywright.modeler.rekey.Heat;
import dev.keywright.modeler.rekey.Outcome;
import dev.keywright.modeler.rekey.Proposal;
import dev.keywright.modeler.size.MeanSize;
import dev.keywright.modeler.workload.Workload;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KeyTrialTest {
  private static final long KIB = 1024;
  private static final String CHAT =
      "chat (room int, at timestamp, body text, PRIMARY KEY (room, at))";
  private static final String BODY = "x".repeat(80);

  @Property(tries = 3, seed = "7")
  void should_count_each_candidate_as_grouping_all_rows_by_its_key_does(@ForAll long seed)
      throws InterruptedException {
    var random = new Random(seed);
    var rows =
        new Rows(
            "t (k int, bucket int, kind int, at timestamp, tag int, PRIMARY KEY ((k, bucket), kind, at))");
    for (int partition = 0; partition < 8; partition++) {
      for (int kind = 0; kind < 3; kind++) {
        Instant at = Rows.NOW.minus(Duration.ofDays(400));
        for (int n = random.nextInt(partition == 0 ? 3000 : 100); n > 0; n--) {
          at = at.plusSeconds(1 + random.nextInt(20_000));
          rows.add(partition / 3, partition % 3, kind, at, n % 50 == 0 ? null : random.nextInt(9));
        }
      }
    }

    Advice advice =
        rows.advise(
            20 * KIB,
            new Proposal(null, List.of("tag"), "week", 3),
            null,
            new Heat(2000, 0, false));

    assertThat(advice.candidates()).hasSizeGreaterThan(30);
    for (Advice.Assessed candidate : advice.candidates()) {
      Map<Optional<List<ByteBuffer>>, Long> groups =
          rows.all.stream()
              .collect(Collectors.groupingBy(candidate.key().placement(), Collectors.counting()));
      long unplaced = Objects.requireNonNullElse(groups.remove(Optional.empty()), 0L);
      assertThat(candidate.outcome())
          .as(candidate.key().label())
          .extracting(Outcome::partitions, Outcome::largestRows, Outcome::unplacedRows)
          .containsExactly((long) groups.size(), Collections.max(groups.values()), unplaced);
    }
  }

  @Test
  void should_sum_more_partitions_than_it_can_hold() {
    Map<Long, Long> rows = new HashMap<>();
    try (var spill = new Spill(10)) {
      for (long part = 0; part < 3000; part++) {
        var piece = new Piece((part % 1000) * 0x9E37_79B9_7F4A_7C15L, 0, 5);
        piece.add(2, 10);
        spill.add(piece);
      }
      spill.drain(whole -> assertThat(rows.put(whole.id, whole.rows + whole.bytes())).isNull());
    }

    assertThat(rows).hasSize(1000).allSatisfy((_, sum) -> assertThat(sum).isEqualTo(6 + 35));
  }

  @Test
  void should_take_the_coarsest_bucket_within_half_the_limit() throws InterruptedException {
    Rows rows = hourly(365 * 24, Rows.NOW);

    Advice advice = rows.advise(200 * KIB);

    assertThat(advice.recommended().key().label()).isEqualTo("room, month of at");
    assertThat(advice.recommended().outcome().largestRows()).isEqualTo(31 * 24);
    assertThat(advice.findings()).isEmpty();
    assertThat(rows.passes).isOne();
  }

  @Test
  void should_size_the_bucket_for_rows_that_are_yet_to_come() throws InterruptedException {
    Advice advice = hourly(20 * 24, Rows.NOW).advise(200 * KIB);

    assertThat(advice.current().outcome().largestBytes()).isLessThan(100 * KIB);
    assertThat(advice.recommended().key().label()).isEqualTo("room, month of at");
  }

  @Test
  void should_leave_a_key_whose_large_partitions_have_stopped_growing()
      throws InterruptedException {
    Rows rows = hourly(20 * 24, Rows.NOW.minus(Duration.ofDays(100))).add(2, Rows.NOW, BODY);

    Advice advice = rows.advise(200 * KIB);

    assertThat(advice.recommended()).isEqualTo(advice.current());
    assertThat(advice.migration()).isNull();
    assertThat(advice.findings()).isEmpty();
  }

  @Test
  void should_not_migrate_on_a_short_history_but_say_where_it_leads() throws InterruptedException {
    Advice advice = hourly(24, Rows.NOW).advise(200 * KIB);

    assertThat(advice.migration()).isNull();
    assertThat(advice.findings())
        .extracting(Finding::rule, Finding::severity)
        .containsExactly(tuple("unbounded-partition", Severity.INFO));
  }

  @Test
  void should_salt_a_hot_key_in_the_same_pass() throws InterruptedException {
    Rows rows = hourly(365 * 24, Rows.NOW);

    Advice advice = rows.advise(200 * KIB, Proposal.NONE, null, new Heat(4000, 0, false));

    assertThat(advice.recommended().key().label()).isEqualTo("room, quarter of at, 5 salts");
    assertThat(rows.passes).isOne();
  }

  @Test
  void should_read_again_for_a_salt_that_the_span_of_reads_demands() throws InterruptedException {
    Rows rows = hourly(365 * 24, Rows.NOW);

    Advice advice = rows.advise(30 * KIB, Proposal.NONE, Duration.ofDays(60), null);

    assertThat(advice.recommended().key().label()).isEqualTo("room, week of at, 2 salts");
    assertThat(rows.passes).isEqualTo(2);
  }

  @Test
  void should_salt_a_large_partition_that_has_no_time() throws InterruptedException {
    var rows = new Rows("likes (post int, who bigint, PRIMARY KEY (post, who))");
    LongStream.range(0, 6000).forEach(who -> rows.add(1, who));

    Advice advice = rows.advise(30 * KIB);

    assertThat(advice.recommended().key().label()).isEqualTo("post, 8 salts");
    assertThat(advice.recommended().outcome().largestBytes()).isLessThan(15 * KIB);
  }

  @Test
  void should_promote_a_column_where_salt_would_fan_out() throws InterruptedException {
    var rows = new Rows("t (tenant int, site int, item int, PRIMARY KEY (tenant, site, item))");
    IntStream.range(0, 10_000).forEach(item -> rows.add(1, item / 50, item));

    assertThat(rows.advise(4 * KIB).recommended().key().label()).isEqualTo("tenant, site");
  }

  @Test
  void should_widen_the_bucket_of_an_over_split_table() throws InterruptedException {
    var rows =
        new Rows("t (host int, minute timestamp, at timestamp, PRIMARY KEY ((host, minute), at))");
    for (int minutes = 3 * 1440; minutes > 0; minutes--) {
      Instant minute = Rows.NOW.minus(Duration.ofMinutes(minutes));
      rows.add(1, minute, minute.plusSeconds(1));
    }

    Advice advice = rows.advise(100 * KIB);

    assertThat(advice.migration().table().keyNotation()).isEqualTo("((host, day), at, minute)");
    assertThat(advice.recommended().outcome().largestRows()).isEqualTo(1440);
  }

  @Test
  void should_not_merge_a_salt_that_is_named_bucket() throws InterruptedException {
    var rows = new Rows("t (k int, bucket int, at timestamp, PRIMARY KEY ((k, bucket), at))");
    for (int partition = 0; partition < 1000; partition++) {
      rows.add(partition / 10, partition % 10, Rows.NOW.minusSeconds(3600));
      rows.add(partition / 10, partition % 10, Rows.NOW);
    }

    assertThat(rows.advise(100 * KIB * KIB).migration()).isNull();
  }

  @Test
  void should_bucket_by_a_snowflake_id_when_told_its_epoch() throws InterruptedException {
    var rows = new Rows("m (room int, id bigint, PRIMARY KEY (room, id))");
    LongStream.range(0, 30 * 24).forEach(hour -> rows.add(1, (hour * 3_600_000) << 22));
    var proposal = new Proposal("id:snowflake=2024-12-01", List.of(), "day", null);

    Advice advice = rows.advise(100 * KIB, proposal, null, null);

    assertThat(advice.candidate(advice.migration().key()).outcome().largestRows()).isEqualTo(24);
    assertThat(advice.migration().steps().get(2))
        .contains("--time id:snowflake=2024-12-01T00:00:00Z --bucket day --copy-to twin");
  }

  @Test
  void should_say_what_the_new_key_breaks() throws InterruptedException {
    var rows =
        new Rows(
            "t (k int, id int, owner text STATIC, created timestamp, PRIMARY KEY (k, id));"
                + " CREATE INDEX by_created ON ks.t (created)");
    rows.add(1, 1, "me", Rows.NOW).add(1, 2, "me", null);

    Advice advice = rows.advise(KIB, new Proposal(null, List.of(), "day", null), null, null);

    assertThat(String.join("\n", advice.migration().breaks()))
        .contains("`created` is not in the old primary key", "Static `owner`")
        .contains("lightweight transaction", "index `by_created`");
    assertThat(advice.findings()).extracting(Finding::rule).containsExactly("unplaced-rows");
  }

  @Test
  void should_write_a_workload_from_which_design_gives_the_same_table()
      throws InterruptedException {
    Advice advice = hourly(365 * 24, Rows.NOW).advise(200 * KIB);

    TableDesign design =
        Designer.design(WorkloadReader.read("starter.yaml", advice.workload())).tables().getFirst();

    assertThat(design.table().keyNotation()).isEqualTo(advice.migration().table().keyNotation());
    assertThat(design.prediction().largest().bytes())
        .isCloseTo(advice.recommended().outcome().largestBytes(), withinPercentage(5));
  }

  @Test
  void should_write_a_workload_that_reads_back_whatever_the_names_and_types()
      throws InterruptedException {
    var rows =
        new Rows(
            """
            "Join" ("a: b" text, "from" int, "as" varint, tags frozen<map<text, int>>, "it's" list<text>,
                    home frozen<"Place">, n 'PointType', PRIMARY KEY ("a: b", "from", "as"))
              WITH CLUSTERING ORDER BY ("from" DESC) AND default_time_to_live = 100000;
            CREATE TYPE ks."Place" (street text, "no" int)
            """);
    rows.add("k", 1_700_000_000, 1, Map.of("abcd", 1), List.of("abc", "defgh"), null, null);

    Advice advice =
        rows.advise(
            KIB, new Proposal("from:seconds", List.of(), "day", 2), Duration.ofHours(1), null);
    Workload workload = WorkloadReader.read("starter.yaml", advice.workload());

    assertThat(workload.entity("Join").size("it's")).isEqualTo(new MeanSize(4.0, 2.0));
    assertThat(Designer.design(workload).reads()).containsOnlyKeys("read");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
               | romo | none    | Did you mean 'room'?
          body | room | day     | is of type text
          room | room | day     | room:seconds
               | room | monthly! | --bucket:
          """)
  void should_refuse_a_bad_proposal_before_reading(
      String time, String key, String bucket, String cause) {
    var rows = new Rows(CHAT);

    assertThatThrownBy(
            () -> rows.advise(KIB, new Proposal(time, List.of(key), bucket, null), null, null))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(cause);
    assertThat(rows.passes).isZero();
  }

  /** One room with a row of about 100 bytes each hour. */
  private static Rows hourly(int hours, Instant until) {
    var rows = new Rows(CHAT);
    for (int hour = hours; hour > 0; hour--) {
      rows.add(1, until.minus(Duration.ofHours(hour)), BODY);
    }
    return rows;
  }
}
