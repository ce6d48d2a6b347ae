package dev.keywright.reports.input;

import dev.keywright.core.schema.TableName;
import dev.keywright.reports.evidence.ClusterEvidence;
import dev.keywright.reports.evidence.Reporter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A nodetool command that was pasted with its output. It may tell what the output does not: the
 * node, the table and how long a sample ran.
 */
record Prompt(
    String name, List<String> arguments, Map<String, String> options, Optional<Reporter> node) {
  static final Set<String> COMMANDS =
      Set.of(
          "tablestats",
          "cfstats",
          "tablehistograms",
          "cfhistograms",
          "toppartitions",
          "profileload",
          "status",
          "ring",
          "describering",
          "describecluster",
          "info",
          "version");

  private static final int MAX_LENGTH = 1000;
  private static final Pattern NODETOOL =
      Pattern.compile("(?:^|[\\s/\\\\$#>%])nodetool(?:\\.bat)?\\s+([^|>;&]*)");
  private static final Pattern SWITCH =
      Pattern.compile("-(H|r|pp|-|-human-readable|-resolve-ip|-print-port|-ssl|D.*)");
  private static final Pattern SHELL_HOST =
      Pattern.compile(
          "(?s).*(?:\\w@|\\b(?:exec|ssh|ccm)\\s+(?:-n\\s+\\S+\\s+|-\\S+\\s+){0,9})(\\w[\\w.-]*)");

  static Optional<Prompt> of(String line) {
    if (line.length() > MAX_LENGTH || !line.contains("nodetool")) {
      return Optional.empty();
    }
    Matcher command = NODETOOL.matcher(line);
    if (!command.find()) {
      return Optional.empty();
    }
    List<String> words = new ArrayList<>();
    Map<String, String> options = new HashMap<>();
    Iterator<String> typed =
        List.of(command.group(1).replaceAll("['\"]", "").strip().split("[\\s=]+")).iterator();
    while (typed.hasNext()) {
      String word = typed.next();
      if (!word.startsWith("-")) {
        words.add(word);
      } else if (!SWITCH.matcher(word).matches() && typed.hasNext()) {
        String value = typed.next();
        // Only these are kept: another option's value may be a password.
        if (List.of("-h", "--host", "-d", "--duration").contains(word)) {
          options.put(word.replace("--", "-").substring(0, 2), value);
        }
      }
    }
    if (words.isEmpty() || !COMMANDS.contains(words.getFirst())) {
      return Optional.empty();
    }
    return Optional.of(
        new Prompt(
            words.getFirst(),
            words.subList(1, words.size()),
            options,
            node(options.get("-h"), line.substring(0, command.start()))));
  }

  private static Optional<Reporter> node(@Nullable String host, String before) {
    if (host != null
        && !host.startsWith("$")
        && !List.of("localhost", "127.0.0.1", "::1").contains(host)) {
      return Optional.of(new Reporter(ClusterEvidence.address(host), true));
    }
    Matcher shell = SHELL_HOST.matcher(before);
    return Optional.ofNullable(shell.lookingAt() ? shell.group(1) : host)
        .map(name -> new Reporter(name, false));
  }

  /** The table in {@code ks table} or {@code ks.table}. */
  Optional<TableName> table() {
    List<String> parts = List.of(String.join(".", arguments).split("\\.", -1));
    return parts.size() < 2 || parts.get(1).equals("*")
        ? Optional.empty()
        : Optional.of(new TableName(parts.get(0), parts.get(1)));
  }

  /** How long a sampler was told to run. */
  Optional<Duration> duration() {
    String last = arguments.isEmpty() ? "" : arguments.getLast();
    String millis = options.getOrDefault("-d", last);
    return millis.matches("[1-9]\\d{0,9}")
        ? Optional.of(Duration.ofMillis(Long.parseLong(millis)))
        : Optional.empty();
  }
}
