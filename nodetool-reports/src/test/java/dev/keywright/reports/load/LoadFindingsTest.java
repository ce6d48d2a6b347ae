package dev.keywright.reports.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keywright.core.finding.Finding;
import dev.keywright.reports.measurement.Samples;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LoadFindingsTest {
  @ParameterizedTest
  @CsvSource({"500, true", "5000, false"})
  void should_tell_a_key_that_is_hot_only_by_its_share(long writesPerSecond, boolean byShare) {
    Samples samples = Samples.small();
    List<Finding> findings =
        samples.report(samples.table("orders", Samples.MIB, writesPerSecond)).findings();

    assertThat(findings).anyMatch(finding -> finding.rule().equals("hot-partition"));
    assertThat(findings)
        .allMatch(finding -> LoadFindings.blamesAKeyWithinItsLimit(finding, findings) == byShare);
  }
}
