package dev.keywright.reports.input;

import dev.keywright.reports.evidence.Evidence;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * {@code nodetool tablestats} and {@code cfstats}: plain, {@code -H} or sorted, with the top
 * partitions that 4.1 and later list after a repair. Indentation means nothing here, since pasting
 * loses it.
 */
final class TablestatsText implements Format.Section {
  private static final Set<String> TABLE_LABELS =
      Set.of("Table", "Table (index)", "Column Family", "Column Family (index)");
  private static final Pattern TOP_ROW =
      Pattern.compile("(.*?\\S)\\s++(\\d[\\d.,]*+(?: ?(?:bytes|[KMGTP]?i?B))?)");
  private static final Pattern LABEL = Pattern.compile("(SAI|SSTables?) [a-z]\\w+ .*: .*|-{8,}");
  private static final int MAX_ROW = 2000;

  private final Page page;
  private @Nullable String keyspace;
  private @Nullable TableFigures table;
  private @Nullable BiConsumer<String, String> topList;
  private boolean found;

  private TablestatsText(Page page) {
    this.page = page;
  }

  static Format.@Nullable Section open(String line, Page page) {
    boolean opens =
        (line.startsWith("Keyspace") && label(line).equals("Keyspace"))
            || ((line.startsWith("Table") || line.startsWith("Column Family"))
                && TABLE_LABELS.contains(label(line)))
            || line.startsWith("Compacted partition maximum bytes:");
    return opens ? new TablestatsText(page) : null;
  }

  private static String label(String line) {
    return line.substring(0, Math.max(0, line.indexOf(':'))).stripTrailing();
  }

  @Override
  public boolean take(String line) {
    String label = label(line);
    String value = line.substring(line.indexOf(':') + 1).strip();
    if (label.equals("Keyspace") || label.equals("Total number of tables")) {
      close();
      keyspace = label.equals("Keyspace") ? value : null;
    } else if (TABLE_LABELS.contains(label)) {
      close();
      table = new TableFigures(page, TableFigures.name(keyspace, value));
    } else if (TableFigures.Field.named(label) != null) {
      table().set(label, value);
    } else if (line.startsWith("Top partitions by ")) {
      topList = line.startsWith("Top partitions by size") ? table()::large : table()::deleted;
    } else {
      return takeTopRow(line) || isUnusedFigure(label);
    }
    return true;
  }

  /** Says quickly that a line is tablestats' own, for the commonest of them. */
  private static boolean isUnusedFigure(String label) {
    return label.startsWith("Bloom filter")
        || label.startsWith("Memtable")
        || label.startsWith("Bytes ");
  }

  /** The list ends at a blank line, or at whatever is no key and figure. */
  private boolean takeTopRow(String line) {
    if (topList == null || line.length() > MAX_ROW || line.matches("Key\\s+(Size|Count)")) {
      return topList != null;
    }
    Matcher row = TOP_ROW.matcher(line);
    if (LABEL.matcher(line).matches() || !row.matches()) {
      topList = null;
      return false;
    }
    topList.accept(row.group(1), row.group(2));
    return true;
  }

  /** A paste may start below the table's name. */
  private TableFigures table() {
    if (table == null) {
      table =
          new TableFigures(
              page,
              page.command("tablestats", "cfstats")
                  .flatMap(Prompt::table)
                  .orElse(Evidence.UNNAMED));
    }
    return table;
  }

  @Override
  public void close() {
    found |= table != null && table.finish();
    table = null;
    topList = null;
  }

  @Override
  public boolean wasOfUse() {
    return found;
  }
}
