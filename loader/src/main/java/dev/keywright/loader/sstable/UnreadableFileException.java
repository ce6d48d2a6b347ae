package dev.keywright.loader.sstable;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** A file of an SSTable is missing, damaged or of an unknown format. The message names it. */
final class UnreadableFileException extends RuntimeException {
  private static final long serialVersionUID = 1;

  UnreadableFileException(Path file, String problem) {
    super(file + " " + problem);
  }

  UnreadableFileException(Path file, IOException cause) {
    super(file + " " + problem(cause), cause);
  }

  private static String problem(IOException cause) {
    return switch (cause) {
      case NoSuchFileException _ -> "is missing";
      case AccessDeniedException _ -> "cannot be read: permission denied";
      default -> "cannot be read: " + cause.getMessage();
    };
  }
}
