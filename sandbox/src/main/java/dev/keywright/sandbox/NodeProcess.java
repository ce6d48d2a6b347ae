package dev.keywright.sandbox;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The JVM of one node.
 *
 * <p>Process ids are reused, so each launch puts a random mark on the command line and records it
 * beside the id. A later run of Keywright signals the process only if it still carries that mark.
 *
 * <p>A node ignores the terminal's Ctrl-C and hang-up: its owner decides when it ends. A tethered
 * node has a shell beside it that waits on a pipe from this JVM and kills the node when the pipe
 * closes. The kernel closes it however this JVM ends, and the kill reaches a paused node too.
 */
final class NodeProcess {
  private static final String DETACHED = "trap '' INT HUP; exec \"$@\" </dev/null";
  private static final String TETHERED =
      "trap '' INT HUP; exec 3<&0; (trap '' TERM; read _ <&3; kill -9 $$) >/dev/null 2>&1 & "
          + "exec \"$@\" </dev/null 3<&-";
  private static final Duration KILL_TIME = Duration.ofSeconds(10);

  private final ProcessHandle handle;
  private final String mark;
  private final @Nullable Process child;

  private NodeProcess(ProcessHandle handle, String mark, @Nullable Process child) {
    this.handle = handle;
    this.mark = mark;
    this.child = child;
  }

  static NodeProcess launch(NodeFolder folder, boolean tethered) throws IOException {
    String mark = UUID.randomUUID().toString();
    Process child =
        new ProcessBuilder(
                "/bin/sh",
                "-c",
                tethered ? TETHERED : DETACHED,
                "keywright-sandbox",
                folder.java(),
                "-Dkeywright.sandbox=" + mark,
                "@" + folder.commonOptions(),
                "@" + folder.serverOptions(),
                "dev.keywright.sandbox.NodeLauncher",
                "org.apache.cassandra.service.CassandraDaemon")
            .directory(folder.root().toFile())
            .redirectErrorStream(true)
            .redirectOutput(Redirect.appendTo(folder.log().toFile()))
            .start();
    try {
      folder.process().write(Map.of("pid", child.pid(), "mark", mark));
    } catch (IOException e) {
      child.destroyForcibly();
      throw e;
    }
    return new NodeProcess(child.toHandle(), mark, child);
  }

  /** The process that was last launched from this folder, if it is still running. */
  static Optional<NodeProcess> find(NodeFolder folder) {
    PropertiesFile file = folder.process();
    if (!file.exists()) {
      return Optional.empty();
    }
    String mark = file.read("mark", UUID::fromString).toString();
    return ProcessHandle.of(file.read("pid", Long::valueOf))
        .map(handle -> new NodeProcess(handle, mark, null))
        .filter(NodeProcess::isAlive);
  }

  long pid() {
    return handle.pid();
  }

  boolean isAlive() {
    return child != null
        ? child.isAlive()
        : handle.info().commandLine().filter(line -> line.contains(mark)).isPresent();
  }

  /** Asks Cassandra to shut down cleanly, without waiting for it. */
  void terminate() {
    if (isAlive()) {
      handle.destroy();
    }
  }

  /** Kills the process and waits until it has gone, even on an interrupted thread. */
  void kill() {
    if (isAlive()) {
      handle.destroyForcibly();
    }
    boolean interrupted = Thread.interrupted();
    long deadline = System.nanoTime() + KILL_TIME.toNanos();
    while (isAlive() && System.nanoTime() < deadline) {
      LockSupport.parkNanos(Duration.ofMillis(5).toNanos());
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  /** Sends a signal for which Java has no method. */
  void signal(String name) throws InterruptedException {
    try {
      String command = "kill -" + name + " " + pid();
      if (!isAlive() || new ProcessBuilder("/bin/sh", "-c", command).start().waitFor() != 0) {
        throw SandboxException.failure("process " + pid() + " is no longer running");
      }
    } catch (IOException e) {
      throw SandboxException.failure("cannot signal process " + pid(), e);
    }
  }
}
