package dev.keywright.reports.input;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keywright.core.finding.Finding;
import dev.keywright.core.finding.Severity;
import dev.keywright.core.key.PartitionKey;
import dev.keywright.core.measurement.Certainty;
import dev.keywright.core.measurement.Measurement;
import dev.keywright.core.measurement.Sizes;
import dev.keywright.core.measurement.Tombstones;
import dev.keywright.core.progress.Progress;
import dev.keywright.core.ring.Node;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Properties;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Reads what real nodes printed; {@link CaptureFixtures} says what they held. */
class CapturedOutputTest {
  private static final PartitionKey LARGE = new PartitionKey(List.of("'acme corp: eu'", "7"));

  @ParameterizedTest
  @ValueSource(strings = {"4.1", "5.0"})
  void should_trace_the_oversized_partition_to_the_replicas_that_cassandra_names(String release)
      throws IOException {
    Reading bundle = Reading.of(Reading.FIXTURES.resolve(release + "/bundle"));
    Properties truth = truth(release);

    Finding finding = bundle.finding("oversized-partition");
    assertThat(finding.severity()).isEqualTo(Severity.ERROR);
    assertThat(finding.key()).isEqualTo(LARGE);
    assertThat(finding.evidence().getFirst()).startsWith("A few keys are outliers");
    assertThat(finding.evidence())
        .anyMatch(line ->
            line.endsWith(
                "held by " + truth.getProperty("large.replicas").replace(" ", " and ") + "."));
    assertThat(finding.fix()).contains("a bucket of `at`", "keywright rekey shop.events");
    assertThat(bundle.sizes("shop.events").largest()).hasSize(1);
    assertThat(bundle.sizes("shop.events").largest().getFirst().token().text())
        .isEqualTo(truth.getProperty("large.token"));
    assertThat(bundle.measurement().partial()).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"4.1", "5.0"})
  void should_count_a_partition_once_however_many_replicas_report_it(String release) {
    Sizes events = Reading.of(Reading.FIXTURES.resolve(release + "/bundle")).sizes("shop.events");

    assertThat(events.countCertainty()).isEqualTo(Certainty.ESTIMATE);
    assertThat(events.partitions()).isBetween(195L, 207L);
  }

  @ParameterizedTest
  @ValueSource(strings = {"4.1", "5.0"})
  void should_find_the_hot_key_and_the_tombstones(String release) throws IOException {
    Measurement measurement =
        Inputs.read(
            List.of(Reading.FIXTURES.resolve(release + "/bundle")),
            InputStream.nullInputStream(),
            Duration.ofSeconds(3),
            Progress.SILENT);
    var bundle = new Reading(measurement);

    assertThat(bundle.verdict().findings())
        .extracting(
            finding -> finding.rule() + " " + finding.severity() + " " + finding.key().display())
        .containsExactly(
            "oversized-partition ERROR ('acme corp: eu', 7)",
            "hot-partition ERROR 42",
            "tombstones WARNING 'mail'");
    assertThat(bundle.table("shop.likes").traffic().hottest().getFirst().token().text())
        .isEqualTo(truth(release).getProperty("hot.token"));
    assertThat(bundle.table("shop.jobs").tombstones().mostPerRead()).isEqualTo(6000);
    assertThat(bundle.verdict().findings())
        .allSatisfy(finding ->
            assertThat(finding.message() + finding.fix() + finding.evidence())
                .doesNotContain("acme", "mail"));
  }

  @Test
  void should_not_add_up_the_samples_of_replicas() {
    Path nodes = Reading.FIXTURES.resolve("5.0/bundle/nodes");
    long busiest =
        Stream.of("127.0.0.1", "127.0.0.2")
            .mapToLong(node ->
                Reading.of(nodes.resolve(node))
                    .table("shop.likes")
                    .traffic()
                    .hottest()
                    .getFirst()
                    .writes())
            .max()
            .orElseThrow();

    assertThat(Reading.of(nodes).table("shop.likes").traffic().hottest().getFirst().writes())
        .isEqualTo(busiest);
  }

  @Test
  void should_only_warn_of_heat_until_the_length_of_the_sample_is_known() {
    String sample = Reading.fixture("5.0/bundle/nodes/127.0.0.1/nodetool/toppartitions");

    assertThat(Reading.of(sample).finding("hot-partition").message()).contains("may be hot");
    assertThat(
            Reading.of(Reading.FIXTURES.resolve("5.0/bundle"))
                .finding("unbalanced-nodes")
                .evidence())
        .contains("The hot key lies on this node and not on 127.0.0.3, so it is the likely cause.");
    assertThat(
            Reading.of(
                    "ops@db1:~$ nodetool -u me -pw secret toppartitions shop likes 3000\n" + sample)
                .finding("hot-partition")
                .severity())
        .isEqualTo(Severity.ERROR);
    assertThat(
            Reading.of("$ nodetool toppartitions shop likes 3000000\n" + sample)
                .verdict()
                .findings())
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "4.1,tablestats.json",
    "4.1,tablestats.yaml",
    "4.1,tablestats-human",
    "5.0,tablestats.json",
    "5.0,tablestats.yaml",
    "5.0,tablestats-human"
  })
  void should_read_every_form_of_tablestats_alike(String release, String form) {
    Reading plain =
        Reading.of(Reading.fixture(release + "/bundle/nodes/127.0.0.1/nodetool/tablestats"));
    Reading other =
        Reading.of(
            "$ nodetool tablestats shop\n"
                + Reading.fixture(release + "/forms/" + form)
                + "$ exit\n");

    assertThat(other.measurement().tables()).hasSize(3);
    assertThat(other.sizes("shop.events").largestPartition().atMost()).isEqualTo(129_557_750);
    assertThat(other.sizes("shop.events").partitions())
        .isEqualTo(plain.sizes("shop.events").partitions());
    assertThat(other.sizes("shop.events").largest().getFirst().key().display())
        .isEqualTo("'acme corp\\: eu:7'");
    assertThat(other.sizes("shop.events").largest().getFirst().bytes())
        .isBetween(115_350_000L, 115_370_000L);
    assertThat(other.table("shop.likes").traffic()).isEqualTo(plain.table("shop.likes").traffic());
    assertThat(other.table("shop.jobs").tombstones().worst())
        .extracting(Tombstones.Partition::tombstones)
        .containsExactly(6000L);
    assertThat(other.sizes("shop.likes").largestPartition()).isNull();
    assertThat(other.verdict().unjudged())
        .anyMatch(line -> line.contains("shop.likes") && line.contains("nodetool flush"));
  }

  @Test
  void should_take_the_ring_and_the_replication_from_describering() {
    Reading ring = Reading.of(Reading.fixture("5.0/bundle/nodes/127.0.0.1/nodetool/ring"));
    Reading described =
        Reading.of(
            Reading.fixture("5.0/forms/describering")
                + Reading.fixture("5.0/forms/tablestats-human"));

    assertThat(described.nodes().stream().collect(Collectors.toMap(Node::address, Node::tokens)))
        .isEqualTo(ring.nodes().stream().collect(Collectors.toMap(Node::address, Node::tokens)));
    assertThat(described.table("shop.events").replication().factor("datacenter1")).isEqualTo(2);
  }

  @Test
  void should_compute_tokens_from_the_hex_keys_of_sstablepartitions() throws IOException {
    Reading pasted =
        Reading.of(
            Reading.fixture("5.0/forms/sstablepartitions.csv")
                + Reading.fixture("5.0/bundle/nodes/127.0.0.1/nodetool/ring"));

    Sizes.Partition largest = pasted.sizes("shop.events").largest().getFirst();
    assertThat(largest.key().display()).isEqualTo("'acme corp\\: eu:7'");
    assertThat(largest.token().text()).isEqualTo(truth("5.0").getProperty("large.token"));
    assertThat(largest.bytes()).isEqualTo(115_353_628);
    assertThat(largest.rows()).isEqualTo(440);
  }

  @Test
  void should_read_the_same_from_windows_files_and_quoted_mail() throws IOException {
    String all;
    try (Stream<Path> files = Files.walk(Reading.FIXTURES.resolve("5.0/bundle/nodes/127.0.0.1"))) {
      all =
          files
              .filter(Files::isRegularFile)
              .sorted()
              .map(file -> Reading.fixture(Reading.FIXTURES.relativize(file).toString()))
              .collect(Collectors.joining("\nAnd then:\n"));
    }
    Measurement clean = Reading.of(all).measurement();

    assertThat(clean.tables()).hasSize(3);
    assertThat(clean.cluster().ring()).isPresent();
    assertThat(
            Reading.of(("\ufeff" + all.replace("\n", "\r\n")).getBytes(StandardCharsets.UTF_16LE))
                .measurement())
        .isEqualTo(clean);
    assertThat(Reading.of("\ufeff" + all.replace("\n", "\n\n").replace("\t", "    ")).measurement())
        .isEqualTo(clean);
    assertThat(Reading.of(all.replace('\n', '\r')).measurement()).isEqualTo(clean);
    assertThat(Reading.of(all.replaceAll("(?m)^.+", "\u001b[1;32m$0\u001b[0m")).measurement())
        .isEqualTo(clean);
    assertThat(Reading.of(all.replaceAll("(?m)^", "> ")).measurement()).isEqualTo(clean);
    assertThat(Reading.of(all.replaceAll("(?<=\\s\\d{1,9})\\.(?=\\d+(\\s|%))", ",")).measurement())
        .isEqualTo(clean);
  }

  private static Properties truth(String release) throws IOException {
    var truth = new Properties();
    truth.load(new StringReader(Reading.fixture(release + "/truth.txt")));
    return truth;
  }
}
