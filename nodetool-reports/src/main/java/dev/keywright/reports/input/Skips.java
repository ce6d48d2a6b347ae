package dev.keywright.reports.input;

import dev.keywright.core.measurement.Coverage;
import dev.keywright.core.unit.Counts;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What could not be read, in a few sentences however many files there were. */
final class Skips {
  private static final int NAMES_SHOWN = 100;
  private static final int DAMAGED_SHOWN = 10;
  private static final Pattern NODETOOL_ERROR =
      Pattern.compile(
          "(?m)^\\W{0,4}(nodetool: |error: |Error: |Exception in thread|Failed to connect|See 'nodetool help|-- StackTrace --)");
  private static final Pattern LOG_ENTRY =
      Pattern.compile("\\b(TRACE|DEBUG|INFO|WARN|ERROR) .{0,200}?\\d\\d:\\d\\d:\\d\\d");

  private final Map<String, Map<String, Group>> skipped = new LinkedHashMap<>();
  private final Map<String, String> damaged = new LinkedHashMap<>();

  /** Files of one name, such as each node's cassandra.yaml. */
  private record Group(String first, int files) {
    String text() {
      return files == 1 ? first : first + " and " + (files - 1) + " more of that name";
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
    skipped
        .computeIfAbsent(reason, unused -> new LinkedHashMap<>())
        .merge(
            file.substring(file.lastIndexOf('/') + 1),
            new Group(file, 1),
            (known, next) -> new Group(known.first(), known.files() + 1));
  }

  void malformed(String file, long line, String problem) {
    damaged.putIfAbsent(file, file + ":" + line + ": " + problem);
  }

  void damaged(String file, String cause) {
    damaged.putIfAbsent(file, cause.startsWith(file) ? cause : file + ": " + cause);
  }

  /** A figure may be missing wherever a file was read only in part. */
  List<Coverage.Gap> gaps() {
    return damaged.isEmpty()
        ? List.of()
        : List.of(
            new Coverage.Gap(
                null, null, Counts.of(damaged.size(), "input") + " could be read only in part"));
  }

  List<String> notes() {
    List<String> notes = new ArrayList<>();
    damaged.values().stream()
        .limit(DAMAGED_SHOWN)
        .forEach(problem -> notes.add("Could not read all of " + problem));
    if (damaged.size() > DAMAGED_SHOWN) {
      notes.add(
          "Could not read all of " + Counts.of(damaged.size() - DAMAGED_SHOWN, "other file") + ".");
    }
    skipped.forEach(
        (reason, groups) ->
            notes.add(
                "Skipped ("
                    + reason
                    + "): "
                    + groups.values().stream()
                        .limit(NAMES_SHOWN)
                        .map(Group::text)
                        .collect(Collectors.joining("; "))
                    + (groups.size() > NAMES_SHOWN
                        ? "; and " + Counts.of(groups.size() - NAMES_SHOWN, "other name")
                        : "")));
    return notes;
  }
}
