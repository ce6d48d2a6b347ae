package dev.keywright.sandbox;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The jars of a Cassandra server, one of which is the agent that measures its memtables. */
record ServerJars(List<Path> jars, Path memoryMeter) {
  static ServerJars in(Path folder) {
    try (Stream<Path> files = Files.list(folder.toAbsolutePath())) {
      List<Path> jars = files.filter(file -> file.toString().endsWith(".jar")).sorted().toList();
      Path jamm =
          jars.stream()
              .filter(jar -> jar.getFileName().toString().startsWith("jamm-"))
              .findFirst()
              .orElseThrow(() -> missing(folder));
      return new ServerJars(jars, jamm);
    } catch (IOException _) {
      throw missing(folder);
    }
  }

  private static SandboxException missing(Path folder) {
    return SandboxException.badRequest(
        folder + " does not hold the jars of a Cassandra server. Build or unpack Keywright again.");
  }
}
