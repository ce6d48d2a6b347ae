package dev.keywright.sandbox;

import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import java.util.Properties;
import java.util.function.Function;

/** A small file of facts that one run of Keywright leaves for the next. */
record PropertiesFile(Path path) {
  boolean exists() {
    return Files.exists(path);
  }

  /** Replaces the file in one step, so that a reader never sees half of it. */
  void write(Map<String, ?> values) throws IOException {
    Properties properties = new Properties();
    values.forEach((key, value) -> properties.setProperty(key, value.toString()));
    Path draft = path.resolveSibling(path.getFileName() + ".new");
    try (Writer out = Files.newBufferedWriter(draft)) {
      properties.store(out, "Written by Keywright's sandbox");
    }
    Files.move(draft, path, StandardCopyOption.ATOMIC_MOVE);
  }

  <T> T read(String key, Function<String, T> parser) {
    try (Reader in = Files.newBufferedReader(path)) {
      Properties properties = new Properties();
      properties.load(in);
      String value = properties.getProperty(key);
      if (value == null) {
        throw damaged(key);
      }
      return parser.apply(value);
    } catch (IOException | IllegalArgumentException _) {
      throw damaged(key);
    }
  }

  private SandboxException damaged(String key) {
    return SandboxException.badRequest(
        "%s is missing or damaged: cannot read '%s'. Delete the sandbox's folder or use another --dir."
            .formatted(path, key));
  }
}
