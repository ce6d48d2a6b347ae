package dev.keywright.reports.input;

import dev.keywright.core.measurement.Source;
import dev.keywright.core.schema.TableName;
import dev.keywright.reports.evidence.Evidence;
import dev.keywright.reports.evidence.PrintedKey;
import dev.keywright.reports.evidence.TopKeys;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * {@code sstablepartitions --csv}, which has a row for each partition in each SSTable.
 *
 * <p>It is not valid CSV: a key with a blank is quoted twice, and quotes inside other keys are not
 * escaped. So a row is split at every separator, and any surplus of fields belongs to the key. The
 * pieces of a partition add up within one folder; another folder is a snapshot or another node.
 */
final class SSTablePartitionsCsv implements Format.Section {
  private static final int KEYS_SUMMED = 10_000;
  private static final int MAX_HEADER = 1000;
  private static final int MAX_KEY = 1 << 16;
  private static final Set<String> LIVE = Set.of("true", "false", "");
  private static final Pattern HEX = Pattern.compile("(?:\\p{XDigit}\\p{XDigit})++");
  private static final Pattern NOT_TEXT = Pattern.compile("[\\x00\\x{FFFD}]");

  private record Folder(TableName table, String path) {}

  private record Piece(Folder folder, PrintedKey key) {}

  private final Page page;
  private final long headerLine;
  private final String separator;
  private final List<String> columns;
  private final Map<String, Integer> positions = new HashMap<>();
  private final TopKeys<Piece> sizes = new TopKeys<>(KEYS_SUMMED);
  private final TopKeys<Piece> tombstones = new TopKeys<>(KEYS_SUMMED);

  /** Shared by the rows that follow each other in it, to save memory. */
  private Folder folder = new Folder(Evidence.UNNAMED, "");

  /** The lines of a key with line breaks, before the one that holds the rest of its row. */
  private final StringBuilder keyStart = new StringBuilder();

  private long keyStartLine;

  private SSTablePartitionsCsv(Page page, String separator, List<String> columns) {
    this.page = page;
    this.separator = separator;
    this.columns = columns;
    columns.forEach(column -> positions.put(column, columns.indexOf(column)));
    headerLine = page.number();
  }

  static Format.@Nullable Section open(String line, Page page) {
    if (line.length() > MAX_HEADER
        || !(line.contains("keyBinary") || line.regionMatches(true, 0, "key", 0, 3))) {
      return null;
    }
    for (String separator : List.of(",", ";", "\t", "|")) {
      List<String> columns =
          split(page.raw().toLowerCase(Locale.ROOT), separator).stream()
              .map(SSTablePartitionsCsv::unquote)
              .toList();
      if (columns.containsAll(List.of("key", "keybinary", "size"))) {
        return new SSTablePartitionsCsv(page, separator, columns);
      }
    }
    return null;
  }

  @Override
  public boolean take(String line) {
    if (page.number() == headerLine) {
      return true;
    }
    List<String> fields = split(page.raw(), separator);
    if (fields.size() <= columns.size() / 2
        || line.contains("keyBinary")
        || fields.stream().allMatch(String::isBlank)) {
      if (keyStart.isEmpty() ? line.startsWith("\"") : keyStart.length() < MAX_KEY) {
        keyStart.append(lineBreaks()).append(page.raw());
        keyStartLine = page.number();
      }
      return false;
    }
    int surplus = fields.size() - columns.size();
    if (surplus < 0) {
      throw new IllegalArgumentException(
          "expected " + columns.size() + " fields, as in the header");
    }
    List<String> key = fields.subList(columns.indexOf("key"), columns.indexOf("key") + surplus + 1);
    String end = String.join(separator, key);
    String joined = end.startsWith("\"") && end.length() > 2 ? end : keyStart + lineBreaks() + end;
    keyStart.setLength(0);
    key.clear();
    key.add(joined);
    row(column -> {
      Integer position = positions.get(column);
      return position == null ? "" : unquote(fields.get(position));
    });
    return true;
  }

  private String lineBreaks() {
    return keyStart.isEmpty()
        ? ""
        : "\n".repeat((int) Math.min(MAX_KEY, page.number() - keyStartLine));
  }

  private void row(UnaryOperator<String> field) {
    if (!LIVE.contains(field.apply("live").toLowerCase(Locale.ROOT))) {
      throw new IllegalArgumentException(
          "the fields are out of step with the header: is a number written with separators?");
    }
    if (positions.containsKey("table")
        && field.apply("table").isEmpty()
        && field.apply("directory").isEmpty()) {
      return; // A spreadsheet's total.
    }
    String index = field.apply("index");
    String table = field.apply("table") + (index.isEmpty() ? "" : "." + index);
    String file = field.apply("directory");
    String text = field.apply("key");
    String hex = field.apply("keybinary");
    text = text.contains(" ") && text.startsWith("\"") ? unquote(text).replace("\"\"", "\"") : text;
    var next =
        new Folder(
            table.isEmpty() ? Evidence.UNNAMED : new TableName(field.apply("keyspace"), table),
            file.substring(0, Math.max(0, file.lastIndexOf('/'))));
    folder = next.equals(folder) ? folder : next;
    var piece =
        new Piece(
            folder,
            HEX.matcher(hex).matches()
                ? new PrintedKey.Serialized(mended(text, hex), hex)
                : new PrintedKey.Text(text));
    // With --partitions-only, rows and tombstones are not counted and print as zero.
    sizes.add(
        piece,
        new TopKeys.Amount(
            Figures.required(field.apply("size")),
            Figures.unlessZero(Figures.count(field.apply("rowcount")))));
    Long deleted = Figures.unlessZero(Figures.count(field.apply("tombstonecount")));
    if (deleted != null) {
      tombstones.add(piece, new TopKeys.Amount(deleted, null));
    }
  }

  @Override
  public void close() {
    Evidence evidence = page.evidence();
    sizes
        .entries()
        .forEach(entry ->
            evidence
                .table(entry.getKey().folder().table())
                .partition(
                    Source.SSTABLES,
                    entry.getKey().key(),
                    entry.getValue().value(),
                    entry.getValue().rows()));
    tombstones
        .entries()
        .forEach(entry ->
            evidence
                .table(entry.getKey().folder().table())
                .tombstonesHeld(Source.SSTABLES, entry.getKey().key(), entry.getValue().value()));
  }

  /**
   * A quote left in a key may be the remains of quoting, or of a key that began on an earlier line.
   * The bytes tell: those of a lone text column are the key, and others show if it has a quote.
   */
  private static String mended(String text, String hex) {
    if (!text.contains("\"")) {
      return text;
    }
    String stored = new String(HexFormat.of().parseHex(hex), StandardCharsets.UTF_8);
    if (!NOT_TEXT.matcher(stored).find()) {
      return stored;
    }
    return stored.contains("\"") ? text : text.replace("\"", "");
  }

  private static List<String> split(String line, String separator) {
    return new ArrayList<>(List.of(line.split(separator.equals("|") ? "\\|" : separator, -1)));
  }

  private static String unquote(String field) {
    String text = field.strip();
    return text.length() > 1 && text.startsWith("\"") && text.endsWith("\"")
        ? text.substring(1, text.length() - 1)
        : text;
  }
}
