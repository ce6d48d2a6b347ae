package dev.keywright.modeler.design;

import static dev.keywright.modeler.design.Designs.events;
import static dev.keywright.modeler.design.Designs.finding;
import static dev.keywright.modeler.design.Designs.key;
import static dev.keywright.modeler.design.Designs.rules;
import static dev.keywright.modeler.design.Designs.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.keywright.core.finding.Finding;
import dev.keywright.core.schema.Column;
import dev.keywright.modeler.plan.ChangePlan;
import dev.keywright.modeler.plan.Mutation;
import dev.keywright.modeler.plan.ReadPlan;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KeysTest {
  private static final String SMALL =
      "volume: [{per: [account_id], keys: 1M, typical: 5 rows, largest: 900 rows}]";
  private static final String BUSY =
      "time: at\nvolume: [{per: [account_id], keys: 1M, typical: 9k/day, largest: 20k/day}]";
  private static final String BY_ACCOUNT = "SELECT * FROM event WHERE account_id = ?";

  @Test
  void should_share_a_table_between_an_order_and_its_reverse() {
    Design design =
        events(
            SMALL,
            BY_ACCOUNT + " ORDER BY at DESC, score",
            BY_ACCOUNT + " ORDER BY at, score DESC",
            BY_ACCOUNT);

    assertThat(table(design, "q1").queries()).containsExactly("q1", "q2", "q3");
    assertThat(key(design, "q1")).isEqualTo("((account_id), at DESC, score, event_id)");
    assertThat(design.reads().get("q2").first().cql()).endsWith("ORDER BY at ASC");
  }

  @Test
  void should_not_share_a_table_with_a_half_reversed_order() {
    Design design =
        events(SMALL, BY_ACCOUNT + " ORDER BY at DESC, score", BY_ACCOUNT + " ORDER BY at, score");

    assertThat(table(design, "q1")).isNotEqualTo(table(design, "q2"));
  }

  @Test
  void should_serve_a_further_equality_from_a_small_partition_but_not_from_a_split_one() {
    String narrow = BY_ACCOUNT + " AND kind = ? ORDER BY at";

    assertThat(key(events(SMALL, BY_ACCOUNT, narrow), "q2"))
        .isEqualTo("((account_id), kind, at, event_id)");
    assertThat(key(events(BUSY, BY_ACCOUNT, narrow), "q2")).startsWith("((account_id, kind, ");
  }

  @Test
  void should_give_an_optional_filter_its_own_table_so_that_no_row_is_left_out() {
    Design design = events(SMALL + "\noptional: [kind]", BY_ACCOUNT, BY_ACCOUNT + " AND kind = ?");

    assertThat(key(design, "q1")).isEqualTo("((account_id), event_id)");
    assertThat(key(design, "q2")).isEqualTo("((account_id, kind), event_id)");
  }

  @Test
  void should_add_nothing_to_a_key_that_identifies_the_row() {
    assertThat(key(events(SMALL, BY_ACCOUNT + " ORDER BY event_id, score"), "q1"))
        .isEqualTo("((account_id), event_id)");
  }

  @Test
  void should_store_a_column_that_no_query_reads() {
    Design design = events(SMALL, "SELECT score FROM event WHERE account_id = ?");

    assertThat(Column.names(table(design, "q1").table().regulars()))
        .containsExactly("at", "kind", "score", "price");
  }

  @Test
  void should_make_a_join_on_the_partition_key_static_until_the_table_is_split() {
    String joined =
        "SELECT name, score FROM event e JOIN account a ON e.account_id = a.account_id WHERE e.account_id = ?";
    Design design = events(SMALL, joined, "UPDATE account SET name = ? WHERE account_id = ?");
    ChangePlan.Cascade cascade =
        ((ChangePlan.ReadFirst) design.changes().get("q2")).cascades().getFirst();

    assertThat(Column.names(table(design, "q1").table().statics())).containsExactly("account_name");
    assertThat(cascade.find().limit()).isEqualTo(1);
    assertThat(cascade.mutations().getFirst().statement().cql())
        .endsWith("SET account_name = ? WHERE account_id = ?");
    assertThat(table(events(BUSY, joined), "q1").table().statics()).isEmpty();
  }

  @Test
  void should_resume_from_the_whole_clustering_tuple() {
    Design design = events(SMALL, BY_ACCOUNT + " AND at >= ? AND at < ? ORDER BY at DESC LIMIT 5");

    assertThat(design.reads().get("q1").resume())
        .extracting(statement -> statement.cql().replaceFirst(".* WHERE account_id = \\? AND ", ""))
        .containsExactly("at = ? AND event_id > ? LIMIT ?", "at < ? AND at >= ? LIMIT ?");
  }

  @Test
  void should_walk_buckets_in_order_only_when_the_order_is_by_time() {
    Design design =
        events(BUSY, BY_ACCOUNT + " ORDER BY at LIMIT 5", BY_ACCOUNT + " ORDER BY score LIMIT 5");

    assertThat(design.reads().get("q1").merge()).isEqualTo(ReadPlan.Merge.BUCKET_BY_BUCKET);
    assertThat(design.reads().get("q2").merge()).isEqualTo(ReadPlan.Merge.ALL_AT_ONCE);
    assertThat(finding(design, "scatter-gather").message()).startsWith("`q2` reads about");
  }

  @Test
  void should_count_each_combination_of_in_as_a_partition() {
    Design design =
        events(SMALL, "SELECT * FROM event WHERE account_id IN (?, ?, ?) AND kind IN (1, 2)");

    assertThat(design.reads().get("q1").first().cql()).doesNotContain(" IN ");
    assertThat(design.cost(design.reads().get("q1"), null).busy().partitions()).isEqualTo(6);
  }

  @Test
  void should_filter_a_second_range_and_offer_an_index() {
    Finding filter =
        finding(events(SMALL, BY_ACCOUNT + " AND score > ? AND price < ?"), "client-filter");

    assertThat(filter.message()).contains("tests price", "900 rows");
    assertThat(filter.fix()).contains("CREATE INDEX ON ks.event_by_account (price) USING 'sai'");
  }

  @Test
  void should_sort_in_the_client_when_the_range_and_the_order_differ() {
    Design design = events(SMALL, BY_ACCOUNT + " AND price > ? ORDER BY score");

    assertThat(design.reads().get("q1").merge()).isEqualTo(ReadPlan.Merge.SORT_IN_CLIENT);
    assertThat(rules(design)).contains("client-sort");
  }

  @Test
  void should_use_counters_only_where_they_stay_true() {
    String count = "SELECT count(*), sum(score) FROM event WHERE account_id = ?";

    assertThat(table(events(SMALL, count), "q1").table().hasCounters()).isTrue();
    assertThat(finding(events(SMALL + "\nretention: 9 days", count), "row-aggregate").message())
        .contains("expire");
    assertThat(finding(events(SMALL, count + " AND at > ?"), "row-aggregate").message())
        .contains("range");
    assertThat(finding(events(SMALL, count.replace("score", "price")), "row-aggregate").message())
        .contains("whole number");
  }

  @Test
  void should_bucket_by_sequence_where_there_is_no_time() {
    Design design =
        events(
            "sequence: score\nvolume: [{per: [account_id], largest: 50M rows}]",
            BY_ACCOUNT + " AND score >= ? ORDER BY score LIMIT 9");

    assertThat(table(design, "q1").layout().bucket().orElseThrow().bucket().label())
        .isEqualTo("500000 values");
    assertThat(table(design, "q1").prediction().largest().rows()).isEqualTo(500_000);
  }

  @Test
  void should_never_delete_and_insert_the_same_place() {
    Design design =
        events(
            SMALL,
            BY_ACCOUNT + " ORDER BY score",
            "UPDATE event SET score = ?, kind = ? WHERE event_id = ?");

    assertThat(((ChangePlan.ReadFirst) design.changes().get("q2")).mutations())
        .filteredOn(mutation -> mutation.table().equals("event_by_account"))
        .extracting(mutation -> mutation.statement().cql().substring(0, 6), Mutation::when)
        .containsExactly(
            tuple("DELETE", Mutation.When.MOVED),
            tuple("INSERT", Mutation.When.MOVED),
            tuple("UPDATE", Mutation.When.STAYED));
  }

  @Test
  void should_name_the_missing_volume_and_give_no_size() {
    Design design = events("time: at", BY_ACCOUNT);

    assertThat(finding(design, "unknown-volume").message())
        .contains("`largest`", "per [account_id]");
    assertThat(table(design, "q1").prediction().largest()).isNull();
  }

  @Test
  void should_keep_naive_pins_and_report_what_they_break() {
    Design design =
        events(
            BUSY.replace("}]", ", peak: 5000/s}]"),
            BY_ACCOUNT + " ORDER BY at DESC\nbucket: none\nsalt: 1");

    assertThat(key(design, "q1")).isEqualTo("((account_id), at DESC, event_id)");
    assertThat(rules(design))
        .contains("oversized-partition", "hot-partition", "unbounded-partition");
  }

  @Test
  void should_not_cluster_by_a_time_that_is_in_the_partition_key() {
    assertThat(key(events("time: at", "SELECT * FROM event WHERE at = ?\nbucket: day"), "q1"))
        .isEqualTo("((at, day), event_id)");
  }

  @Test
  void should_see_a_queue_whose_rows_leave_by_a_change_of_status() {
    String oldest = BY_ACCOUNT + " AND kind = 0 ORDER BY at LIMIT 5";
    Design moved = events(BUSY, oldest, "UPDATE event SET kind = ? WHERE event_id = ?");
    Design kept = events(BUSY, oldest, "UPDATE event SET score = ? WHERE event_id = ?");

    assertThat(finding(moved, "queue-pattern").message())
        .contains("`q2` moves them", "every emptied bucket");
    assertThat(rules(kept)).doesNotContain("queue-pattern");
  }

  @Test
  void should_pin_a_salt_for_hot_keys_alone() {
    assertThat(events(SMALL, BY_ACCOUNT + "\nsalt: 8 for hot keys").directories()).hasSize(1);
    assertThat(events(SMALL, BY_ACCOUNT + "\nsalt: 8").directories()).isEmpty();
  }

  @Test
  void should_warn_of_a_bucket_that_is_far_too_fine() {
    assertThat(rules(events(BUSY, BY_ACCOUNT + " ORDER BY at DESC LIMIT 5\nbucket: minute")))
        .contains("over-split");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          optional: [score] | SELECT * FROM event WHERE kind = ? ORDER BY score | optional
          time: at | UPDATE event SET event_id = ? WHERE kind = ? | part of the id
          retention: 1 day | UPDATE event SET score = ? WHERE event_id = ? | have no `time`
          """)
  void should_refuse_a_query_that_no_plan_serves_correctly(String lines, String sql, String cause) {
    Design design = events(lines, sql);

    assertThat(finding(design, "unservable-query").message())
        .startsWith("`q1` (line ")
        .contains(cause);
    assertThat(design.reads()).isEmpty();
    assertThat(design.changes()).isEmpty();
  }

  @Test
  void should_refuse_the_second_of_two_keys_pinned_to_one_name() {
    Design design =
        events(SMALL, BY_ACCOUNT + "\ntable: t", "SELECT * FROM event WHERE kind = ?\ntable: t");

    assertThat(design.reads()).containsOnlyKeys("q1");
    assertThat(finding(design, "unservable-query").message()).contains("q2", "pinned to `t`");
  }

  @Test
  void should_work_out_what_a_millisecond_id_loses_and_honour_an_accepted_finding() {
    Design design =
        Designs.of(
            """
            keyspace: ks
            entities:
              tick:
                id: [symbol, at]
                columns: {symbol: text, at: timestamp, tags: set<int>}
                time: {column: at, lateness: 5 minutes}
                volume: [{per: [symbol], largest: 100/s}]
            queries:
              follow: SELECT * FROM tick WHERE symbol = ? AND at > ? ORDER BY at LIMIT 10
            accept:
              large-collection: at most three tags
            """);

    assertThat(finding(design, "time-as-identity").message()).contains("4.84%");
    assertThat(finding(design, "late-writes").fix()).contains("5 minutes");
    assertThat(finding(design, "large-collection").accepted()).isEqualTo("at most three tags");
  }

  @Test
  void should_warn_of_long_keys_long_ttls_and_a_time_first_key_on_an_ordered_ring() {
    Design design =
        Designs.of(
            """
            keyspace: ks
            cluster: {nodes: 9, replication: 3, partitioner: ordered}
            entities:
              page: {id: url, columns: {url: text, at: timestamp}, sizes: {url: 70 kB}, time: at, retention: 15 years}
            queries:
              newest: SELECT * FROM page ORDER BY at DESC LIMIT 5
            """);

    assertThat(rules(design)).contains("oversized-key", "ttl-overflow", "hot-range");
  }

  @Test
  void should_hash_a_key_with_no_time_but_refuse_to_chase_endless_growth_with_salt() {
    Design slow = events("volume: [{per: [account_id], largest: 1k/day}]", BY_ACCOUNT);
    Design fast = events("volume: [{per: [account_id], largest: 200/s}]", BY_ACCOUNT);

    assertThat(key(slow, "q1")).isEqualTo("((account_id, salt), event_id)");
    assertThat(rules(slow)).containsExactly("unbounded-partition");
    assertThat(key(fast, "q1")).isEqualTo("((account_id), event_id)");
    assertThat(finding(fast, "oversized-partition").fix()).contains("`time` or `sequence`");
  }
}
