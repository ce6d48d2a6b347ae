package dev.keywright.modeler.split;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keywright.core.finding.Limits;
import dev.keywright.modeler.bucket.TimeFormat;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SplitRuleTest {
  private static final double MIB_A_DAY = (1 << 20) / 86_400.0;

  @ParameterizedTest
  @CsvSource({
    "0.001, no bucket",
    "0.1, year",
    "0.5, quarter",
    "1.6, month",
    "1.62, week",
    "49, day",
    "51, 6 hours",
    "1000, hour",
    "7000, 10 minutes",
    "70000, minute",
    "140000, 'minute, 2 salts'"
  })
  void should_pick_the_coarsest_width_within_half_of_the_limit(double mibADay, String expected) {
    assertThat(choose(mibADay, null, 0, null).label()).isEqualTo(expected);
  }

  @Test
  void should_need_no_bucket_when_the_retention_bounds_the_key() {
    assertThat(choose(5, Duration.ofDays(9), 0, null).label()).isEqualTo("no bucket");
  }

  @Test
  void should_salt_for_heat_only_above_the_limit() {
    assertThat(choose(1, null, 1000, null).salt()).isEqualTo(1);
    assertThat(choose(1, null, 1001, null).salt()).isEqualTo(2);
  }

  @Test
  void should_take_salt_instead_of_a_bucket_that_breaks_the_fan_out() {
    Candidate chosen = choose(240, null, 0, Duration.ofDays(2));

    assertThat(chosen.label()).isEqualTo("6 hours, 2 salts");
    assertThat(chosen.partitionsPerRead()).isEqualTo(18);
  }

  @Test
  void should_say_so_when_no_split_meets_the_fan_out() {
    Demand demand =
        Demand.growing(
            95 * MIB_A_DAY,
            null,
            TimeFormat.TIMESTAMP,
            0,
            List.of(new Reach(Duration.ofDays(30), 1)));

    Split split = SplitRule.choose(demand, Limits.DEFAULT);

    assertThat(split.chosen().partitionsPerRead()).isEqualTo(62);
    assertThat(split.reason()).contains("no split keeps every read within the fan-out limit");
  }

  @Test
  void should_not_cut_a_date_finer_than_a_day() {
    Demand demand = Demand.growing(120 * MIB_A_DAY, null, TimeFormat.DATE, 0, List.of());

    assertThat(SplitRule.choose(demand, Limits.DEFAULT).chosen().label()).isEqualTo("day, 3 salts");
  }

  @Property(tries = 300, seed = "1")
  void should_meet_the_size_and_heat_limits(
      @ForAll @IntRange(min = 1, max = 1_000_000) int mibADay,
      @ForAll @IntRange(max = 1_000_000) int writes,
      @ForAll @IntRange(min = 1, max = 1000) int hours) {
    Candidate chosen = choose(mibADay, null, writes, Duration.ofHours(hours));

    assertThat(chosen.bytes()).isLessThanOrEqualTo(50 << 20);
    assertThat(chosen.writesPerSecond()).isLessThanOrEqualTo(1000);
  }

  private static Candidate choose(
      double mibADay, Duration retention, double writes, Duration span) {
    Demand demand =
        Demand.growing(
            mibADay * MIB_A_DAY,
            retention,
            TimeFormat.TIMESTAMP,
            writes,
            Stream.ofNullable(span).map(next -> new Reach(next, 1)).toList());
    return SplitRule.choose(demand, Limits.DEFAULT).chosen();
  }
}
