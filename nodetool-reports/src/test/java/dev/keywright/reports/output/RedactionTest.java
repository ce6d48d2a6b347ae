package dev.keywright.reports.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keywright.core.finding.Finding;
import dev.keywright.core.finding.Severity;
import dev.keywright.core.key.PartitionKey;
import dev.keywright.core.measurement.Measurement;
import dev.keywright.core.ring.Partitioner;
import dev.keywright.core.ring.Replication;
import dev.keywright.reports.finding.Thresholds;
import dev.keywright.reports.measurement.MeasurementReport;
import dev.keywright.reports.measurement.RandomMeasurements;
import dev.keywright.reports.measurement.Samples;
import dev.keywright.reports.saved.SavedMeasurement;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class RedactionTest {
  @Property(tries = 60, seed = "5")
  void should_leave_no_key_and_no_telling_token_in_any_format(@ForAll long seed) {
    var random = new RandomMeasurements(seed);
    Report report =
        MeasurementReport.of(random.next(), Thresholds.DEFAULT).redacted(new Redaction());

    for (Format format : List.of(Format.TEXT, Format.MARKDOWN, Format.JSON, Format.HTML)) {
      String output = Samples.written(report, format).split("<script>", 2)[0];
      assertThat(random.secrets()).as("in %s", format).noneMatch(output::contains);
      assertThat(output).doesNotContain("WHERE");
    }
  }

  @Test
  void should_keep_the_figures_and_the_findings_of_an_ordered_cluster() throws IOException {
    var samples = new Samples(Partitioner.BYTE_ORDERED, 3, 4, 1);
    MeasurementReport plain = samples.report(samples.table("orders", 400 * Samples.MIB, 5000));

    String json = Samples.written(plain.redacted(new Redaction()), Format.JSON);
    Measurement read =
        SavedMeasurement.read("m.json", new ByteArrayInputStream(json.getBytes(UTF_8)));

    assertThat(json).doesNotContain("customer-7", "637573746f6d6572");
    assertThat(owners(read)).isEqualTo(owners(plain.measurement()));
    assertThat(MeasurementReport.of(read, Thresholds.DEFAULT).findings())
        .extracting(Finding::rule)
        .contains("oversized-partition", "hot-partition");
  }

  @Test
  void should_give_a_value_one_alias_throughout() {
    var redaction = new Redaction();

    assertThat(redaction.key(new PartitionKey(List.of("'a'", "1"))).display())
        .isEqualTo("(<hidden-1>, <hidden-2>)");
    assertThat(redaction.key(new PartitionKey(List.of("'a'", "2"))).display())
        .isEqualTo("(<hidden-1>, <hidden-3>)");
  }

  @Test
  void should_hide_a_key_that_strayed_into_a_sentence_and_spare_the_counts() {
    Finding finding =
        Finding.of(
                "r",
                Severity.ERROR,
                null,
                "The table's key 'o''brien' has 7 rows.",
                "Split 123e4567-e89b-12d3-a456-426614174000.")
            .withKey(
                new PartitionKey(
                    List.of("'o''brien'", "7", "123e4567-e89b-12d3-a456-426614174000")));

    Finding hidden = new Redaction().findings(List.of(finding)).getFirst();

    assertThat(hidden.message()).isEqualTo("The table's key <hidden-1> has 7 rows.");
    assertThat(hidden.fix()).isEqualTo("Split <hidden-3>.");
  }

  /** The node of each token, in token order. */
  private static List<String> owners(Measurement measurement) {
    return measurement
        .cluster()
        .ring()
        .orElseThrow()
        .replicas(Replication.ofFactor(1))
        .orElseThrow()
        .stream()
        .map(replicas -> replicas.getFirst().address())
        .toList();
  }
}
