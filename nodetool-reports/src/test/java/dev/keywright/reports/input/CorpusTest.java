package dev.keywright.reports.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.keywright.core.failure.InputException;
import dev.keywright.core.measurement.Percentile;
import dev.keywright.core.measurement.Sizes;
import dev.keywright.core.measurement.TableMeasurement;
import dev.keywright.core.ring.Node;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Checks real files from other people's clusters, where they lie beside the checkout. */
class CorpusTest {
  private static final Path CORPUS = Path.of("../../shared/corpus/nodetool");

  @TestFactory
  Stream<DynamicTest> should_meet_every_expected_value() throws IOException {
    assumeTrue(Files.isDirectory(CORPUS), "no corpus beside the checkout");
    return Files.readAllLines(CORPUS.resolve("EXPECTED.tsv")).stream()
        .skip(1)
        .map(line -> line.split("\t", -1))
        .map(row ->
            DynamicTest.dynamicTest(
                String.join(" | ", row),
                () -> assertThat(value(CORPUS.resolve(row[0]), row[1], row[2])).isEqualTo(row[3])));
  }

  private static String value(Path file, String subject, String measure) {
    if (measure.equals("outcome")) {
      assertThatThrownBy(() -> Reading.of(file))
          .isInstanceOf(InputException.class)
          .hasMessageContaining("an error message from nodetool in place of its output): " + file);
      return "nodetool error text: report and skip";
    }
    Reading reading = Reading.of(file);
    assertThat(reading.measurement().partial()).isFalse();
    List<TableMeasurement> tables = reading.measurement().tables();
    return String.valueOf(
        switch (measure) {
          case "tables listed" -> tables.size();
          case "max partition bytes (largest in file)" ->
              greatest(
                  reading,
                  subject,
                  table ->
                      table.sizes().largestPartition() == null
                          ? 0
                          : table.sizes().largestPartition().atMost());
          case "tables over 100 MiB" ->
              reading.verdict().findings().stream()
                  .filter(finding -> finding.rule().equals("oversized-partition"))
                  .count();
          case "local write count (largest in file)" ->
              greatest(reading, subject, table -> table.traffic().nodes().getFirst().writes());
          case "token rows" -> reading.measurement().cluster().ring().orElseThrow().ranges().size();
          case "distinct nodes" -> reading.nodes().size();
          case "datacenters" -> reading.nodes().stream().map(Node::datacenter).distinct().count();
          case "tombstone cells" -> reading.table(subject).tombstones().mostPerRead();
          case "tombstone warnings" ->
              tables.stream().mapToLong(table -> table.tombstones().warnings()).sum();
          case "largest tombstone count" ->
              tables.stream()
                  .mapToLong(table -> table.tombstones().mostPerRead())
                  .max()
                  .orElseThrow();
          case "large-partition lines" ->
              tables.stream()
                  .mapToLong(table ->
                      Long.parseLong(table.sizes().basis().replaceFirst(" log warning.*", "")))
                  .sum();
          case "bytes", "bytes (180.283MiB, truncated)" ->
              reading.sizes(subject).largest().getFirst().bytes();
          case "largest key, bytes, rows" -> {
            Sizes.Partition largest = reading.sizes(subject).largest().getFirst();
            yield largest.key().display() + ", " + largest.bytes() + ", " + largest.rows();
          }
          case "p99 read micros, SSTables, partition bytes" -> {
            Percentile p99 =
                reading.table(subject).percentiles().stream()
                    .filter(line -> line.percent() == 99)
                    .findAny()
                    .orElseThrow();
            yield String.format(
                Locale.ROOT,
                "%.2f, %.2f, %d",
                p99.readMicros(),
                p99.sstables(),
                p99.partitionBytes());
          }
          default -> throw new AssertionError("no check for: " + measure);
        });
  }

  private static long greatest(
      Reading reading, String subject, ToLongFunction<TableMeasurement> figure) {
    long value = figure.applyAsLong(reading.table(subject));
    assertThat(reading.measurement().tables().stream().mapToLong(figure).max()).hasValue(value);
    return value;
  }
}
