package dev.keywright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keywright.core.measurement.Measurement;
import dev.keywright.core.measurement.Sizes;
import dev.keywright.core.progress.Progress;
import dev.keywright.loader.connection.Connection;
import dev.keywright.loader.connection.ConnectionSettings;
import dev.keywright.loader.connection.Keyspace;
import dev.keywright.loader.measure.MeasureOptions;
import dev.keywright.loader.measure.Measurer;
import dev.keywright.reports.finding.Thresholds;
import dev.keywright.reports.measurement.MeasurementReport;
import dev.keywright.reports.output.Format;
import dev.keywright.reports.output.OutputFile;
import dev.keywright.reports.saved.SavedMeasurement;
import dev.keywright.testkit.TestCassandra;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MeasureCommandTest {
  private static TestCassandra cassandra;
  private static String keyspace;

  @BeforeAll
  static void fill() {
    cassandra = TestCassandra.shared();
    keyspace = cassandra.createKeyspace();
    String table = keyspace + ".notes";
    cassandra.session().execute("CREATE TABLE " + table + " (k text, c int, PRIMARY KEY (k, c))");
    for (int i = 0; i < 60; i++) {
      String key = i < 25 ? "big:\u001b[31m" : "k" + i;
      cassandra.session().execute("INSERT INTO " + table + " (k, c) VALUES (?, ?)", key, i);
    }
  }

  @Test
  void should_give_true_row_counts_under_defaults() throws IOException {
    Sizes sizes = sizes(measure("--format=json", "--top=3"));

    assertThat(sizes.rows()).isEqualTo(60);
    assertThat(sizes.largest()).extracting(Sizes.Partition::rows).containsExactly(25L, 1L, 1L);
  }

  @Test
  void should_fail_on_an_oversized_partition_and_escape_its_key() {
    Run run = measure("--max-partition=200B");

    assertThat(run.code()).isEqualTo(ExitCode.FINDINGS);
    assertThat(run.out()).contains("oversized-partition", "big:").doesNotContain("\u001b");
  }

  @Test
  void should_resume_from_the_json_of_an_interrupted_run(@TempDir Path folder) throws Exception {
    Path saved = folder.resolve("partial.json");
    try (Connection connection = Connection.open(ConnectionSettings.of(cassandra.contactPoint()))) {
      Keyspace tables = connection.catalog().resolve(keyspace);
      Thread.currentThread().interrupt();
      Measurement partial =
          new Measurer(connection, MeasureOptions.DEFAULT, Progress.SILENT).measure(tables);
      assertThat(partial.tables().getFirst().sizes().rows()).isNull();
      OutputFile.at(saved).write(MeasurementReport.of(partial, Thresholds.DEFAULT), Format.JSON);
    }

    assertThat(sizes(measure("--format=json", "--resume", saved)).rows()).isEqualTo(60);
  }

  @ParameterizedTest
  @CsvSource({"--top=0, --top", "--source=none, --traffic", "--sstables=., either"})
  void should_refuse_options_that_make_no_sense(String option, String named) {
    Run run = measure(option);

    assertThat(run.code()).isEqualTo(ExitCode.BAD_INPUT);
    assertThat(run.err()).contains(named);
  }

  private static Sizes sizes(Run run) throws IOException {
    assertThat(run.code()).as(run.err()).isEqualTo(ExitCode.FINE);
    var json = new ByteArrayInputStream(run.out().getBytes(StandardCharsets.UTF_8));
    return SavedMeasurement.read("stdout", json).tables().getFirst().sizes();
  }

  private static Run measure(Object... options) {
    var common =
        List.of("measure", keyspace, "--host", cassandra.address(), "--port", cassandra.port());
    return Run.of(Stream.concat(common.stream(), Stream.of(options)).toArray());
  }
}
