package dev.keywright.reports.measurement;

import static dev.keywright.reports.measurement.Samples.MIB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.keywright.core.finding.Limits;
import dev.keywright.core.measurement.Bounds;
import dev.keywright.core.measurement.Measurement;
import dev.keywright.core.measurement.Percentile;
import dev.keywright.core.measurement.Sizes;
import dev.keywright.core.measurement.TableMeasurement;
import dev.keywright.core.ring.Partitioner;
import dev.keywright.reports.document.Block;
import dev.keywright.reports.document.Chart;
import dev.keywright.reports.document.Headline;
import dev.keywright.reports.document.Tone;
import dev.keywright.reports.finding.Thresholds;
import dev.keywright.reports.output.Format;
import dev.keywright.reports.text.Medium;
import dev.keywright.reports.text.TerminalText;
import dev.keywright.reports.text.TextRenderer;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class MeasurementViewTest {
  private final Samples samples = Samples.small();

  @Property(tries = 150, seed = "4")
  void should_fit_any_measurement_in_the_terminal_as_harmless_text(
      @ForAll long seed, @ForAll @IntRange(min = 80, max = 100) int columns) {
    var report = MeasurementReport.of(new RandomMeasurements(seed).next(), Thresholds.DEFAULT);

    assertThat(TextRenderer.render(report.document(), Medium.terminal(columns, false)).split("\n"))
        .allSatisfy(line -> {
          assertThat(line).isEqualTo(TerminalText.safe(line)).doesNotContain("NaN", "Infinity");
          assertThat(TerminalText.width(line)).as(line).isLessThanOrEqualTo(columns);
        });
  }

  @Test
  void should_not_take_a_window_without_requests_for_a_pass() {
    var report = samples.report(samples.table("quiet", MIB, 0));

    assertThat(report.verdict().unjudged())
        .anyMatch(sentence -> sentence.startsWith("Heat in shop.quiet: no requests"));
    assertThat(Samples.written(report, Format.TEXT))
        .contains("No requests arrived in 30 seconds.")
        .doesNotContain("0/s");
  }

  @Test
  void should_watch_a_keyspace_at_one_line_a_partition_in_80_columns() {
    Measurement window =
        samples.measurement(samples.table("orders_by_customer", MIB, 5000), samples.hostileTable());

    String screen =
        TextRenderer.render(
            new WatchView(window, Thresholds.DEFAULT, 2).document(), Medium.terminal(80, false));

    assertThat(screen)
        .contains("2 tables in shop")
        .containsPattern(
            "\norders_by_customer +✗ 'customer-7000' +5,000/s .*\nhostile +✗ '</script….{9} +5,000/s ");
  }

  @Test
  void should_open_on_the_verdict_and_put_the_worst_table_first() {
    var report = samples.report(samples.table("fine", MIB, 1), samples.table("huge", 400 * MIB, 1));

    assertThat(Samples.written(report, Format.TEXT))
        .containsSubsequence(
            "✗ 1 error", "What to do", "Fix:", "Tables", "\nshop.huge ", "\nshop.fine ");
  }

  @Test
  void should_show_a_bound_as_a_bound_and_say_what_would_fill_each_gap() {
    var report = samples.report(samples.summary("carts", new Bounds(89_970_661, 107_964_792L)));

    assertThat(Samples.written(report, Format.TEXT))
        .contains("! 85.8 MiB to 103 MiB", "keywright measure shop.carts --traffic 30s")
        .containsPattern("Rows +unknown");
  }

  @Test
  void should_draw_percentiles_against_the_limit_where_there_is_no_histogram() {
    TableMeasurement summary = samples.summary("carts", new Bounds(1, 120 * MIB));
    List<Percentile> lines =
        List.of(
            new Percentile("a", 50, null, null, null, MIB, null),
            new Percentile("b", 50, null, null, null, 2 * MIB, null),
            new Percentile("a", 100, null, null, null, 120 * MIB, null));
    var table =
        new TableMeasurement(summary.name(), null, null, summary.sizes(), null, null, lines);

    assertThat(Samples.written(samples.report(table), Format.TEXT))
        .containsPattern("p50 +up to 2 MiB +▋ +│\n +max +! up to 120 MiB +█+│█+\n");
  }

  @Test
  void should_not_call_a_result_good_while_something_went_unjudged() {
    var headline =
        (Headline)
            samples
                .report(samples.summary("carts", new Bounds(1, 2L)))
                .document()
                .blocks()
                .getFirst();

    assertThat(headline.tone()).isEqualTo(Tone.PLAIN);
    assertThat(headline.text()).isEqualTo("No faults in what could be judged");
  }

  @Test
  void should_keep_one_hot_range_in_sight_among_25600() {
    TableMeasurement table =
        new Samples(Partitioner.MURMUR3, 100, 256, 3).table("orders", 400 * MIB, 1);

    Chart.Ring ring =
        all(Chart.Ring.class, new TableView(table, Limits.DEFAULT).blocks()).getFirst();

    double position = Partitioner.MURMUR3.position(table.sizes().largest().getFirst().token());
    assertThat(ring.arcs()).hasSizeLessThanOrEqualTo(360);
    assertThat(ring.arcs().stream().mapToDouble(arc -> arc.to() - arc.from()).sum())
        .isCloseTo(1, within(1e-9));
    assertThat(ring.arcs())
        .filteredOn(Chart.Arc::flagged)
        .singleElement()
        .satisfies(arc -> {
          assertThat(arc.value()).isCloseTo(400.0 * MIB, within(1.0 * MIB));
          assertThat(position).isBetween(arc.from(), arc.to());
          assertThat(arc.replicas()).hasSize(3);
        });
  }

  @Test
  void should_draw_a_bin_that_straddles_the_limit_below_it_as_a_warning() {
    var bins =
        List.of(new Sizes.Bin(1, 10, 7), new Sizes.Bin(90, 108, 2), new Sizes.Bin(109, 130, 1));

    Chart.Histogram chart = Histograms.of(bins, List.of(), 100);

    assertThat(chart.slots().stream().mapToLong(Chart.Slot::partitions).sum()).isEqualTo(10);
    assertThat(chart.slots().get(chart.limitAt() - 1))
        .isEqualTo(new Chart.Slot("50 B", 2, "2 partitions of 90 B to 108 B", Tone.WARNING));
    assertThat(chart.slots().get(chart.limitAt()))
        .isEqualTo(new Chart.Slot("100 B", 1, "1 partition of 109 B to 130 B", Tone.BAD));
  }

  @Test
  void should_draw_before_and_after_on_one_scale() {
    var comparison =
        new Comparison(
            new Comparison.Side("Before", samples.table("naive", 400 * MIB, 4000), List.of()),
            new Comparison.Side("After", samples.table("bucketed", MIB, 40), List.of()),
            Limits.DEFAULT);

    for (Block block : List.of(comparison.size(), comparison.heat())) {
      List<Chart.Ring> rings = all(Chart.Ring.class, List.of(block));
      List<Block.Bars> bars = all(Block.Bars.class, List.of(block));
      assertThat(rings.get(1).scale()).isEqualTo(rings.get(0).scale());
      assertThat(bars.get(1).full()).isEqualTo(bars.get(0).full());
    }
    List<Chart.Histogram> histograms = all(Chart.Histogram.class, List.of(comparison.size()));
    assertThat(histograms.get(1).slots().stream().map(Chart.Slot::edge))
        .containsExactlyElementsOf(
            histograms.get(0).slots().stream().map(Chart.Slot::edge).toList());
  }

  private static <T> List<T> all(Class<T> kind, List<Block> blocks) {
    return blocks.stream()
        .flatMap(block ->
            switch (block) {
              case Block.Section section -> all(kind, section.blocks()).stream();
              case Block.Beside(var left, var right) -> all(kind, List.of(left, right)).stream();
              default -> Stream.of(block).filter(kind::isInstance).map(kind::cast);
            })
        .toList();
  }
}
