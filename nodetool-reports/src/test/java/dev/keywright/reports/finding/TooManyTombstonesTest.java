package dev.keywright.reports.finding;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keywright.core.finding.Finding;
import dev.keywright.core.finding.Limits;
import dev.keywright.core.key.PartitionKey;
import dev.keywright.core.measurement.Source;
import dev.keywright.core.measurement.TableMeasurement;
import dev.keywright.core.measurement.Tombstones;
import dev.keywright.core.schema.TableName;
import dev.keywright.reports.measurement.Samples;
import java.util.List;
import org.junit.jupiter.api.Test;

class TooManyTombstonesTest {
  @Test
  void should_not_tell_what_the_next_partition_holds_as_what_a_read_met() {
    var tombstones =
        new Tombstones(Source.LOG, null, 9000L, null, List.of(held("1", 9000), held("2", 4000)));
    var table =
        new TableMeasurement(
            new TableName("ks", "t"), null, null, null, null, tombstones, List.of());
    var accepted =
        new Accepted(List.of(new Accepted.Entry("tombstones", "ks.t", List.of("1"), "A queue.")));

    Verdict verdict =
        Verdict.of(
            Samples.small().measurement(table),
            new Thresholds(Limits.DEFAULT, 1000, 1.5, accepted));

    assertThat(verdict.findings())
        .extracting(Finding::message)
        .containsExactly(
            "A partition holds 4,000 tombstones; the threshold is 1,000.",
            "A read met 9,000 tombstones; the threshold is 1,000.");
  }

  private static Tombstones.Partition held(String key, long count) {
    return new Tombstones.Partition(new PartitionKey(List.of(key)), count);
  }
}
