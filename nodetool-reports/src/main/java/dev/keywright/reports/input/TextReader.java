package dev.keywright.reports.input;

import java.io.IOException;
import java.io.Reader;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Hands each line of a text to the format that it belongs to, so that one file may hold several
 * outputs, with prompts and remarks between them.
 */
final class TextReader {
  private static final List<Format> FORMATS =
      List.of(
          LogWarnings::open,
          TablestatsText::open,
          TablestatsJson::open,
          TablestatsYaml::open,
          TableHistograms::open,
          TopPartitions::open,
          Status::open,
          RingListing::open,
          DescribeRing::open,
          NodeDescription::open,
          SSTablePartitionsCsv::open,
          SchemaDump::open);

  /** After this many lines that are not its own, an output has ended. */
  private static final int MAX_STRAY_LINES = 1000;

  private final Page page;
  private final Skips skips;
  private Format.@Nullable Section section;
  private int strayLines;
  private boolean recognised;

  private TextReader(Page page, Skips skips) {
    this.page = page;
    this.skips = skips;
  }

  /** Reads a whole text, and returns whether any of it was in a known format. */
  static boolean read(Reader text, Page page, Skips skips) throws IOException {
    var reader = new TextReader(page, skips);
    var lines = new Lines(text);
    try {
      for (String raw = lines.next(); raw != null; raw = lines.next()) {
        String line = page.advance(raw);
        if (!line.isEmpty()) {
          reader.offer(line);
        }
      }
    } finally {
      reader.close();
    }
    return reader.recognised;
  }

  private void offer(String line) {
    Optional<Prompt> prompt = Prompt.of(line);
    if (prompt.isPresent()) {
      close();
      page.follow(prompt.get());
    } else if (section != null && section.mayGiveUp(line) && open(line)) {
      strayLines = take(line) ? 0 : 1;
    } else if (take(line) || (open(line) && take(line))) {
      strayLines = 0;
    } else if (++strayLines == MAX_STRAY_LINES) {
      close();
    }
  }

  private boolean open(String line) {
    for (Format format : FORMATS) {
      Format.Section opened = format.open(line, page);
      if (opened != null) {
        close();
        section = opened;
        return true;
      }
    }
    return false;
  }

  private boolean take(String line) {
    try {
      return section != null && section.take(line);
    } catch (IllegalArgumentException | ArithmeticException e) {
      malformed(e);
      return true;
    }
  }

  private void close() {
    Format.Section ended = section;
    section = null;
    try {
      if (ended != null) {
        ended.close();
        recognised |= ended.wasOfUse();
      }
    } catch (IllegalArgumentException | ArithmeticException e) {
      malformed(e);
    }
  }

  private void malformed(RuntimeException problem) {
    recognised = true;
    skips.malformed(page.file(), page.number(), String.valueOf(problem.getMessage()));
  }
}
