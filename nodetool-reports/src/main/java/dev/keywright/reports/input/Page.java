package dev.keywright.reports.input;

import dev.keywright.reports.evidence.Evidence;
import dev.keywright.reports.evidence.Reporter;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The file being read, and what its earlier lines say about the present one. */
final class Page {
  private static final String DATACENTER = "Datacenter:";
  private static final Pattern COLOUR = Pattern.compile("\\e\\[[\\d;]*+[mK]");

  private final String file;
  private final Reporter filedUnder;
  private final Evidence evidence;
  private final SeenWarnings warnings;
  private Reporter node;
  private @Nullable Prompt prompt;
  private @Nullable String datacenter;
  private String previous = "";
  private String raw = "";
  private long number;

  Page(String file, Evidence evidence, SeenWarnings warnings) {
    this.file = file;
    this.evidence = evidence;
    this.warnings = warnings;
    filedUnder = NodeNames.of(file);
    node = filedUnder;
  }

  /** Moves to the next line, and returns it without indentation or the marks of a paste. */
  String advance(String text) {
    number++;
    if (!raw.isBlank()) {
      previous = raw;
    }
    raw = text.startsWith(">") ? text.substring(1) : text;
    if (raw.indexOf('\u00a0') >= 0 || raw.indexOf('\ufeff') >= 0) {
      raw = raw.replace('\u00a0', ' ').replace("\ufeff", "");
    }
    // Only where the line starts with one: further on, an escape may be part of a key.
    if (raw.startsWith("\u001b")) {
      raw = COLOUR.matcher(raw).replaceAll("");
    }
    String line = raw.strip();
    if (line.startsWith(DATACENTER)) {
      datacenter = line.substring(DATACENTER.length()).strip();
    }
    return line;
  }

  /** What follows was printed by this command. */
  void follow(Prompt command) {
    prompt = command;
    datacenter = null;
    node =
        command.node().filter(host -> host.certain() || !filedUnder.certain()).orElse(filedUnder);
  }

  /** The last pasted command, if it is one of these. */
  Optional<Prompt> command(String... names) {
    return Optional.ofNullable(prompt).filter(command -> List.of(names).contains(command.name()));
  }

  String file() {
    return file;
  }

  long number() {
    return number;
  }

  /** The present line with its indentation. */
  String raw() {
    return raw;
  }

  /** The last line before this one that was not blank, with its indentation. */
  String previous() {
    return previous;
  }

  Reporter node() {
    return node;
  }

  /** The last datacenter heading. */
  @Nullable String datacenter() {
    return datacenter;
  }

  Evidence evidence() {
    return evidence;
  }

  /** Whether no other file has held this log entry. */
  boolean isFirstSighting(String entry) {
    return warnings.isFirst(entry, this);
  }
}
