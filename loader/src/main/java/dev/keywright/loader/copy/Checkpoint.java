package dev.keywright.loader.copy;

import dev.keywright.core.failure.InputException;
import dev.keywright.core.ring.Partitioner;
import dev.keywright.core.ring.Token;
import dev.keywright.core.ring.TokenRange;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The token ranges that an unfinished copy has written. Thread-safe.
 *
 * <p>The file is a list of {@code (start, end]}, only ever appended to. A range that a kill cut
 * short lacks its bracket, and is copied again; so is everything, if the file is lost.
 */
record Checkpoint(Path file, Partitioner partitioner) {
  private static final Pattern RANGE = Pattern.compile("\\((-?\\p{XDigit}*), (-?\\p{XDigit}*)]");

  boolean exists() {
    return Files.exists(file);
  }

  /** Creates the file, so that a folder that cannot be written fails before the copy begins. */
  void begin() {
    append("\n");
  }

  void add(TokenRange range) {
    append("\n" + range.display());
  }

  /** The rest of the ring. */
  List<TokenRange> remaining() throws IOException {
    List<TokenRange> rest = new ArrayList<>();
    Token reached = partitioner.minimum();
    for (TokenRange range : done()) {
      if (range.start().compareTo(reached) > 0) {
        rest.add(new TokenRange(reached, range.start()));
      }
      if (range.wraps()) {
        return rest;
      }
      reached = range.end().compareTo(reached) > 0 ? range.end() : reached;
    }
    rest.add(new TokenRange(reached, partitioner.minimum()));
    return rest;
  }

  void delete() throws IOException {
    Files.deleteIfExists(file);
  }

  private List<TokenRange> done() throws IOException {
    List<TokenRange> ranges = new ArrayList<>();
    for (String line : Files.readAllLines(file, StandardCharsets.ISO_8859_1)) {
      Matcher range = RANGE.matcher(line);
      try {
        if (range.matches()) {
          ranges.add(
              new TokenRange(partitioner.parse(range.group(1)), partitioner.parse(range.group(2))));
        }
      } catch (IllegalArgumentException damaged) {
        return List.of();
      }
    }
    ranges.sort(Comparator.comparing(TokenRange::start));
    return List.copyOf(ranges);
  }

  private synchronized void append(String text) {
    try {
      Files.createDirectories(file.toAbsolutePath().getParent());
      Files.writeString(file, text, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    } catch (IOException e) {
      throw new InputException(
          "cannot write the copy's progress to %s: %s. Mend that or set XDG_STATE_HOME, then run the same command again."
              .formatted(
                  file, e instanceof AccessDeniedException ? "permission denied" : e.getMessage()),
          e);
    }
  }
}
