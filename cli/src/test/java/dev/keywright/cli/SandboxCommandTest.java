package dev.keywright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.Row;
import dev.keywright.sandbox.Sandbox;
import dev.keywright.testkit.TestClusters;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SandboxCommandTest {
  @TempDir Path parent;

  @Test
  void should_start_report_and_stop_a_sandbox() {
    Path folder = parent.resolve("my sandbox");
    Run start =
        Run.of(
            "sandbox",
            "start",
            "--dir",
            folder,
            "--no-plugin",
            "--partitioner=ordered",
            "--format=json");
    assertThat(start.code()).as(start.err()).isZero();

    try (Sandbox sandbox = Sandbox.find(folder).orElseThrow()) {
      assertThat(start.out())
          .contains("\"port\": " + sandbox.node(0).port(), "\"jmxPort\"", "\"running\": true");
      assertThat(sandbox.node(0).dataDir().resolve("system")).isDirectory();
      try (CqlSession session = TestClusters.connect(sandbox)) {
        Row local = session.execute("SELECT data_center, partitioner FROM system.local").one();
        assertThat(local.getString(0)).isEqualTo("datacenter1");
        assertThat(local.getString(1)).endsWith("ByteOrderedPartitioner");
      }
      Run again = Run.of("sandbox", "start", "--dir", folder);
      assertThat(again.code()).isEqualTo(ExitCode.BAD_INPUT);
      assertThat(again.err()).contains("already running");

      assertThat(Run.of("sandbox", "stop", "--dir", folder).code()).isZero();

      assertThat(sandbox.node(0).isRunning()).isFalse();
      assertThat(Run.of("sandbox", "status", "--dir", folder).out()).contains("Stopped");
    }
  }

  @Test
  void should_say_that_a_folder_holds_no_sandbox() {
    Run stop = Run.of("sandbox", "stop", "--dir", parent);

    assertThat(stop.code()).isZero();
    assertThat(stop.out()).contains("There is no sandbox");
    assertThat(parent).isEmptyDirectory();
  }
}
