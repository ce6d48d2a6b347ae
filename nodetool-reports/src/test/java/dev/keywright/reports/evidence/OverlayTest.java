package dev.keywright.reports.evidence;

import static dev.keywright.reports.measurement.Samples.MIB;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keywright.core.measurement.Bounds;
import dev.keywright.core.measurement.TableMeasurement;
import dev.keywright.reports.measurement.Samples;
import org.junit.jupiter.api.Test;

class OverlayTest {
  private final Overlay overlay = new Overlay(note -> {});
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
}
