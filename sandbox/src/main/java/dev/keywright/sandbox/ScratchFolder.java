package dev.keywright.sandbox;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A temporary folder that is deleted however this JVM ends: a shell waits on a pipe from here and
 * deletes the folder when the pipe closes.
 */
final class ScratchFolder implements AutoCloseable {
  // Without the line that close() sends, the JVM has died and its nodes need a moment to follow.
  private static final String JANITOR = "trap '' INT HUP TERM; read _ || sleep 1; rm -rf \"$1\"";

  private final Path path;
  private final Process janitor;

  ScratchFolder() throws IOException {
    path = Files.createTempDirectory("keywright-sandbox-").toAbsolutePath();
    janitor =
        new ProcessBuilder("/bin/sh", "-c", JANITOR, "keywright-janitor", path.toString())
            .redirectErrorStream(true)
            .redirectOutput(Redirect.DISCARD)
            .start();
  }

  Path path() {
    return path;
  }

  /** Deletes the folder and waits until it has gone, even on an interrupted thread. */
  @Override
  public synchronized void close() {
    if (!janitor.isAlive()) {
      return;
    }
    try (var pipe = janitor.getOutputStream()) {
      pipe.write('\n');
    } catch (IOException e) {
      throw SandboxException.failure("cannot delete " + path, e);
    }
    janitor.onExit().join();
  }
}
