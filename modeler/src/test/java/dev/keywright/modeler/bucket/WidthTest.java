package dev.keywright.modeler.bucket;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.datastax.oss.driver.api.core.uuid.Uuids;
import dev.keywright.core.cql.CqlType;
import dev.keywright.core.cql.Literals;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.Tag;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WidthTest {
  private static final long CENTURY = 3_155_760_000_000L;

  @ParameterizedTest
  @CsvSource({
    "year, 2024-12-31T23:59:59.999Z, 2024-01-01",
    "quarter, 2024-06-30T23:59:59.999Z, 2024-04-01",
    "month, 2024-02-29T23:59:59.999Z, 2024-02-01",
    "month, 2024-03-01T00:00:00Z, 2024-03-01",
    "month, 1969-12-31T23:59:59.999Z, 1969-12-01",
    "week, 2021-01-03T23:59:59Z, 2020-12-28",
    "week from 2023-01-01, 2021-01-03T00:00:00Z, 2021-01-03",
    "10 days from 2015-01-01, 2015-01-21T00:00:00Z, 2015-01-21",
    "10 days from 2015-01-01, 2014-12-31T00:00:00Z, 2014-12-22",
    "year from 2020-04-01, 2024-03-31T00:00:00Z, 2023-04-01",
    "6 hours, 2024-02-29T17:59:59Z, 2024-02-29T12:00:00Z",
    "minute, 1969-12-31T23:59:59.999Z, 1969-12-31T23:59:00Z"
  })
  void should_name_a_bucket_by_its_start(String text, Instant time, String start) {
    Width width = width(text);
    assertThat(width.literal(width.index(time.toEpochMilli()))).isEqualTo("'" + start + "'");
  }

  @ParameterizedTest
  @CsvSource({
    "' Monthly ', month, month",
    "3 months, quarter, quarter",
    "7d, week, week",
    "24h, day, day",
    "'1,5 hours', 90 minutes, bucket",
    "10 DAYS from 2015-01-01, 10 days from 2015-01-01, bucket",
    "day from 2015-01-01T00:00:00+02:00, day from 2014-12-31T22:00:00Z, day"
  })
  void should_read_widths_as_users_type_them(String text, String label, String column) {
    assertThat(width(text).label()).isEqualTo(label);
    assertThat(width(text).columnName()).isEqualTo(column);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "0", "10", "1.5 months", "500ms", "month from 2020-01-15", "day from then"})
  void should_refuse_what_is_no_width(String text) {
    assertThatIllegalArgumentException().isThrownBy(() -> Width.parse(text));
  }

  @Test
  void should_know_the_longest_bucket_of_each_step_of_the_ladder() {
    assertThat(Width.parse("none")).isEmpty();
    assertThat(Width.ladder().stream().limit(4).map(Width::longest).map(Duration::toDays))
        .containsExactly(366L, 92L, 31L, 7L);
  }

  @Test
  void should_read_the_time_of_a_discord_snowflake() {
    var format = TimeFormat.snowflake(Instant.parse("2015-01-01T00:00:00Z"));
    long millis = format.millis(Literals.parse(CqlType.Native.BIGINT, "175928847299117063"));
    assertThat(Instant.ofEpochMilli(millis)).isEqualTo("2016-04-30T11:18:25.796Z");
  }

  @Property(seed = "1", tries = 300)
  void should_put_an_instant_in_the_half_open_bucket_that_holds_it(
      @ForAll("widths") Width width, @ForAll @LongRange(min = -CENTURY, max = CENTURY) long time) {
    long index = width.index(time);
    assertThat(time).isBetween(width.start(index), width.start(index + 1) - 1);
    assertThat(width.value(index)).isEqualTo(Literals.parse(width.type(), width.literal(index)));
    assertThat(Width.parse(width.label())).contains(width);
  }

  @Property(seed = "2", tries = 300)
  void should_agree_with_the_driver_on_the_time_of_a_value(
      @ForAll @LongRange(min = -CENTURY, max = CENTURY) long time) {
    var first = Literals.parse(CqlType.Native.TIMEUUID, Uuids.startOf(time).toString());
    var last = Literals.parse(CqlType.Native.TIMEUUID, Uuids.endOf(time).toString());
    assertThat(TimeFormat.TIMEUUID.first(time)).isEqualTo(first);
    assertThat(TimeFormat.TIMEUUID.millis(last)).isEqualTo(time);
    for (TimeFormat format :
        List.of(
            TimeFormat.DATE,
            TimeFormat.TIMESTAMP,
            TimeFormat.epochNumber(TimeFormat.Kind.SECONDS, CqlType.Native.BIGINT),
            TimeFormat.epochNumber(TimeFormat.Kind.MICROS, CqlType.Native.BIGINT))) {
      assertThat(format.millis(format.first(time)))
          .isEqualTo(time - Math.floorMod(time, format.resolutionMillis()));
    }
  }

  @Tag("fuzz")
  @Property(seed = "3", tries = 1000)
  void should_give_a_working_width_or_a_message(@ForAll("texts") String text) {
    try {
      Width.parse(text).ifPresent(width -> assertThat(width.testVectors()).hasSize(3));
    } catch (IllegalArgumentException e) {
      assertThat(e).isExactlyInstanceOf(IllegalArgumentException.class).message().isNotBlank();
    }
  }

  @Provide
  Arbitrary<Width> widths() {
    return Arbitraries.oneOf(
        Arbitraries.of(Width.ladder()),
        Arbitraries.of("10 days from 2015-01-01", "2 months from 2001-02-01", "90s")
            .map(WidthTest::width));
  }

  @Provide
  Arbitrary<String> texts() {
    return Arbitraries.of(
            "0",
            "1",
            "999",
            "9e99",
            ".",
            ",",
            "-",
            " ",
            " from ",
            "days",
            "months",
            "y",
            "none",
            "2015-01-01",
            "T00:00:00Z",
            "\u0000")
        .list()
        .ofMaxSize(6)
        .map(parts -> String.join("", parts));
  }

  private static Width width(String text) {
    return Width.parse(text).orElseThrow();
  }
}
