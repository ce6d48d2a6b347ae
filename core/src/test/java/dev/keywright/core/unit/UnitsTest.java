package dev.keywright.core.unit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.time.Duration;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UnitsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "200 B|200",
        "100MiB|104857600",
        "100 mib|104857600",
        "1,5 kB|1500",
        "1.5 KiB|1536",
        "1,000,000|1000000",
        "1_000 bytes|1000"
      })
  void should_read_sizes_as_people_type_them(String text, long bytes) {
    assertThat(ByteSizes.parse(text)).isEqualTo(bytes);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "30s|PT30S",
        "90d|P90D",
        "1,5 Hours|PT90M",
        "day|P1D",
        "10 min|PT10M",
        "5ms|PT0.005S",
        "2 weeks|P14D",
        "0|PT0S"
      })
  void should_read_durations_as_people_type_them(String text, Duration duration) {
    assertThat(Durations.parse(text)).isEqualTo(duration);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"5k|5000", "1000M|1e9", "0,125|0.125", "2.5K|2500", "1e6|1000000"})
  void should_read_counts_as_people_type_them(String text, double count) {
    assertThat(Counts.parse(text)).isEqualTo(count);
  }

  @Test
  void should_refuse_a_comma_that_could_mean_two_things() {
    assertThatThrownBy(() -> Counts.parse("1,500"))
        .hasMessage("'1,500' is ambiguous: write 1500 or 1.500");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "-1 MiB", "1.2.3 B", "12 parsecs", "1e30 TiB", "MiB"})
  void should_refuse_what_is_no_size(String text) {
    assertThatThrownBy(() -> ByteSizes.parse(text))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageMatching("'.*' is (not a size.*|too large)");
  }

  @Test
  void should_never_round_a_part_up_to_the_whole() {
    assertThat(Counts.percent(0.99999)).isEqualTo("99.9%");
    assertThat(Counts.percent(1)).isEqualTo("100%");
  }

  @Property(seed = "1", tries = 300)
  void should_print_a_size_to_three_digits(@ForAll @LongRange(max = 1L << 49) long bytes) {
    long printed = ByteSizes.parse(ByteSizes.format((double) bytes).replace(",", ""));
    assertThat((double) printed).isCloseTo((double) bytes, within(bytes * 0.005 + 0.5));
  }
}
