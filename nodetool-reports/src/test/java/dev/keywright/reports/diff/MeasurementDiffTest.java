package dev.keywright.reports.diff;

import static dev.keywright.reports.measurement.Samples.MIB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.keywright.core.finding.Aspect;
import dev.keywright.core.finding.Finding;
import dev.keywright.core.finding.Severity;
import dev.keywright.core.key.PartitionKey;
import dev.keywright.core.measurement.Bounds;
import dev.keywright.core.measurement.Certainty;
import dev.keywright.core.measurement.Coverage;
import dev.keywright.core.measurement.Measurement;
import dev.keywright.core.measurement.Sizes;
import dev.keywright.core.measurement.Source;
import dev.keywright.core.measurement.TableMeasurement;
import dev.keywright.core.measurement.Tombstones;
import dev.keywright.core.measurement.Traffic;
import dev.keywright.core.schema.TableName;
import dev.keywright.reports.finding.Thresholds;
import dev.keywright.reports.measurement.RandomMeasurements;
import dev.keywright.reports.measurement.Samples;
import dev.keywright.reports.output.Format;
import dev.keywright.reports.output.Redaction;
import dev.keywright.reports.output.Report;
import java.time.Duration;
import java.util.List;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class MeasurementDiffTest {
  private final Samples samples = Samples.small();

  @Test
  void should_pair_two_lone_tables_and_show_what_the_new_key_fixed() {
    MeasurementDiff diff =
        diff(
            samples.table("orders", 400 * MIB, 5000),
            samples.table("orders_by_month", 4 * MIB, 50));

    assertThat(diff.findings()).isEmpty();
    assertThat(diff.fixed())
        .extracting(Finding::rule)
        .contains("oversized-partition", "hot-partition");
    assertThat(Samples.written(diff, Format.TEXT))
        .contains("✓ No regression", "Before: shop.orders", "After: shop.orders_by_month")
        .containsPattern("Largest partition +✗ 400 MiB +4 MiB +✓ −99%");
  }

  @Test
  void should_fail_on_a_new_fault() {
    assertThat(diff(size(10, 10), size(200, 200)).findings())
        .extracting(Finding::rule, Finding::severity)
        .containsExactly(tuple("oversized-partition", Severity.ERROR));
  }

  @Test
  void should_pass_an_old_fault_until_it_surely_grows() {
    assertThat(diff(size(200, 200), size(215, 215)).findings()).isEmpty();
    assertThat(diff(size(200, 240), size(240, 288)).findings()).isEmpty();
    assertThat(diff(size(200, 200), size(215, 215)).remaining()).hasSize(1);
    assertThat(diff(size(200, 200), size(230, 230)).findings())
        .extracting(Finding::rule, Finding::severity, Finding::message)
        .containsExactly(
            tuple("regression", Severity.ERROR, "Largest partition: from 200 MiB to 230 MiB."));
  }

  @Test
  void should_not_take_the_next_histogram_bucket_of_tombstones_for_growth() {
    assertThat(diff(deleted(Source.NODETOOL, 1331), deleted(Source.NODETOOL, 1597)).findings())
        .isEmpty();
    assertThat(diff(deleted(Source.NODETOOL, 1331), deleted(Source.NODETOOL, 1916)).findings())
        .extracting(Finding::rule)
        .containsExactly("regression");
    assertThat(diff(deleted(Source.LOG, 1331), deleted(Source.LOG, 1597)).findings())
        .extracting(Finding::rule)
        .containsExactly("regression");
  }

  @Test
  void should_not_say_that_a_table_shrank_when_only_part_was_measured() {
    MeasurementDiff diff = diff(Samples.scanned(1, 900 * MIB), Samples.scanned(0.1, 90 * MIB));

    assertThat(diff.pairs().getFirst().changes()).noneMatch(Change::shrank);
    assertThat(Samples.written(diff, Format.TEXT))
        .containsPattern("Size +900 MiB +at least 90 MiB");
  }

  @Test
  void should_warn_of_growth_only_near_the_limit() {
    assertThat(diff(size(1, 1), size(40, 40)).findings()).isEmpty();
    assertThat(diff(size(40, 40), size(60, 60)).findings())
        .extracting(Finding::severity)
        .containsExactly(Severity.WARNING);
  }

  @Test
  void should_not_call_a_fault_fixed_when_it_was_not_measured_again() {
    TableMeasurement hot = samples.table("orders", MIB, 5000);

    MeasurementDiff diff = diff(hot, hot.withTraffic(null));

    assertThat(diff.fixed()).isEmpty();
    assertThat(diff.unverified()).extracting(Finding::rule).contains("hot-partition");
    assertThat(Samples.written(diff, Format.TEXT)).contains("! No regression in what was measured");
  }

  @Test
  void should_match_tables_by_name_and_judge_a_new_one_on_its_own() {
    Measurement before = samples.measurement(named("a", 200), named("b", 1), named("gone", 200));
    Measurement after = samples.measurement(named("new", 200), named("b", 1), named("a", 200));

    MeasurementDiff diff = MeasurementDiff.of("", before, after, Thresholds.DEFAULT);

    assertThat(diff.findings())
        .extracting(finding -> finding.table().name())
        .containsExactly("new");
    assertThat(diff.unverified())
        .extracting(finding -> finding.table().name())
        .containsExactly("gone");
  }

  @Test
  void should_refuse_measurements_with_nothing_to_compare() {
    Measurement before = samples.measurement(named("a", 1), named("b", 1));
    Measurement after = samples.measurement(named("c", 1));

    assertThatThrownBy(() -> MeasurementDiff.of("", before, after, Thresholds.DEFAULT))
        .hasMessageContaining("no table in common");
  }

  @Property(tries = 60, seed = "8")
  void should_find_no_change_between_a_measurement_and_itself(@ForAll long seed) {
    Measurement measurement = new RandomMeasurements(seed).next();

    MeasurementDiff diff = MeasurementDiff.of("", measurement, measurement, Thresholds.DEFAULT);

    assertThat(List.of(diff.findings(), diff.fixed(), diff.unverified())).allMatch(List::isEmpty);
  }

  @Property(tries = 40, seed = "9")
  void should_redact_both_sides_without_changing_the_outcome(@ForAll long seed) {
    var random = new RandomMeasurements(seed);
    Measurement before = random.next();
    Measurement after = random.next();
    Assume.that(!before.tables().isEmpty() && !after.tables().isEmpty());
    Report plain = MeasurementDiff.of("", before, after, Thresholds.DEFAULT);

    Report hidden = plain.redacted(new Redaction());

    assertThat(hidden.findings()).hasSameSizeAs(plain.findings());
    for (Format format : List.of(Format.TEXT, Format.MARKDOWN, Format.JSON, Format.HTML)) {
      String output = Samples.written(hidden, format).split("<script>", 2)[0];
      assertThat(random.secrets()).noneMatch(output::contains);
    }
  }

  private TableMeasurement size(long leastMib, long mostMib) {
    return samples.summary("orders", new Bounds(leastMib * MIB, mostMib * MIB));
  }

  private static TableMeasurement deleted(Source source, long mostPerRead) {
    var tombstones = new Tombstones(source, null, mostPerRead, null, List.of());
    return new TableMeasurement(
        new TableName("shop", "orders"), null, null, null, null, tombstones, List.of());
  }

  private TableMeasurement named(String name, long mib) {
    return samples.summary(name, Bounds.exactly(mib * MIB));
  }

  private MeasurementDiff diff(TableMeasurement before, TableMeasurement after) {
    return MeasurementDiff.of(
        "", samples.measurement(before), samples.measurement(after), Thresholds.DEFAULT);
  }

  @Test
  void should_not_let_an_imbalance_of_data_mask_one_of_traffic() {
    List<Finding> data = unbalanced(Aspect.DATA);
    List<Finding> writes = unbalanced(Aspect.WRITES);
    List<Finding> reads = unbalanced(Aspect.READS);

    assertThat(Regressions.newOrWorse(data, writes)).isEqualTo(writes);
    assertThat(Regressions.newOrWorse(writes, reads)).isEqualTo(reads);
    assertThat(Regressions.gone(data, writes)).isEqualTo(data);
    assertThat(Regressions.newOrWorse(writes, writes)).isEmpty();
  }

  @Test
  void should_not_call_a_figure_with_an_open_bound_steady() {
    TableMeasurement whole = Samples.scanned(1, 50 * MIB);

    assertThat(Samples.written(diff(whole, whole), Format.JSON)).contains("steady");
    assertThat(Samples.written(diff(whole, Samples.scanned(0.4, 20 * MIB)), Format.JSON))
        .doesNotContain("steady");
  }

  @Test
  void should_not_let_hot_writes_mask_hot_reads() {
    MeasurementDiff diff = diff(hot(50_000, 0), hot(0, 50_000));

    assertThat(diff.findings())
        .extracting(Finding::rule, Finding::aspect)
        .containsExactly(tuple("hot-partition", Aspect.READS));
    assertThat(diff.fixed()).extracting(Finding::aspect).containsExactly(Aspect.WRITES);
  }

  @Test
  void should_not_call_a_fault_fixed_by_output_from_fewer_nodes() {
    Sizes ofOneNode =
        new Sizes(
            Source.NODETOOL,
            "",
            Certainty.BOUND,
            Certainty.BOUND,
            new Coverage(1 / 3.0, List.of()),
            null,
            null,
            null,
            Bounds.exactly(MIB),
            List.of(),
            List.of(),
            List.of(),
            List.of());
    TableMeasurement before = size(200, 200);

    MeasurementDiff diff =
        diff(
            before,
            new TableMeasurement(before.name(), null, null, ofOneNode, null, null, List.of()));

    assertThat(diff.fixed()).isEmpty();
    assertThat(diff.unverified()).extracting(Finding::rule).containsExactly("oversized-partition");
  }

  private TableMeasurement hot(long writes, long reads) {
    var key = new Traffic.Partition(new PartitionKey(List.of("1")), null, writes, reads, 0, null);
    return size(1, 1)
        .withTraffic(
            new Traffic(
                Source.PLUGIN,
                "",
                Certainty.EXACT,
                Coverage.COMPLETE,
                Duration.ofSeconds(10),
                writes,
                reads,
                null,
                List.of(key),
                List.of(),
                List.of(),
                null));
  }

  private static List<Finding> unbalanced(Aspect aspect) {
    return List.of(
        Finding.of("unbalanced-nodes", Severity.WARNING, null, "Uneven.", "Fix it.").about(aspect));
  }
}
