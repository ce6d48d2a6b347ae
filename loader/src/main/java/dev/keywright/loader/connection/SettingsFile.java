package dev.keywright.loader.connection;

import dev.keywright.core.failure.InputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads the small UTF-8 files that hold settings and passwords. No error quotes their text. */
public final class SettingsFile {
  private static final int MOST_BYTES = 1 << 20;

  private SettingsFile() {}

  /** The first line of a file, exactly as written. */
  public static String password(Path file) throws IOException {
    return text(file)
        .lines()
        .findFirst()
        .filter(line -> !line.isEmpty())
        .orElseThrow(() -> InputException.at(file.toString(), 1, "there is no password here."));
  }

  static String text(Path file) throws IOException {
    if (Files.isDirectory(file)) {
      throw new InputException(file + ": this is a folder, not a file.");
    }
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(MOST_BYTES + 1);
      if (bytes.length > MOST_BYTES) {
        throw new InputException(file + ": a settings file may hold 1 MiB at most.");
      }
      String text = new String(bytes, StandardCharsets.UTF_8);
      if (text.indexOf(0) >= 0) {
        throw new InputException(file + ": this is not UTF-8 text. Save it as UTF-8.");
      }
      return text.startsWith("\uFEFF") ? text.substring(1) : text;
    }
  }
}
