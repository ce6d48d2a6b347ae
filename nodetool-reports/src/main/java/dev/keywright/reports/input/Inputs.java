package dev.keywright.reports.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keywright.core.failure.InputException;
import dev.keywright.core.measurement.Measurement;
import dev.keywright.core.progress.Progress;
import dev.keywright.reports.bundle.Visitor;
import dev.keywright.reports.bundle.Walk;
import dev.keywright.reports.evidence.Evidence;
import dev.keywright.reports.saved.SavedMeasurement;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;

/** Reads whatever a user has about one cluster into one measurement. */
public final class Inputs {
  private static final int HEAD = 4096;

  /** With its keys sorted, as by {@code jq -S}, a saved measurement begins with its cluster. */
  private static final Pattern SAVED =
      Pattern.compile(
          "\\s*\\{(.*\"formatVersion\"|\\s*\"cluster\"\\s*:\\s*\\{\\s*\"name\")\\s*:",
          Pattern.DOTALL);

  /** Text has next to none of these; compressed or binary data has one in ten. */
  private static final int CONTROL_CHARACTERS_IN_TEXT = HEAD / 50;

  private final Evidence evidence = new Evidence();
  private final SeenWarnings warnings = new SeenWarnings();
  private final Skips skips = new Skips();

  private Inputs() {}

  /**
   * Reads files, folders and archives; {@link Walk#STDIN} stands for {@code stdin}. What is skipped
   * is named in the notes, and what is damaged also makes the measurement partial.
   *
   * @param sampled how long toppartitions ran, for samples whose command was not pasted
   * @throws InputException if nothing was of use, or an input passes a limit
   */
  public static Measurement read(
      List<Path> paths, InputStream stdin, @Nullable Duration sampled, Progress progress)
      throws IOException {
    var inputs = new Inputs();
    Walk.over(paths, stdin, inputs.new Sorter(), progress);
    return inputs.measurement(sampled);
  }

  private Measurement measurement(@Nullable Duration sampled) {
    if (evidence.hasFigures()) {
      return evidence.merge(sampled, skips.gaps(), skips.notes());
    }
    String advice =
        evidence.hasSchema()
            ? "a schema holds no sizes or traffic. Add nodetool tablestats, or use keywright review."
            : "give the output of nodetool tablestats, tablehistograms, toppartitions, status or ring, a log with warnings, or a saved measurement.";
    throw new InputException(
        Stream.concat(Stream.of("no usable input: " + advice), skips.notes().stream())
            .collect(Collectors.joining("\n")));
  }

  /** Sends each file to its reader. */
  private final class Sorter implements Visitor {
    @Override
    public void file(String name, InputStream content) throws IOException {
      content.mark(HEAD);
      var start = new StringWriter();
      text(new ByteArrayInputStream(content.readNBytes(HEAD))).transferTo(start);
      content.reset();
      String head = start.toString();
      if (SAVED.matcher(head).lookingAt()) {
        saved(name, content);
      } else if (isBinary(head)
          || !TextReader.read(text(content), new Page(name, evidence, warnings), skips)) {
        skips.unrecognised(name, head);
      }
    }

    @Override
    public void damaged(String name, String cause) {
      skips.damaged(name, cause);
    }

    private void saved(String name, InputStream content) throws IOException {
      try {
        evidence.saved(SavedMeasurement.read(name, content));
      } catch (InputException e) {
        skips.damaged(name, String.valueOf(e.getMessage()));
      }
    }
  }

  /** UTF-8, or the UTF-16 that PowerShell's {@code >} writes. */
  private static Reader text(InputStream content) throws IOException {
    BOMInputStream marked =
        BOMInputStream.builder()
            .setInputStream(content)
            .setByteOrderMarks(ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE, ByteOrderMark.UTF_8)
            .get();
    return new InputStreamReader(
        marked, marked.hasBOM() ? Charset.forName(marked.getBOMCharsetName()) : UTF_8);
  }

  /** NUL does not count: a log that was truncated in place starts with a run of them. */
  private static boolean isBinary(String head) {
    return head.chars()
            .filter(c -> c > 0 && c < ' ' && c != '\u001b' && !Character.isWhitespace(c))
            .count()
        > CONTROL_CHARACTERS_IN_TEXT;
  }
}
