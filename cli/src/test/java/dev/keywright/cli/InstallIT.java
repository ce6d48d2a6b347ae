package dev.keywright.cli;

import static org.assertj.core.api.Assertions.assertThat;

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
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;

/** The release archive and a clone, run as a user would. */
@Tag("install")
@Timeout(600)
class InstallIT {
  private static final long LIMIT = 100L << 20;

  private static Path home;

  @TempDir Path work;

  @BeforeAll
  static void unpack(@TempDir Path folder) throws Exception {
    home = Files.createDirectory(folder.resolve("with a space"));
    String archive = System.getProperty("keywright.archive");
    succeed(
        new ProcessBuilder("tar", "xzf", archive, "--strip-components=1", "-C", home.toString()));
  }

  @Test
  void should_run_through_a_link_from_any_folder() throws Exception {
    Path link = Files.createSymbolicLink(work.resolve("kw"), home.resolve("bin/keywright"));
    String workload = home.resolve("examples/chat.yaml").toString();

    String design =
        succeed(new ProcessBuilder(link.toString(), "design", workload).directory(work.toFile()));

    assertThat(design).contains("((conversation_id, month), message_id DESC)");
  }

  @Test
  void should_hold_the_plugin_the_completion_and_the_man_pages() throws Exception {
    Path completion = home.resolve("share/bash-completion/completions/keywright");

    assertThat(home.resolve("plugin/keywright-plugin.jar")).isNotEmptyFile();
    assertThat(home.resolve("share/man/man1/keywright-sandbox-start.1"))
        .content()
        .contains("\\-\\-nodes");
    assertThat(completion).content().contains("--sstables", "\"warning\"");
    assertThat(home.resolve("share/man/man1/keywright-diff.1")).content().contains("EXAMPLES");
    succeed(new ProcessBuilder("bash", "-n", completion.toString()));
  }

  @Test
  void should_find_fix_and_prove_both_faults_and_leave_nothing_behind() throws Exception {
    String output = succeed(demo(home.resolve("bin/keywright")));

    assertThat(output)
        .containsSubsequence("(conversation_id, month)", "Largest partition")
        .endsWith("out/report.html\n");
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
    Process demo = demo(home.resolve("bin/keywright")).redirectErrorStream(true).start();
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

  /** It builds the project a second time, so it runs only where its group is asked for. */
  @Test
  @EnabledIfSystemProperty(named = "groups", matches = ".*install.*")
  void should_build_and_run_the_demo_from_a_clone_of_the_last_commit() throws Exception {
    String url = "file://" + Path.of("..").toRealPath();
    Path clone = work.resolve("a clone");
    succeed(new ProcessBuilder("git", "clone", url, clone.toString()));

    String output = succeed(demo(clone.resolve("keywright")));

    assertThat(output).contains("Building Keywright", "found, fixed and proven");
  }

  /** Runs a command that must exit with 0, and returns all that it prints. */
  private static String succeed(ProcessBuilder command) throws Exception {
    Process process = command.redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }

  private ProcessBuilder demo(Path launcher) throws IOException {
    var demo = new ProcessBuilder(launcher.toString(), "demo", "--out", "out");
    demo.environment()
        .put(
            "KEYWRIGHT_OPTS",
            "-Xmx256m -Djava.io.tmpdir=" + Files.createDirectory(work.resolve("tmp")));
    return demo.directory(work.toFile());
  }
}
