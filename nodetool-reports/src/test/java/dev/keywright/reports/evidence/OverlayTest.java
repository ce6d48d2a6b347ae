package dev.keywright.reports.evidence;

import static dev.keywright.reports.measurement.Samples.MIB;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keywright.core.finding.Finding;
import dev.keywright.core.key.PartitionKey;
import dev.keywright.core.measurement.Bounds;
import dev.keywright.core.measurement.Source;
import dev.keywright.core.measurement.TableMeasurement;
import dev.keywright.core.measurement.Tombstones;
import dev.keywright.reports.finding.Thresholds;
import dev.keywright.reports.finding.Verdict;
import dev.keywright.reports.measurement.Samples;
import java.util.List;
import org.junit.jupiter.api.Test;

class OverlayTest {
  private final Overlay overlay = new Overlay(_ -> {});
  private final TableMeasurement whole = Samples.scanned(1, 50 * MIB);

  @Test
  void should_keep_a_larger_partition_that_a_later_partial_scan_found() {
    TableMeasurement joined = overlay.of(Samples.scanned(0.4, 500 * MIB), whole);

    assertThat(joined.sizes().largestPartition()).isEqualTo(new Bounds(500 * MIB, null));
    assertThat(joined.partial()).isTrue();
  }

  @Test
  void should_otherwise_prefer_the_complete_scan() {
    assertThat(overlay.of(Samples.scanned(0.4, 20 * MIB), whole)).isEqualTo(whole);
    assertThat(overlay.of(whole, Samples.scanned(0.4, 500 * MIB))).isEqualTo(whole);
  }

  @Test
  void should_judge_a_larger_partition_that_files_show_beside_a_complete_scan() {
    var bucket = new Bounds(400 * MIB, 480 * MIB);
    TableMeasurement stats = Samples.small().summary("orders", bucket);

    for (TableMeasurement joined : List.of(overlay.of(whole, stats), overlay.of(stats, whole))) {
      assertThat(joined.sizes().largestPartition()).isEqualTo(bucket);
      assertThat(joined.sizes().bytes()).isEqualTo(50 * MIB);
      assertThat(Verdict.of(Samples.small().measurement(joined), Thresholds.DEFAULT).findings())
          .extracting(Finding::rule)
          .contains("oversized-partition");
    }
  }

  @Test
  void should_keep_a_scan_that_lies_within_the_bucket_of_tablestats() {
    assertThat(
            overlay
                .of(whole, Samples.small().summary("orders", new Bounds(45 * MIB, 54 * MIB)))
                .sizes())
        .isEqualTo(whole.sizes());
  }

  @Test
  void should_keep_the_hidden_keys_of_two_files_apart() {
    var aliases = new Aliases();
    TableMeasurement first = aliases.apart(deleted(Source.LOG, 5000));
    aliases.nextFile();

    assertThat(overlay.of(first, aliases.apart(deleted(Source.LOG, 3000))).tombstones().worst())
        .extracting(partition -> partition.key().display())
        .containsExactly("<hidden-1>", "<hidden-2>");
    assertThat(aliases.moved()).isTrue();
  }

  @Test
  void should_prefer_a_logged_count_to_the_bucket_that_holds_it() {
    assertThat(
            overlay
                .of(deleted(Source.NODETOOL, 105_778), deleted(Source.LOG, 100_001))
                .tombstones()
                .mostPerRead())
        .isEqualTo(100_001);
  }

  private TableMeasurement deleted(Source source, long count) {
    var worst = new Tombstones.Partition(new PartitionKey(List.of("<hidden-1>")), count);
    return new TableMeasurement(
        whole.name(),
        null,
        null,
        null,
        null,
        new Tombstones(source, null, count, null, List.of(worst)),
        List.of());
  }
}
