package dev.keywright.reports.saved;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keywright.core.failure.InputException;
import dev.keywright.core.measurement.Bounds;
import dev.keywright.core.measurement.Measurement;
import dev.keywright.core.measurement.Sizes;
import dev.keywright.core.measurement.TableMeasurement;
import dev.keywright.core.measurement.Traffic;
import dev.keywright.core.ring.Token;
import dev.keywright.reports.finding.Thresholds;
import dev.keywright.reports.json.JsonWriter;
import dev.keywright.reports.measurement.MeasurementReport;
import dev.keywright.reports.measurement.RandomMeasurements;
import dev.keywright.reports.measurement.Samples;
import dev.keywright.reports.output.Format;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;

class SavedMeasurementTest {
  private static final List<String> JUNK =
      List.of(
          "null",
          "-1",
          "0",
          "1e999999999",
          "1e-999999999",
          "9223372036854775807",
          "99999999999999999999",
          "0.5",
          "\"\"",
          "\"x\"",
          "[]",
          "{}",
          "[null]",
          "true",
          ",",
          "");

  @Property(tries = 200, seed = "1")
  void should_read_back_exactly_what_it_wrote(@ForAll long seed) throws IOException {
    Measurement measurement = new RandomMeasurements(seed).next();
    var json = new StringWriter();
    JsonWriter.write(SavedMeasurement.json(measurement), json);

    assertThat(read(json.toString())).isEqualTo(measurement);
  }

  /** The fixture is never regenerated: files like it are on users' disks. */
  @Test
  void should_keep_opening_format_version_1() throws IOException {
    Measurement measurement = read(version1());

    TableMeasurement table = measurement.tables().getFirst();
    assertThat(measurement.cluster().ring().orElseThrow().ranges()).hasSize(2);
    assertThat(measurement.notes()).containsExactly("One file was skipped.");
    assertThat(table.schema().keyNotation()).isEqualTo("((room, day), at DESC)");
    assertThat(table.replication().factor()).isEqualTo(1);
    assertThat(table.sizes().largestPartition()).isEqualTo(Bounds.exactly(209_715_200));
    assertThat(table.sizes().largest().getFirst().key().literals())
        .containsExactly("'it''s'", "'2026-03-01'");
    assertThat(table.sizes().largest().getFirst().token())
        .isEqualTo(new Token.Murmur3(9_007_199_254_740_993L));
    assertThat(table.sizes().ranges())
        .extracting(Sizes.OfRange::bytes)
        .containsExactly(1000L, 209_715_200L);
    assertThat(table.traffic().ranges())
        .extracting(Traffic.OfRange::writes)
        .containsExactly(60_000L);
    assertThat(table.traffic().hottest().getFirst().latency().mean())
        .isEqualTo(Duration.ofNanos(1_500_000));
    assertThat(table.traffic().heatmap().frames().getFirst().writes()).containsExactly(60_000L);
    assertThat(table.tombstones().mostPerRead()).isEqualTo(1200);
    assertThat(table.percentiles().getFirst().readMicros()).isEqualTo(454.83);
    assertThat(table.partial()).isTrue();
  }

  /** What the demo saved from three real nodes; never regenerated either. */
  @Test
  void should_keep_every_value_of_a_real_version_1_file() throws IOException {
    String saved = fixture("version-1-demo.json");
    var again = new StringWriter();
    JsonWriter.write(SavedMeasurement.json(read(saved)), again);

    JsonNode before = new ObjectMapper().readTree(saved);
    JsonNode after = new ObjectMapper().readTree(again.toString());
    assertThat(before.get("tables")).hasSize(4);
    for (String field : List.of("takenAt", "cluster", "tables", "notes")) {
      assertKept("/" + field, before, after);
    }
  }

  /** A later release may add fields, and may lose or change none. */
  private static void assertKept(String path, JsonNode before, JsonNode after) {
    JsonNode value = before.at(path);
    if (value.isObject()) {
      value.propertyNames().forEach(name -> assertKept(path + "/" + name, before, after));
    } else if (value.isArray()) {
      assertThat(after.at(path).size()).as(path).isEqualTo(value.size());
      for (int i = 0; i < value.size(); i++) {
        assertKept(path + "/" + i, before, after);
      }
    } else {
      assertThat(after.at(path).toString()).as(path).isEqualTo(value.toString());
    }
  }

  @Test
  void should_use_the_documented_names_and_keep_unknowns_as_null() throws IOException {
    Samples samples = Samples.small();
    var report =
        samples.report(
            samples.table("orders", 400 * Samples.MIB, 10),
            samples.summary("carts", new Bounds(5, 9L)));

    JsonNode json = new ObjectMapper().readTree(Samples.written(report, Format.JSON));

    assertThat(json.get("formatVersion").asInt()).isEqualTo(1);
    JsonNode table = json.at("/tables/0");
    assertThat(table.propertyNames()).contains("keyspace", "name", "partitions", "rows", "bytes");
    assertThat(table.at("/largestPartition/atMost").asLong()).isEqualTo(400 * Samples.MIB);
    assertThat(table.at("/largest/0").propertyNames()).contains("key", "token", "bytes", "rows");
    assertThat(table.at("/hottest/0").propertyNames())
        .contains("key", "token", "writes", "reads", "error");
    assertThat(table.at("/ranges/0").propertyNames())
        .contains("start", "end", "replicas", "bytes", "writes", "reads");
    assertThat(table.get("ranges")).hasSize(48);
    assertThat(table.at("/largest/0/token").isString()).isTrue();
    assertThat(json.at("/tables/1/rows").isNull()).isTrue();
    assertThat(json.at("/findings/0/severity").asString()).isEqualTo("error");
    assertThat(json.at("/findings/0/table").asString()).isEqualTo("shop.orders");
    assertThat(json.at("/findings/0/key/0").asString()).isEqualTo("'customer-7000'");
  }

  @Test
  void should_read_a_file_as_windows_saves_it() throws IOException {
    String crlf = version1().replace("\n", "\r\n");

    assertThat(SavedMeasurement.read("m.json", new ByteArrayInputStream(crlf.getBytes(UTF_16))))
        .isEqualTo(read(Character.toString(0xFEFF) + crlf))
        .isEqualTo(read(version1()));
  }

  @Test
  void should_say_that_a_file_is_cut_off_wherever_the_cut_falls() throws IOException {
    String whole = version1().strip();
    for (int length = 1; length < whole.length(); length++) {
      String part = whole.substring(0, length);
      assertThatThrownBy(() -> read(part))
          .as(part)
          .hasMessageMatching("m.json:\\d+: the file is cut off.*");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "formatVersion": 1 | "formatVersion": 2 | saved in format version 2
          "formatVersion": 1 | "version": 1 | not a saved measurement
          "kind": "measurement" | "kind": "workload-diff" | another Keywright command
          "rows": 1000010 | "rows": -1 | m.json: tables[0].rows should not be negative
          "rows": 1000010 | "rows": 1, "rows": 2 | Duplicate Object property "rows"
          "token": "9007199254740993" | "token": 9007199254740993 | tables[0].largest[0].token should be a string
          "writes": [60000] | "writes": [] | frames[0] should have writes and reads for each
          "findings": [] | "findings": []}{"formatVersion": 1 | more follows the end
          """)
  void should_name_the_place_and_cause_of_a_fault(String good, String bad, String message)
      throws IOException {
    String damaged = version1().replace(good, bad);

    assertThatThrownBy(() -> read(damaged))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(message);
  }

  @Test
  void should_not_quote_a_key_that_lost_its_quotes() {
    assertThatThrownBy(() -> read("{\"key\": [alice], \"rows\": 1}"))
        .hasMessageContaining("m.json:1: not valid JSON")
        .hasMessageNotContaining("alice");
  }

  @Test
  void should_refuse_deep_nesting() {
    assertThatThrownBy(() -> read("[".repeat(100_000))).hasMessageContaining("32 levels");
  }

  @Tag("fuzz")
  @Property(tries = 600, seed = "2")
  void should_show_a_damaged_file_or_refuse_it_with_a_message(@ForAll long seed)
      throws IOException {
    var random = new Random(seed);
    String json = version1();
    List<MatchResult> parts =
        Pattern.compile("(?<=: |\\[)(\"[^\"]*\"|[\\w.]+)").matcher(json).results().toList();
    MatchResult part = parts.get(random.nextInt(parts.size()));
    int end = part.end() + (random.nextInt(8) == 0 ? random.nextInt(20) : 0);
    String damaged =
        json.substring(0, part.start())
            + JUNK.get(random.nextInt(JUNK.size()))
            + json.substring(end);

    Measurement measurement;
    try {
      measurement = read(damaged);
    } catch (InputException refused) {
      assertThat(refused).hasMessageStartingWith("m.json:");
      return;
    }
    assertThat(Samples.written(MeasurementReport.of(measurement, Thresholds.DEFAULT), Format.TEXT))
        .startsWith("Partitions of");
  }

  private static Measurement read(String json) throws IOException {
    return SavedMeasurement.read("m.json", new ByteArrayInputStream(json.getBytes(UTF_8)));
  }

  private static String version1() throws IOException {
    return fixture("version-1.json");
  }

  private static String fixture(String name) throws IOException {
    try (InputStream in = SavedMeasurementTest.class.getResourceAsStream("/saved/" + name)) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }
}
