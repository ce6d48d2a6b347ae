package dev.keywright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Also the test of the output options, which every command shares. */
class DiffCommandTest {
  private static final Path CHAT = Path.of("../examples/chat.yaml");
  private static final Path PARTIAL =
      Path.of("../nodetool-reports/src/test/resources/saved/version-1.json");

  @TempDir Path folder;
  private Path before;
  private Path worse;

  @BeforeEach
  void saveMeasurements() throws IOException {
    String complete =
        Files.readString(PARTIAL)
            .replaceAll("\"gaps\": \\[\\{.*}]", "\"gaps\": []")
            .replace("\"partial\": true", "\"partial\": false");
    before = Files.writeString(folder.resolve("before.json"), complete);
    worse =
        Files.writeString(
            folder.resolve("worse.json"),
            complete.replace(
                "209715200, \"atMost\": 209715200", "509715200, \"atMost\": 509715200"));
  }

  @Test
  void should_exit_by_the_regressions_and_the_coverage() {
    assertThat(Run.of("diff", before, before).code()).isEqualTo(ExitCode.FINE);
    assertThat(Run.of("diff", worse, before).code()).isEqualTo(ExitCode.FINE);
    assertThat(Run.of("diff", before, worse).code()).isEqualTo(ExitCode.FINDINGS);
    assertThat(Run.of("diff", before, worse, "--fail-on", "never").code()).isEqualTo(ExitCode.FINE);
    assertThat(Run.of("diff", before, worse, "--max-partition", "600MiB").code())
        .isEqualTo(ExitCode.FINE);
    assertThat(
            Run.of("diff", before, worse, "--max-partition", "600MiB", "--fail-on", "warning")
                .code())
        .isEqualTo(ExitCode.FINDINGS);
    assertThat(Run.of("diff", before, PARTIAL).code()).isEqualTo(ExitCode.PARTIAL);
  }

  @Test
  void should_fail_on_a_workload_whose_bucket_changed() throws IOException {
    Path busier =
        Files.writeString(
            folder.resolve("busier"), Files.readString(CHAT).replace("5k/day", "50k/day"));

    Run run = Run.of("diff", CHAT, busier, "--format", "json");

    assertThat(run.code()).isEqualTo(ExitCode.FINDINGS);
    assertThat(run.out()).contains("\"breaking\": true", "The bucket changes from month to");
    assertThat(Run.of("diff", CHAT, CHAT).out()).contains("✓ The tables are the same");
  }

  @Test
  void should_refuse_files_that_are_not_two_of_a_kind() throws IOException {
    Path notes = Files.writeString(folder.resolve("notes.txt"), "Keyspace : chat");

    assertThat(Run.of("diff", before, CHAT).err())
        .contains("chat.yaml is a workload and", "two of a kind");
    assertThat(Run.of("diff", before, notes).err())
        .contains("neither a saved measurement nor a workload");
    assertThat(Run.of("diff", before, folder).code()).isEqualTo(ExitCode.BAD_INPUT);
  }

  @Test
  void should_take_the_format_from_the_file_name_unless_one_is_given() {
    Run run = Run.of("diff", before, worse, "--output", folder.resolve("a.HTML"));
    Run.of("diff", before, worse, "--output", folder.resolve("b.md"));
    Run.of("diff", before, worse, "--output", folder.resolve("c.html"), "--format", "JSON");

    assertThat(run.out()).isEmpty();
    assertThat(folder.resolve("a.HTML")).content().startsWith("<!DOCTYPE html>");
    assertThat(folder.resolve("b.md")).content().startsWith("# Before and after");
    assertThat(folder.resolve("c.html")).content().startsWith("{\n  \"formatVersion\": 1,");
  }

  @Test
  void should_check_the_output_options_before_any_work() {
    assertThat(Run.of("diff", "absent", "absent", "--format", "cql").err())
        .contains("diff has no cql format");
    assertThat(Run.of("diff", "absent", "absent", "--output", folder.resolve("no/a.json")).err())
        .contains("there is no folder");
  }

  @Test
  void should_hide_keys_on_request() {
    assertThat(Run.of("diff", before, worse).out()).contains("'it''s'");
    assertThat(Run.of("diff", before, worse, "--redact").out())
        .contains("<hidden-1>")
        .doesNotContain("it''s");
  }

  @Test
  void should_fail_when_standard_output_takes_nothing() throws IOException {
    Writer closed = Writer.nullWriter();
    closed.close();
    var err = new StringWriter();

    int code =
        Keywright.run(
            new PrintWriter(closed),
            new PrintWriter(err),
            "diff",
            before.toString(),
            before.toString());

    assertThat(code).isEqualTo(ExitCode.BAD_INPUT);
    assertThat(err.toString()).contains("cannot write to standard output");
  }
}
