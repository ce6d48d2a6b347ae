package dev.keywright.modeler.design;

import static dev.keywright.modeler.design.Designs.example;
import static dev.keywright.modeler.design.Designs.finding;
import static dev.keywright.modeler.design.Designs.key;
import static dev.keywright.modeler.design.Designs.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.keywright.modeler.layout.Origin;
import dev.keywright.modeler.plan.ChangePlan;
import dev.keywright.modeler.predict.History;
import dev.keywright.modeler.predict.NodeLoads;
import dev.keywright.modeler.predict.Prediction;
import dev.keywright.modeler.predict.ReadCost;
import dev.keywright.modeler.workload.Field;
import dev.keywright.modeler.workload.Workload;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each example gives what its first comment expects. */
class ExamplesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          chat | latest_messages | ((conversation_id, month), message_id DESC)
          chat | one_message | ((conversation_id, month), message_id DESC)
          likes | like_count | ((post_id, salt))
          likes | did_i_like | ((post_id, salt), user_id)
          sensors | sensors_in_network | ((network), label, sensor_id)
          sensors | sensor_history | ((sensor_id, week), taken_at DESC)
          sensors | recent_everywhere | ((bucket, salt), taken_at DESC, sensor_id)
          trace-index | recent_traces | ((service, hour, salt), started_at DESC, trace_id)
          hotel | hotels_by_poi | ((poi_name), hotel_id)
          hotel | hotels | ((hotel_id))
          hotel | pois_by_hotel | ((hotel_id), poi_name)
          hotel | available_rooms | ((hotel_id), date, room_number)
          hotel | amenities_by_room | ((hotel_id, room_number), amenity_name)
          hotel | reservations_by_confirmation | ((confirm_number))
          hotel | reservations_by_hotel_date | ((hotel_id, start_date), room_number)
          hotel | reservations_by_guest | ((guest_last_name), hotel_id, confirm_number)
          hotel | guests | ((guest_id))
          sensor-networks | networks | ((bucket), name)
          sensor-networks | temperatures_by_network | ((network, week), date_hour DESC, sensor)
          sensor-networks | sensors_by_network | ((network), sensor)
          sensor-networks | temperatures_by_sensor | ((sensor, day), timestamp DESC)
          messaging | folders_by_user | ((username), label)
          messaging | unread_email_stats | ((username, label, is_read))
          messaging | emails_by_user_folder | ((username, label), id DESC)
          messaging | emails | ((id))
          messaging | attachments | ((email_id, filename, chunk_number))
          discord | latest_messages | ((channel_id, bucket), message_id DESC)
          """)
  void should_design_the_expected_key(String example, String query, String key) {
    assertThat(key(example(example), query)).isEqualTo(key);
  }

  @Test
  void should_serve_chat_from_one_table_and_keep_the_rejected_widths() {
    Design design = example("chat");
    TableDesign table = design.tables().getFirst();

    assertThat(design.schema()).hasSize(1);
    assertThat(table.prediction().largest().rows()).isCloseTo(5000 * 31, within(0.01));
    assertThat(table.split().rejected())
        .extracting(rejected -> rejected.candidate().label())
        .containsExactly("no bucket", "year", "quarter", "week");
    assertThat(design.reads().get("one_message").route().walk()).isNull();
  }

  @Test
  void should_predict_only_the_history_that_was_loaded() {
    Workload chat = example("chat").workload();
    var history = new History(Instant.parse("2026-03-05T00:00:00Z"), Duration.ofDays(14));

    Prediction prediction = Designer.design(chat, history).tables().getFirst().prediction();

    assertThat(prediction.largest().rows()).isCloseTo(5000 * 10, within(0.01));
  }

  @Test
  void should_salt_only_the_celebrity_and_keep_her_point_reads_single() {
    Design design = example("likes");
    Origin.Salted rows = table(design, "did_i_like").layout().salt().orElseThrow();
    ReadCost count = design.cost(design.reads().get("like_count"), null);

    assertThat(rows.fields()).containsExactly(Field.own("user_id"));
    assertThat(table(design, "like_count").layout().salt().orElseThrow().random()).isTrue();
    assertThat(design.cost(design.reads().get("did_i_like"), null).busy().partitions())
        .isEqualTo(1);
    assertThat(count.busy().partitions()).isEqualTo(10);
    assertThat(count.quiet().partitions()).isEqualTo(1);
    assertThat(table(design, "like_count").remedies())
        .extracting(Remedy::name)
        .contains("Buffer and combine", "Cache briefly", "Copy under 7 keys", "Serve from a CDN");
  }

  @Test
  void should_leave_the_hotel_rooms_unbucketed_at_the_published_count() {
    Prediction.Size rooms = table(example("hotel"), "available_rooms").prediction().largest();

    assertThat(rooms.rows()).isEqualTo(73_000);
    assertThat(rooms.cells()).isEqualTo(73_000);
  }

  @Test
  void should_price_the_quiet_discord_channel_at_two_or_three_reads() {
    Design design = example("discord");

    assertThat(design.cost(design.reads().get("latest_messages"), null).quiet().partitions())
        .isBetween(2.0, 3.0);
    assertThat(design.changes().get("delete_message")).isInstanceOf(ChangePlan.Blind.class);
  }

  @Test
  void should_erase_a_huge_tenant_by_partition_deletes_and_offer_the_alternatives() {
    Design design = example("tenants");
    ChangePlan.Sweep erase =
        ((ChangePlan.Blind) design.changes().get("erase_tenant")).sweeps().getFirst();

    assertThat(erase.statement().cql()).endsWith("WHERE tenant_id = ? AND salt = ?");
    assertThat(erase.route().everySalt()).isTrue();
    assertThat(design.cost(design.reads().get("list_contacts"), null).quiet().partitions())
        .isEqualTo(1);
    assertThat(design.tables().getFirst().remedies())
        .extracting(Remedy::name)
        .containsExactly(
            "Salt every key",
            "Salt only the hot keys (applied)",
            "Split by team",
            "Isolate the largest key");
  }

  @Test
  void should_find_the_faults_of_a_queue_a_feed_and_a_copied_label() {
    assertThat(finding(example("queue"), "queue-pattern").message()).contains("2.78 hours");
    assertThat(finding(example("feed"), "write-fan-out").message()).contains("5,000,000 writes");
    assertThat(finding(example("feed"), "key-column-update").message())
        .contains("43,200,000 a day");
    assertThat(finding(example("sensors"), "copied-column-update").message())
        .contains("7,776,000 rows");
  }

  @Test
  void should_give_time_windows_only_to_rows_that_are_never_rewritten() {
    Design design = example("sensors");

    assertThat(table(design, "sensor_history").table().options().get("compaction"))
        .contains("'DAYS', 'compaction_window_size': 3");
    assertThat(table(design, "recent_everywhere").table().options())
        .containsOnlyKeys("default_time_to_live");
  }

  @Test
  void should_pile_the_newest_readings_on_one_replica_set_of_an_ordered_ring() {
    List<NodeLoads> rings = ClusterForecast.of(example("sensors")).rings();

    for (NodeLoads ring : rings) {
      double replicaWrites = ring.writes().stream().mapToDouble(Double::doubleValue).sum();
      assertThat(replicaWrites).isCloseTo((5000 + 6000) * 3, withinPercentage(0.1));
    }
    assertThat(rings.get(2).writes().getFirst()).isCloseTo(6000 + 5000 * 3 / 12.0, within(5.0));
    assertThat(rings.get(3).writes().getFirst()).isCloseTo(6000 + 5000 * 3 / 24.0, within(5.0));
    assertThat(rings.get(0).writes().getFirst()).isLessThan(5000);
  }
}
