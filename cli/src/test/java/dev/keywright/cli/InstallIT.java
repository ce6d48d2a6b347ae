package dev.keywright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The release archive, unpacked and run as a user would. */
@Tag("install")
@Timeout(600)
class InstallIT {
  private static final long LIMIT = 100L << 20;

  private static Path home;

  @TempDir Path work;

  @BeforeAll
  static void unpack(@TempDir Path folder) throws Exception {
    home = Files.createDirectory(folder.resolve("with a space"));
    Process tar =
        new ProcessBuilder(
                "tar",
                "xzf",
                System.getProperty("keywright.archive"),
                "--strip-components=1",
                "-C",
                home.toString())
            .start();
    assertThat(tar.waitFor()).isZero();
  }

  @Test
  void should_run_through_a_link_from_any_folder() throws Exception {
    Path link = Files.createSymbolicLink(work.resolve("kw"), home.resolve("bin/keywright"));

    Process design =
        new ProcessBuilder(link.toString(), "design", home.resolve("examples/chat.yaml").toString())
            .directory(work.toFile())
            .start();

    assertThat(design.getInputStream())
        .asString(StandardCharsets.UTF_8)
        .contains("((conversation_id, month), message_id DESC)");
    assertThat(design.waitFor()).isZero();
  }

  @Test
  void should_hold_the_plugin_the_completion_and_the_man_pages() throws Exception {
    Path completion = home.resolve("share/bash-completion/completions/keywright");

    assertThat(home.resolve("plugin/keywright-plugin.jar")).isNotEmptyFile();
    assertThat(home.resolve("share/man/man1/keywright-sandbox-start.1"))
        .content()
        .contains("\\-\\-nodes");
    assertThat(completion).content().contains("--sstables");
    assertThat(new ProcessBuilder("bash", "-n", completion.toString()).start().waitFor()).isZero();
  }

  @Test
  void should_find_fix_and_prove_both_faults_and_leave_nothing_behind() throws Exception {
    Path log = work.resolve("log");

    int code = demo().redirectErrorStream(true).redirectOutput(log.toFile()).start().waitFor();

    assertThat(code).as(Files.readString(log)).isZero();
    JsonNode tables =
        new ObjectMapper().readTree(work.resolve("out/report.json").toFile()).get("tables");
    assertThat(tables.at("/0/largest/0/bytes").asLong()).isGreaterThan(LIMIT);
    assertThat(tables.at("/1/largest/0/bytes").asLong()).isBetween(1L, LIMIT / 2);
    assertThat(tables.at("/1/rows").asLong()).isPositive().isEqualTo(tables.at("/0/rows").asLong());
    assertThat(tables.at("/3/hottest/0/writes").asLong())
        .isPositive()
        .isLessThan(tables.at("/2/hottest/0/writes").asLong() / 4);
    assertThat(work.resolve("out/report.html")).content().contains("found, fixed and proven");
    assertThat(work.resolve("tmp")).isEmptyDirectory();
  }

  @Test
  @Tag("fault")
  void should_leave_no_node_and_no_data_when_the_demo_is_interrupted() throws Exception {
    Process demo = demo().redirectErrorStream(true).start();
    BufferedReader output = demo.inputReader();
    assertThat(output.lines().anyMatch(line -> line.startsWith("Writing history"))).isTrue();
    List<ProcessHandle> nodes = demo.children().toList();
    List<ProcessHandle> withTheirWatchers = demo.descendants().toList();

    demo.toHandle().destroy();

    assertThat(output.lines()).contains("keywright: interrupted");
    assertThat(demo.waitFor()).isEqualTo(130);
    assertThat(nodes).hasSizeGreaterThanOrEqualTo(3).noneMatch(ProcessHandle::isAlive);
    assertThat(withTheirWatchers)
        .allSatisfy(process -> assertThat(process.onExit()).succeedsWithin(Duration.ofSeconds(20)));
    assertThat(work.resolve("tmp")).isEmptyDirectory();
    assertThat(work.resolve("out")).isEmptyDirectory();
  }

  private ProcessBuilder demo() throws IOException {
    var demo = new ProcessBuilder(home.resolve("bin/keywright").toString(), "demo", "--out", "out");
    demo.environment()
        .put(
            "KEYWRIGHT_OPTS",
            "-Xmx256m -Djava.io.tmpdir=" + Files.createDirectory(work.resolve("tmp")));
    return demo.directory(work.toFile());
  }
}
