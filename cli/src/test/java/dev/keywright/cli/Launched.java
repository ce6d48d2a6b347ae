package dev.keywright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** The installed command in a process of its own, which a test can freeze midway and signal. */
final class Launched implements AutoCloseable {
  private static final long HANG_SECONDS = 120;

  private final Process process;
  private final Process signaller;
  private final StringWriter err = new StringWriter();
  private final CompletableFuture<Void> frozen = new CompletableFuture<>();
  private final CompletableFuture<Void> ended = new CompletableFuture<>();

  /**
   * Runs {@code keywright ARGUMENTS} in a folder, which also takes its temporary and state files.
   *
   * @param first shell commands to run before it
   */
  Launched(Path folder, String first, String arguments) throws IOException {
    String launcher = System.getProperty("keywright.home") + "/bin/keywright";
    var builder =
        new ProcessBuilder("sh", "-c", first + "\nexec nice sh \"$0\" " + arguments, launcher);
    Path tmp = Files.createDirectories(folder.resolve("tmp"));
    builder.environment().put("XDG_STATE_HOME", folder.resolve("state").toString());
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    builder
        .environment()
        .put("KEYWRIGHT_OPTS", "-Xmx256m -XX:TieredStopAtLevel=1 -Djava.io.tmpdir=" + tmp);
    process =
        builder.directory(folder.toFile()).redirectOutput(folder.resolve("out").toFile()).start();
    // Started now, so that a signal arrives at once.
    String relay = "while read name; do kill -$name " + process.pid() + "; echo; done";
    signaller = new ProcessBuilder("sh", "-c", relay).start();
  }

  /** Follows the command, and freezes it once it has printed a line and the condition holds. */
  Launched freezeAt(String line, Callable<Boolean> condition) {
    new Thread(() -> follow(line, condition)).start();
    return this;
  }

  /** Follows the command to its end. */
  Launched unhindered() {
    return freezeAt("\0", () -> true);
  }

  void awaitFrozen() throws Exception {
    CompletableFuture.anyOf(frozen, ended).get(HANG_SECONDS, TimeUnit.SECONDS);
    assertThat(frozen).as("it ended too soon: %s", err).isCompleted();
  }

  void signal(String name) throws IOException {
    if (process.isAlive()) {
      signaller.outputWriter().append(name).append('\n').flush();
      signaller.inputReader().readLine();
    }
  }

  int awaitExit() throws Exception {
    assertThat(process.waitFor(HANG_SECONDS, TimeUnit.SECONDS)).as("it hangs: %s", err).isTrue();
    ended.get();
    return process.exitValue();
  }

  String err() {
    return err.toString();
  }

  @Override
  public void close() {
    List.of(process, signaller).forEach(Process::destroyForcibly);
  }

  private void follow(String marker, Callable<Boolean> condition) {
    try (var lines = process.errorReader()) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        if (!frozen.isDone() && line.startsWith(marker)) {
          while (process.isAlive() && !condition.call()) {
            Thread.sleep(20);
          }
          signal("STOP");
          frozen.complete(null);
        }
        err.append(line).append('\n');
      }
      ended.complete(null);
    } catch (Exception e) {
      ended.completeExceptionally(e);
    }
  }
}
