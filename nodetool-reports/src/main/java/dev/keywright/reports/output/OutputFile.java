package dev.keywright.reports.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keywright.core.failure.InputException;
import dev.keywright.reports.text.Medium;
import java.io.BufferedWriter;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.concurrent.ThreadLocalRandom;

/**
 * A file that is written whole or not at all.
 *
 * <p>The text goes to a draft beside the file, which takes the file's place, and its permissions,
 * once it is on disk. A link is followed. A device or pipe cannot be replaced and is written
 * directly. Streams are used, not channels, because a partial result is written after an interrupt.
 */
public final class OutputFile {
  /** What goes into the file. */
  @FunctionalInterface
  public interface Content {
    void writeTo(Writer out) throws IOException;
  }

  private final Path path;

  private OutputFile(Path path) {
    this.path = path;
  }

  /**
   * Checks now that the file could be written, and changes nothing.
   *
   * @throws InputException if it could not
   */
  public static OutputFile at(Path path) {
    var file = new OutputFile(path);
    Path folder = path.toAbsolutePath().getParent();
    if (folder == null || Files.isDirectory(path)) {
      throw file.refusal("it is a folder; name a file in it");
    } else if (!Files.isDirectory(folder)) {
      throw file.refusal("there is no folder " + folder);
    } else if (Files.exists(path) && !Files.isWritable(path)) {
      throw file.refusal("permission denied");
    }
    try {
      if (!file.special()) {
        Files.delete(createDraft(file.target()));
      }
    } catch (IOException e) {
      throw file.failure(e);
    }
    return file;
  }

  /** Writes a report to the file. */
  public void write(Report report, Format format) {
    write(out -> format.write(report, out, Medium.FILE));
  }

  /**
   * Writes the file in UTF-8.
   *
   * @throws InputException if that fails, leaving any earlier file as it was
   */
  public void write(Content content) {
    try {
      if (special()) {
        fill(path, content);
      } else {
        replace(target(), content);
      }
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private static void replace(Path target, Content content) throws IOException {
    Path draft = createDraft(target);
    try {
      var earlier = Files.getFileAttributeView(target, PosixFileAttributeView.class);
      if (earlier != null && Files.exists(target)) {
        Files.setPosixFilePermissions(draft, earlier.readAttributes().permissions());
      }
      fill(draft, content);
      Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  private static void fill(Path file, Content content) throws IOException {
    try (var stream = new FileOutputStream(file.toFile());
        var out = new BufferedWriter(new OutputStreamWriter(stream, UTF_8))) {
      content.writeTo(out);
      out.flush();
      if (Files.isRegularFile(file)) {
        stream.getFD().sync();
      }
    }
  }

  private static Path createDraft(Path target) throws IOException {
    String name = ".keywright-" + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".tmp";
    return Files.createFile(target.resolveSibling(name));
  }

  private boolean special() {
    return Files.exists(path) && !Files.isRegularFile(path);
  }

  private Path target() throws IOException {
    return Files.exists(path) ? path.toRealPath() : path.toAbsolutePath();
  }

  private InputException refusal(String cause) {
    return new InputException("cannot write " + path + ": " + cause);
  }

  private InputException failure(IOException e) {
    String cause =
        switch (e) {
          case AccessDeniedException _ -> "permission denied";
          case FileSystemException system ->
              system.getReason() == null ? "no file can be created there" : system.getReason();
          default -> e.getMessage();
        };
    return new InputException("cannot write " + path + ": " + cause, e);
  }
}
