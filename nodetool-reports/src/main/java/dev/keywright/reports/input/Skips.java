package dev.keywright.reports.input;

import dev.keywright.core.measurement.Coverage;
import dev.keywright.core.unit.Counts;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What could not be read, in a few sentences however many files there were. */
final class Skips {
  private static final int NAMES_SHOWN = 100;
  private static final int DAMAGED_SHOWN = 10;
  private static final Pattern NODETOOL_ERROR =
      Pattern.compile(
          "(?m)^\\W{0,4}(nodetool: |error: |Error: |Exception in thread|Failed to connect|See 'nodetool help|-- StackTrace --)");
  private static final Pattern LOG_ENTRY =
      Pattern.compile("\\b(TRACE|DEBUG|INFO|WARN|ERROR) .{0,200}?\\d\\d:\\d\\d:\\d\\d");

  private final Map<String, Names> skipped = new LinkedHashMap<>();
  private final List<String> problems = new ArrayList<>();
  private @Nullable String lastDamaged;
  private long damaged;

  /** Files of one name, such as each node's cassandra.yaml. */
  private record Group(String first, int files) {
    String text() {
      return files == 1 ? first : first + " and " + (files - 1) + " more of that name";
    }
  }

  /** The files that were skipped for one reason. Only the names that will be shown are kept. */
  private static final class Names {
    private final Map<String, Group> groups = new LinkedHashMap<>();
    private long others;

    void add(String file) {
      String name = file.substring(file.lastIndexOf('/') + 1);
      if (groups.size() < NAMES_SHOWN || groups.containsKey(name)) {
        groups.merge(
            name, new Group(file, 1), (known, _) -> new Group(known.first(), known.files() + 1));
      } else {
        others++;
      }
    }

    String text() {
      return groups.values().stream().map(Group::text).collect(Collectors.joining("; "))
          + (others > 0 ? "; and " + Counts.of(others, "other file") : "");
    }
  }

  /** A file in no known format, sorted by how it starts. */
  void unrecognised(String file, String head) {
    String reason;
    if (head.isBlank()) {
      reason = "empty";
    } else if (head.contains("Nothing recorded during sampling period")) {
      reason = "a sample that caught no requests";
    } else if (LOG_ENTRY.matcher(head).find()) {
      reason = "a log with no warning about partitions or tombstones";
    } else if (NODETOOL_ERROR.matcher(head).find()) {
      reason = "an error message from nodetool in place of its output";
    } else {
      reason = "not a format that Keywright reads";
    }
    skipped.computeIfAbsent(reason, _ -> new Names()).add(file);
  }

  void malformed(String file, long line, String problem) {
    damaged(file, file + ":" + line + ": " + problem);
  }

  /** Files are read one after another, and only the first problem of each is told. */
  void damaged(String file, String cause) {
    if (!file.equals(lastDamaged) && damaged++ < DAMAGED_SHOWN) {
      problems.add(cause.startsWith(file) ? cause : file + ": " + cause);
    }
    lastDamaged = file;
  }

  /** A figure may be missing wherever a file was read only in part. */
  List<Coverage.Gap> gaps() {
    return damaged == 0
        ? List.of()
        : List.of(
            new Coverage.Gap(
                null, null, Counts.of(damaged, "input") + " could be read only in part"));
  }

  List<String> notes() {
    List<String> notes = new ArrayList<>();
    problems.forEach(problem -> notes.add("Could not read all of " + problem));
    if (damaged > DAMAGED_SHOWN) {
      notes.add("Could not read all of " + Counts.of(damaged - DAMAGED_SHOWN, "other file") + ".");
    }
    skipped.forEach((reason, names) -> notes.add("Skipped (" + reason + "): " + names.text()));
    return notes;
  }
}
