package dev.keywright.reports.input;

import dev.keywright.core.measurement.Source;
import dev.keywright.core.schema.TableName;
import dev.keywright.reports.evidence.Evidence;
import dev.keywright.reports.evidence.PrintedKey;
import dev.keywright.reports.evidence.Sample;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One list of {@code nodetool toppartitions} or {@code profileload}.
 *
 * <p>From 4.0 a list is headed "Frequency of reads by partition" and each row starts with its
 * table. Before that, and in DSE and ScyllaDB, it is headed "READS Sampler" and names no table,
 * though ScyllaDB puts {@code (keyspace:table)} before each key. Keys may hold blanks, so rows are
 * read from the right.
 */
final class TopPartitions implements Format.Section {
  private static final int MAX_ROW = 70_000;
  private static final Pattern WITH_TABLE = Pattern.compile("(\\w+)\\.(\\S+)\\s++(.*)");
  private static final Pattern WITH_SCYLLA_TABLE = Pattern.compile("\\((\\w+):(\\w+)\\) (.*)");
  private static final Pattern PREAMBLE =
      Pattern.compile(
          "Cardinality: .*|Top \\d+ partitions:|(Table\\s+)?Partition\\s+(Count\\s+\\+/-|Tombstones)");

  private enum Kind {
    WRITES,
    READS,
    TOMBSTONES
  }

  private final Page page;
  private final Kind kind;
  private final boolean namesTables;
  private final @Nullable Duration duration;
  private final Optional<TableName> commanded;
  private final long heading;
  private boolean ended;
  private boolean found;

  private TopPartitions(Page page, Kind kind, boolean namesTables) {
    this.page = page;
    this.kind = kind;
    this.namesTables = namesTables;
    Optional<Prompt> command = page.command("toppartitions", "profileload");
    duration = command.flatMap(Prompt::duration).orElse(null);
    commanded = command.flatMap(Prompt::table);
    heading = page.number();
  }

  static Format.@Nullable Section open(String line, Page page) {
    if (!line.endsWith(":")) {
      return null;
    }
    return switch (line) {
      case "WRITES Sampler:" -> new TopPartitions(page, Kind.WRITES, false);
      case "READS Sampler:" -> new TopPartitions(page, Kind.READS, false);
      case "Frequency of writes by partition:" -> new TopPartitions(page, Kind.WRITES, true);
      case "Frequency of reads by partition:" -> new TopPartitions(page, Kind.READS, true);
      case "Partitions read with the most tombstones:" ->
          new TopPartitions(page, Kind.TOMBSTONES, true);
      default -> null;
    };
  }

  @Override
  public boolean take(String line) {
    if (ended || line.length() > MAX_ROW) {
      return false;
    }
    if (page.number() == heading || PREAMBLE.matcher(line).matches()) {
      return true;
    }
    List<String> words = Words.of(line, MAX_ROW);
    int figures = kind == Kind.TOMBSTONES ? 1 : 2;
    ended =
        words.size() <= figures
            || !words.subList(words.size() - figures, words.size()).stream()
                .allMatch(word -> word.matches("\\d[\\d,.]*"));
    if (ended) {
      return false;
    }
    String subject = line;
    for (int i = 1; i <= figures; i++) {
      subject =
          subject
              .substring(0, subject.length() - words.get(words.size() - i).length())
              .stripTrailing();
    }
    row(
        subject,
        Figures.required(words.get(words.size() - figures)),
        Figures.required(words.getLast()));
    return true;
  }

  @Override
  public boolean wasOfUse() {
    return found;
  }

  private void row(String subject, long count, long error) {
    found = true;
    Matcher named = (namesTables ? WITH_TABLE : WITH_SCYLLA_TABLE).matcher(subject);
    boolean hasTable = named.matches();
    TableName table =
        hasTable
            ? new TableName(named.group(1), named.group(2))
            : commanded.orElse(Evidence.UNNAMED);
    var key = new PrintedKey.Text(hasTable ? named.group(3) : subject);
    if (kind == Kind.TOMBSTONES) {
      page.evidence().table(table).tombstonesRead(Source.NODETOOL, key, count);
    } else {
      page.evidence()
          .table(table)
          .sample(page.node(), new Sample(key, kind == Kind.WRITES, count, error, duration));
    }
  }
}
