package dev.keywright.reports.bundle;

import dev.keywright.core.progress.Progress;
import dev.keywright.core.unit.Counts;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.LongConsumer;

/** Visits every file under some paths once, in the order given and by name within a folder. */
public final class Walk {
  /** The path that stands for standard input. */
  public static final Path STDIN = Path.of("-");

  private static final long MIB = 1 << 20;
  private static final long QUICK_BYTES = 32 * MIB;

  private final Visitor visitor;
  private final Set<Object> seen = new HashSet<>();
  private final List<Path> files = new ArrayList<>();
  private long totalBytes;
  private long readBytes;

  private Walk(Visitor visitor) {
    this.visitor = visitor;
  }

  /**
   * Gives the visitor each file, and each file inside an archive.
   *
   * @throws IOException if a path that was named cannot be opened
   */
  public static void over(List<Path> paths, InputStream stdin, Visitor visitor, Progress progress)
      throws IOException {
    var walk = new Walk(visitor);
    for (Path path : paths) {
      walk.list(path);
    }
    Progress shown = walk.totalBytes < QUICK_BYTES ? Progress.SILENT : progress;
    long steps = walk.totalBytes / MIB;
    try (Progress.Task task = shown.start("Reading " + Counts.format(steps) + " MiB", steps)) {
      for (Path file : walk.files) {
        if (file.equals(STDIN)) {
          walk.read("stdin", stdin, task);
        } else if (Files.isReadable(file) || paths.contains(file)) {
          try (InputStream content = Files.newInputStream(file)) {
            walk.read(file.toString(), content, task);
          }
        } else {
          visitor.damaged(file.toString(), "permission denied");
        }
      }
    }
  }

  private void read(String name, InputStream content, Progress.Task task) throws IOException {
    LongConsumer counter =
        bytes -> {
          long steps = (readBytes + bytes) / MIB - readBytes / MIB;
          readBytes += bytes;
          if (steps > 0) {
            task.advance(steps);
          }
        };
    Unpacking.visit(name, new Meter(content, counter), visitor);
  }

  private void list(Path path) throws IOException {
    if (path.equals(STDIN)) {
      files.add(path);
    } else if (Files.isDirectory(path)) {
      int first = files.size();
      Files.walkFileTree(
          path, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, new Lister(path));
      Collections.sort(files.subList(first, files.size()));
    } else {
      add(path, Files.readAttributes(path, BasicFileAttributes.class));
    }
  }

  private void add(Path file, BasicFileAttributes attributes) {
    if (isNew(file, attributes)) {
      files.add(file);
      totalBytes += attributes.size();
    }
  }

  private boolean isNew(Path path, BasicFileAttributes attributes) {
    return seen.add(
        Objects.requireNonNullElse(attributes.fileKey(), path.toAbsolutePath().normalize()));
  }

  /** Passes over hidden folders, such as .git, and over pipes and devices. */
  private final class Lister extends SimpleFileVisitor<Path> {
    private final Path root;

    Lister(Path root) {
      this.root = root;
    }

    @Override
    public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
      boolean hidden = !folder.equals(root) && String.valueOf(folder.getFileName()).startsWith(".");
      return hidden || !isNew(folder, attributes)
          ? FileVisitResult.SKIP_SUBTREE
          : FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
      if (attributes.isRegularFile()) {
        add(file, attributes);
      }
      return FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult visitFileFailed(Path file, IOException failure) {
      if (!(failure instanceof FileSystemLoopException)) {
        visitor.damaged(file.toString(), "it cannot be opened");
      }
      return FileVisitResult.CONTINUE;
    }
  }
}
