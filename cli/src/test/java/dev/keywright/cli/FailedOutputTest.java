package dev.keywright.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The operating system refuses the output of a real process. */
@Tag("fault")
@EnabledOnOs(OS.LINUX)
class FailedOutputTest {
  private static final Path INPUT = Path.of("../examples/nodetool.txt");
  private static final String NO_STDOUT =
      "keywright: cannot write to standard output: the pipe is closed or the disk is full\n";

  @TempDir Path folder;

  @Test
  void should_keep_the_earlier_file_and_leave_no_draft_when_the_new_one_does_not_fit()
      throws Exception {
    Path file = Files.writeString(folder.resolve("report.html"), "earlier");

    Process report = start("ulimit -f 8; exec \"$@\" --output report.html");

    assertThat(refusal(report)).isEqualTo("keywright: cannot write report.html: File too large\n");
    assertThat(file).hasContent("earlier");
    assertThat(folder.toFile().list()).containsExactly("report.html");
  }

  @Test
  void should_fail_when_the_disk_behind_standard_output_is_full() throws Exception {
    assertThat(refusal(start("exec \"$@\" >/dev/full"))).isEqualTo(NO_STDOUT);
  }

  @Test
  void should_fail_when_the_reader_has_gone() throws Exception {
    Process report = start("exec \"$@\"");

    report.getInputStream().close();

    assertThat(refusal(report)).isEqualTo(NO_STDOUT);
  }

  /** Runs a script whose arguments are a report that waits for its standard input. */
  private Process start(String script) throws IOException {
    var shell = new ProcessBuilder("sh", "-c", script, "sh").directory(folder.toFile());
    shell
        .command()
        .addAll(
            List.of(
                Path.of(System.getProperty("java.home"), "bin/java").toString(),
                "-XX:-UsePerfData",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Keywright.class.getName(),
                "report",
                "-"));
    shell.environment().put("LC_ALL", "C");
    shell.environment().remove("JAVA_TOOL_OPTIONS");
    return shell.start();
  }

  /** Gives the report its input, and returns the error with which it must end. */
  private static String refusal(Process report) throws IOException, InterruptedException {
    try (OutputStream stdin = report.getOutputStream()) {
      Files.copy(INPUT, stdin);
    }
    String error = new String(report.getErrorStream().readAllBytes(), UTF_8);
    assertThat(report.waitFor()).as(error).isEqualTo(ExitCode.BAD_INPUT);
    return error;
  }
}
