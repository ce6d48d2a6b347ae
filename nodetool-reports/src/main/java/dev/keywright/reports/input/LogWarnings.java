package dev.keywright.reports.input;

import dev.keywright.core.measurement.Source;
import dev.keywright.core.schema.TableName;
import dev.keywright.reports.evidence.PrintedKey;
import dev.keywright.reports.evidence.TableEvidence;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The warnings of large partitions and tombstones in a node's log, in the wordings of Cassandra 2.0
 * to 5.0, DSE and ScyllaDB. Only the message is matched, so any layout and any prefix from Docker,
 * journald or grep will do. A key may hold any character, so what follows it decides where it ends.
 */
final class LogWarnings implements Format.Section {
  /** A key may have 64 KiB; a longer line is no warning. */
  private static final int MAX_LINE = 140_000;

  private static final String SLASHED = "(?<keyspace>\\w++)/(?<table>[\\w.]++):";
  private static final String DOTTED = "(?<keyspace>\\w++)\\.(?<table>[\\w.]++)";
  private static final String AMOUNT = "(?<amount>\\d++)";
  private static final String SIZE = "(?<amount>\\d++(?:[.,]\\d++)*+ ?[A-Za-z]*+)";
  private static final String QUERY =
      "SELECT .*? FROM \"?(?<keyspace>\\w++)\"?\\.\"?(?<table>[\\w.]++)\"?(?<key>.*)";

  private enum Kind {
    LARGE,
    HELD,
    READ,
    QUERY
  }

  /** One wording: the words that it starts with, and the pattern of the rest. */
  private record Wording(Kind kind, String start, Pattern rest) {
    Wording(Kind kind, String start, String rest) {
      this(kind, start, Pattern.compile(rest, Pattern.DOTALL));
    }
  }

  /** Compiled only once a line looks like a warning. */
  private static final class Wordings {
    static final List<Wording> ALL =
        List.of(
            new Wording(
                Kind.QUERY,
                "Read ",
                "\\d++ live rows and " + AMOUNT + " tombstone cells for query " + QUERY),
            new Wording(
                Kind.LARGE,
                "ing large ",
                "(?:partition|row(?=.*incrementally)) "
                    + SLASHED
                    + "(?<key>.*) \\("
                    + SIZE
                    + "(?:/(?<rows>\\d++) rows)?\\)"),
            new Wording(
                Kind.LARGE,
                "partition_size violated: Partition ",
                DOTTED + ":(?<key>.*) on sstable .{1,1000} has size " + SIZE),
            new Wording(
                Kind.LARGE,
                "Detected partition ",
                "'(?<key>.*)' in " + DOTTED + " of size " + SIZE),
            new Wording(
                Kind.HELD,
                "partition_tombstones violated: Partition ",
                DOTTED + ":(?<key>.*) on sstable .{1,1000} has " + AMOUNT + " tombstones"),
            new Wording(
                Kind.HELD,
                "Writing ",
                AMOUNT + " tombstones to " + SLASHED + "(?<key>.*) in sstable "),
            new Wording(
                Kind.QUERY,
                "Scanned over ",
                AMOUNT + " tombstones? (?:rows )?(?:during|for) query '?" + QUERY),
            new Wording(
                Kind.READ,
                "Scanned over ",
                AMOUNT + " tombstones in " + DOTTED + "(?: for key: (?<key>.*?)(?=; ))?"),
            new Wording(
                Kind.READ,
                "Read ",
                "\\d++ live and "
                    + AMOUNT
                    + " tombstoned? cells in "
                    + DOTTED
                    + "(?: for key: (?<key>.*) \\(see )?"),
            new Wording(
                Kind.READ,
                "Read ",
                "\\d++ live \\w++ and "
                    + AMOUNT
                    + " (?:dead \\w++/)?tombstones for "
                    + DOTTED
                    + "(?: partition key \"(?<key>.*)\" )?"));
  }

  private final Page page;

  private LogWarnings(Page page) {
    this.page = page;
  }

  static Format.@Nullable Section open(String line, Page page) {
    return mayWarn(line) && match(line).isPresent() ? new LogWarnings(page) : null;
  }

  private static boolean mayWarn(String line) {
    return line.length() < MAX_LINE
        && (line.contains("tombstone")
            || line.contains("ing large ")
            || line.contains("partition_size")
            || line.contains("Detected partition"));
  }

  private record Match(Kind kind, Matcher parts, String line) {}

  private static Optional<Match> match(String logged) {
    String line = logged.startsWith("{") ? JsonLogs.message(logged) : logged;
    for (Wording wording : Wordings.ALL) {
      int start = line.indexOf(wording.start());
      if (start >= 0) {
        Matcher parts =
            wording.rest().matcher(line).region(start + wording.start().length(), line.length());
        if (parts.lookingAt()) {
          return Optional.of(new Match(wording.kind(), parts, line));
        }
      }
    }
    return Optional.empty();
  }

  @Override
  public boolean take(String line) {
    Optional<Match> match = mayWarn(line) ? match(line) : Optional.empty();
    match.ifPresent(this::record);
    return match.isPresent();
  }

  private void record(Match match) {
    Matcher parts = match.parts();
    Long amount = Figures.bytes(parts.group("amount").strip());
    if (amount == null) {
      return;
    }
    TableEvidence table =
        page.evidence().table(new TableName(parts.group("keyspace"), parts.group("table")));
    PrintedKey key = key(match);
    switch (match.kind()) {
      case LARGE -> table.partition(Source.LOG, key, amount, rows(parts));
      case HELD ->
          table.tombstonesHeld(
              Source.LOG, Objects.requireNonNullElse(key, new PrintedKey.Text("")), amount);
      case READ, QUERY -> table.tombstonesRead(Source.LOG, key, amount);
    }
    String line = match.line();
    if (page.isFirstSighting(
        line.substring(Math.max(0, Math.max(line.indexOf("WARN"), line.indexOf("ERROR"))))
            .strip())) {
      if (match.kind() == Kind.LARGE) {
        table.countSizeWarning();
      } else {
        table.countTombstoneWarning();
      }
    }
  }

  /** ScyllaDB puts a blank before the key, and may leave the key out. */
  private static @Nullable PrintedKey key(Match match) {
    String text = match.parts().group("key");
    if (text == null || text.isBlank()) {
      return null;
    }
    if (match.kind() == Kind.QUERY) {
      return LoggedQuery.restrictions(text);
    }
    return new PrintedKey.Text(match.line().contains("large_data - ") ? text.strip() : text);
  }

  private static @Nullable Long rows(Matcher parts) {
    String rows = parts.pattern().pattern().contains("<rows>") ? parts.group("rows") : null;
    return rows == null ? null : Figures.count(rows);
  }
}
