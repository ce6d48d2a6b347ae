package dev.keywright.sandbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SandboxTest {
  private static final Path JARS = Path.of("cassandra-5.0/target/jars");
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  @TempDir Path folder;

  /** A program that owns a throwaway sandbox. */
  static final class Owner {
    public static void main(String[] args) throws InterruptedException {
      Sandbox.builder(JARS).quickStart().start();
      Thread.sleep(PATIENCE.toMillis());
    }
  }

  @Test
  @Tag("fault")
  void should_leave_no_process_or_file_when_its_owner_is_killed() throws Exception {
    Process owner =
        new ProcessBuilder(
                JavaRuntime.choose(null).binary().toString(),
                "-Djava.io.tmpdir=" + folder,
                "-cp",
                System.getProperty("java.class.path"),
                Owner.class.getName())
            .start();
    try {
      assertThat(Poll.until(PATIENCE, () -> !launchedNodes().isEmpty())).isTrue();
      NodeProcess node = launchedNodes().get(0);
      node.signal("STOP");

      owner.destroyForcibly();

      assertThat(Poll.until(PATIENCE, () -> !node.isAlive() && children().isEmpty())).isTrue();
    } finally {
      owner.destroyForcibly();
    }
  }

  @Test
  void should_not_stop_a_process_that_has_taken_over_a_recorded_id() throws Exception {
    Process stranger = new ProcessBuilder("sleep", "60").start();
    try {
      stoppedSandbox().process().write(Map.of("pid", stranger.pid(), "mark", UUID.randomUUID()));
      Sandbox sandbox = Sandbox.find(folder).orElseThrow();

      sandbox.stop();

      assertThat(sandbox.node(0).isRunning()).isFalse();
      assertThat(stranger.isAlive()).isTrue();
    } finally {
      stranger.destroy();
    }
  }

  @Test
  void should_refuse_to_change_the_ring_of_a_sandbox_that_holds_data() throws IOException {
    stoppedSandbox();

    assertThatThrownBy(() -> Sandbox.builder(JARS).nodes(3).startIn(folder))
        .hasMessageContainingAll("1 node", "3 nodes", "--dir");
  }

  @Test
  void should_not_write_into_a_folder_that_it_did_not_make() throws IOException {
    Path foreign = Files.createDirectory(folder.resolve("node1"));

    assertThatThrownBy(() -> Sandbox.builder(JARS).startIn(folder))
        .hasMessageContaining("is not part of a sandbox");
    assertThat(foreign).isEmptyDirectory();
  }

  @Test
  void should_refuse_a_folder_that_cannot_be_on_a_class_path() {
    assertThatThrownBy(() -> Sandbox.builder(JARS).startIn(folder.resolve("12:30")))
        .hasMessageContaining("has a colon");
  }

  @Test
  void should_refuse_too_few_or_too_many_nodes() {
    for (int nodes : new int[] {0, 7}) {
      assertThatThrownBy(() -> Sandbox.builder(JARS).nodes(nodes).start())
          .isInstanceOfSatisfying(
              SandboxException.class, e -> assertThat(e.isBadRequest()).isTrue())
          .hasMessage("a sandbox has 1 to 6 nodes, not " + nodes);
    }
  }

  @Test
  void should_say_what_to_do_about_a_jdk_that_cannot_run_cassandra() throws IOException {
    Path java = Files.createDirectory(folder.resolve("bin")).resolve("java");
    Files.writeString(java, "#!/bin/sh\necho 'openjdk version \"99.0.1\" 2062-10-21' >&2\n");
    assertThat(java.toFile().setExecutable(true)).isTrue();

    assertThatThrownBy(() -> Sandbox.builder(JARS).java(folder).start())
        .hasMessageContainingAll("Java 99", "JDK 17, 21 or 25", "--java", "KEYWRIGHT_SANDBOX_JAVA");
  }

  @Test
  void should_report_why_a_node_did_not_start() {
    SandboxBuilder builder =
        Sandbox.builder(JARS).quickStart().everyNode(node -> node.yaml("no_such_setting", "1"));

    assertThatThrownBy(builder::start)
        .hasMessageContainingAll("stopped while starting", "no_such_setting");
  }

  @Test
  void should_step_aside_from_a_port_that_is_taken() throws IOException {
    Endpoint first = free(1, false).get(0);
    try (ServerSocket taken = new ServerSocket(first.port(), 1, InetAddress.getLoopbackAddress())) {
      assertThat(free(3, false)).extracting(Endpoint::port).doesNotContain(taken.getLocalPort());
    }
  }

  @Test
  void should_give_nodes_on_one_address_distinct_ports() {
    List<Endpoint> endpoints = free(6, true);

    assertThat(endpoints).extracting(Endpoint::address).containsOnly("127.0.0.1");
    assertThat(endpoints.stream().flatMap(e -> Stream.of(e.port(), e.jmxPort(), e.storagePort())))
        .doesNotHaveDuplicates();
  }

  @Test
  void should_keep_two_starting_sandboxes_off_each_others_ports() {
    try (var first = new PortClaims()) {
      Endpoint claimed = first.claimFree(1, false).get(0);
      Endpoint other = free(1, false).get(0);

      assertThat(List.of(other.port(), other.jmxPort(), other.storagePort()))
          .doesNotContain(claimed.port(), claimed.jmxPort(), claimed.storagePort());
    }
  }

  private static List<Endpoint> free(int nodes, boolean oneAddress) {
    try (var ports = new PortClaims()) {
      return ports.claimFree(nodes, oneAddress);
    }
  }

  private NodeFolder stoppedSandbox() throws IOException {
    NodeFolder node = NodeFolder.of(folder, 0);
    Files.createDirectory(node.root());
    node.describe(free(1, false).get(0), Path.of("java"), false);
    RingShape.DEFAULT.saveIn(folder);
    return node;
  }

  private List<NodeProcess> launchedNodes() {
    return children().stream()
        .flatMap(sandbox -> NodeProcess.find(NodeFolder.of(sandbox, 0)).stream())
        .toList();
  }

  private List<Path> children() {
    return Stream.of(folder.toFile().list()).map(folder::resolve).toList();
  }
}
