package dev.keywright.modeler.predict;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SkewTest {
  @ParameterizedTest
  @CsvSource({"1, 1", "3, 0.5", "5001, 1", "5001, 0.0004", "200001, 0.00000001", "200001, 0.01"})
  void should_pass_through_the_median_and_sum_like_its_keys(int keys, double typicalShare) {
    Skew skew = Skew.of(keys, typicalShare);

    assertThat(skew.share((keys + 1) / 2.0)).isCloseTo(typicalShare, withinPercentage(1e-6));
    assertThat(skew.total())
        .isCloseTo(
            IntStream.rangeClosed(1, keys).mapToDouble(skew::share).sum(), withinPercentage(0.01));
  }
}
