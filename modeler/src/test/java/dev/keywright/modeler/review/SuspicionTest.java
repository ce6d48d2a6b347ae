package dev.keywright.modeler.review;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.keywright.core.finding.Finding;
import dev.keywright.core.finding.Severity;
import dev.keywright.core.parser.CqlParser;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SuspicionTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          events (day date, id timeuuid, PRIMARY KEY (day, id))                      | time-only-key
          hits (year int, month int, n counter, PRIMARY KEY ((year, month)))         | time-only-key
          posts (yyyymmdd text, id timeuuid, PRIMARY KEY (yyyymmdd, id))             | time-only-key
          orders (status text, order_id uuid, PRIMARY KEY (status, order_id))        | low-cardinality-key
          users ("countryCode" text, id uuid, PRIMARY KEY ("countryCode", id))       | low-cardinality-key
          jobs (done boolean, day date, id uuid, PRIMARY KEY ((done, day), id))      | low-cardinality-key
          data (sensor_id uuid, ts timestamp, v float, PRIMARY KEY (sensor_id, ts))  | unbounded-partition
          messages (room uuid, id timeuuid, body text, PRIMARY KEY (room, id))       | unbounded-partition
          data (sensor uuid, at timestamp, v float, PRIMARY KEY ((sensor, at)))      | over-split
          events (u uuid, day date, at timestamp, v text, PRIMARY KEY ((u, day), at))| key-not-unique
          orders_by_user (user_id uuid PRIMARY KEY, order_id uuid)                   | key-not-unique
          users_by_name (last_name text PRIMARY KEY, email text)                     | key-not-unique
          inbox (u uuid, updated_at timestamp, c uuid, PRIMARY KEY (u, updated_at, c)) | changing-key
          users (id uuid PRIMARY KEY, follower_ids set<uuid>)                        | unbounded-collection
          """)
  void should_warn_of_one_fault(String table, String rule) {
    assertThat(findings(table))
        .filteredOn(finding -> finding.severity() != Severity.INFO)
        .extracting(Finding::rule, Finding::severity)
        .containsExactly(tuple(rule, Severity.WARNING));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          users (id uuid PRIMARY KEY, status text, emails set<text>)
          videos (id timeuuid PRIMARY KEY, added timestamp)
          users_by_email (email text PRIMARY KEY, user_id uuid)
          users_by_external_id (external_id text PRIMARY KEY, user_id uuid)
          countries (country text PRIMARY KEY, name text)
          regions (country text, region text, PRIMARY KEY (country, region))
          rates (day date PRIMARY KEY, rate decimal)
          people (birth_date date, id uuid, PRIMARY KEY (birth_date, id))
          rooms (hotel_id text, date date, room smallint, PRIMARY KEY (hotel_id, date, room))
          data (sensor_id uuid, day date, ts timestamp, v float, PRIMARY KEY ((sensor_id, day), ts))
          events (day date, shard int, id timeuuid, PRIMARY KEY ((day, shard), id))
          messages (channel bigint, bucket int, id bigint, PRIMARY KEY ((channel, bucket), id))
          notes (user_id uuid, id timeuuid, PRIMARY KEY (user_id, id))
          spans (trace_id uuid, id timeuuid, PRIMARY KEY (trace_id, id))
          likes_by_post (post_id uuid, user_id uuid, author_id uuid, PRIMARY KEY (post_id, user_id))
          system_auth.roles (status text, id uuid, PRIMARY KEY (status, id))
          """)
  void should_say_nothing_of_a_sound_table(String table) {
    assertThat(findings(table)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          notes (book_id uuid, id timeuuid, PRIMARY KEY (book_id, id))        | unbounded-partition
          outbox (shard int, id timeuuid, PRIMARY KEY (shard, id))            | queue-pattern
          t (id uuid PRIMARY KEY, email text); CREATE INDEX ON t (email)      | scatter-gather
          t (id uuid PRIMARY KEY, name string)                                | undefined-type
          t (id uuid PRIMARY KEY); ALTER TABLE other ADD v int                | skipped-statement
          """)
  void should_only_note_what_is_often_fine(String table, String rule) {
    assertThat(findings(table))
        .extracting(Finding::rule, Finding::severity)
        .containsExactly(tuple(rule, Severity.INFO));
  }

  @Test
  void should_give_the_rate_at_which_a_ttl_stops_bounding_a_partition() {
    String table = "logs (host text, id timeuuid, PRIMARY KEY (host, id))";

    assertThat(findings(table + " WITH default_time_to_live = 86400"))
        .singleElement()
        .satisfies(finding -> {
          assertThat(finding.severity()).isEqualTo(Severity.INFO);
          assertThat(finding.message()).containsPattern("\\d/s over its TTL of 1 day");
        });
  }

  @Test
  void should_judge_the_key_of_a_view() {
    assertThat(
            findings(
                """
                users (id uuid PRIMARY KEY, status text);
                CREATE MATERIALIZED VIEW by_status AS SELECT * FROM users
                  WHERE status IS NOT NULL AND id IS NOT NULL PRIMARY KEY (status, id)
                """))
        .extracting(Finding::rule)
        .containsExactly("low-cardinality-key", "materialized-view");
  }

  private static List<Finding> findings(String table) {
    return Review.of(CqlParser.schema("t.cql", "CREATE TABLE " + table)).findings();
  }
}
