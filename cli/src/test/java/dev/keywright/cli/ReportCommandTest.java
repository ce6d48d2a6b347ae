package dev.keywright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportCommandTest {
  private static final String BUNDLE = "../nodetool-reports/src/test/resources/nodetool/5.0/bundle";

  @TempDir Path folder;

  @Test
  void should_fail_on_an_oversized_partition_until_it_is_allowed_or_accepted() throws IOException {
    Path accepted =
        Files.writeString(
            folder.resolve("accepted.yaml"),
            "- {rule: oversized-partition, table: shop.events, key: ['acme corp: eu', 7], reason: Archived soon}");

    assertThat(Run.of("report", BUNDLE).code()).isEqualTo(ExitCode.FINDINGS);
    assertThat(Run.of("report", BUNDLE, "--max-partition", "1GiB").code()).isEqualTo(ExitCode.FINE);
    Run run = Run.of("report", BUNDLE, "--accept", accepted.toString());
    assertThat(run.code()).isEqualTo(ExitCode.FINE);
    assertThat(run.out()).contains("Archived soon");
  }

  @Test
  void should_read_back_the_measurement_that_it_saved() throws IOException {
    String json = Run.of("report", BUNDLE, "--format", "json").out();
    Path saved = Files.writeString(folder.resolve("saved.json"), json);

    assertThat(Run.of("report", saved.toString(), "--format", "json").out()).isEqualTo(json);
  }

  @Test
  void should_join_a_saved_measurement_with_other_nodes_output() throws IOException {
    Path saved =
        Files.writeString(
            folder.resolve("saved.json"),
            Run.of("report", BUNDLE + "/nodes/127.0.0.3", "--format", "json").out());

    assertThat(Run.of("report", saved.toString()).code()).isEqualTo(ExitCode.FINE);
    assertThat(Run.of("report", saved.toString(), BUNDLE + "/nodes/127.0.0.2").code())
        .isEqualTo(ExitCode.FINDINGS);
  }

  @Test
  void should_show_no_key_when_redacting() {
    for (String format : new String[] {"text", "json", "markdown", "html"}) {
      assertThat(Run.of("report", BUNDLE, "--redact", "--format", format).out())
          .contains("oversized-partition")
          .doesNotContain("acme", "4007777279638110472");
    }
  }

  @Test
  void should_refuse_a_missing_file_an_empty_folder_and_a_senseless_threshold() {
    assertThat(Run.of("report", "nowhere").err()).contains("nowhere: no such file");
    assertThat(Run.of("report", folder.toString()).code()).isEqualTo(ExitCode.BAD_INPUT);
    assertThat(Run.of("report", BUNDLE, "--max-imbalance", "0.5").err())
        .contains("--max-imbalance must be above 1");
  }
}
