package dev.keywright.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * Runs the commands once on the examples, so that the JVM can archive the classes that they load.
 * The launcher does this on first use; later starts map that archive instead of reading jars.
 */
final class Rehearsal {
  private Rehearsal() {}

  /** The one argument is the folder of examples. */
  public static void main(String[] args) throws IOException {
    Path examples = Path.of(args[0]);
    for (String format : List.of("text", "json", "html", "markdown")) {
      for (String workload : List.of("chat.yaml", "likes.yaml", "sensors.yaml")) {
        run("design", examples.resolve(workload), "--format", format);
      }
      run("review", examples.resolve("trace-index.cql"), "--format", format);
      run(
          "review",
          examples.resolve("trace-index.cql"),
          "--workload",
          examples.resolve("trace-index.yaml"),
          "--format",
          format);
      run("report", examples, "--format", format);
      run(
          "diff",
          examples.resolve("chat.yaml"),
          examples.resolve("likes.yaml"),
          "--format",
          format);
    }
    readSaved(examples);
    loadDriver();
    Keywright.main(new String[] {"--version"});
  }

  private static void readSaved(Path examples) throws IOException {
    Path saved = Files.createTempFile("keywright", ".json");
    try {
      run("report", examples, "--output", saved);
      run("report", saved);
      run("diff", saved, saved);
    } finally {
      Files.delete(saved);
    }
  }

  /** Connects to a socket of its own that hangs up, which takes the driver through its start-up. */
  private static void loadDriver() throws IOException {
    try (var server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      var _ = CompletableFuture.runAsync(() -> hangUp(server));
      run(
          "measure",
          "any",
          "--host",
          server.getInetAddress().getHostAddress(),
          "--port",
          server.getLocalPort());
    }
  }

  private static void hangUp(ServerSocket server) {
    try (server) {
      server.accept().close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void run(Object... args) {
    var nowhere = new PrintWriter(Writer.nullWriter());
    Keywright.run(
        nowhere, nowhere, Arrays.stream(args).map(String::valueOf).toArray(String[]::new));
  }
}
