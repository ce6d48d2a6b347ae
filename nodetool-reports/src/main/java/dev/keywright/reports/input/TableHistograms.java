package dev.keywright.reports.input;

import dev.keywright.core.measurement.Percentile;
import dev.keywright.core.schema.TableName;
import dev.keywright.reports.evidence.Evidence;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * {@code nodetool tablehistograms} and {@code cfhistograms}, from 2.1. The order of the columns
 * changed in 4.0, so the header decides. A table without SSTables shows NaN, and one without
 * requests zero latency: both are unknown.
 */
final class TableHistograms implements Format.Section {
  private static final List<String> COLUMNS =
      List.of("Read", "Write", "SSTables", "Partition", "Cell");
  private static final Pattern TITLE = Pattern.compile("(\\w+)/(\\S+) histograms");
  private static final Pattern PERCENTILE = Pattern.compile("\\d\\d?%|Min|Max");

  private final Page page;
  private final long headerLine;
  private final TableName table;
  private final List<String> order;
  private final Map<Double, Percentile> rows = new TreeMap<>();

  private TableHistograms(String header, Page page) {
    this.page = page;
    headerLine = page.number();
    Matcher title = TITLE.matcher(page.previous().strip());
    table =
        title.matches()
            ? new TableName(title.group(1), title.group(2))
            : page.command("tablehistograms", "cfhistograms")
                .flatMap(Prompt::table)
                .orElse(Evidence.UNNAMED);
    order = COLUMNS.stream().sorted(Comparator.comparingInt(header::indexOf)).toList();
  }

  static Format.@Nullable Section open(String line, Page page) {
    return line.startsWith("Percentile") && COLUMNS.stream().allMatch(line::contains)
        ? new TableHistograms(line, page)
        : null;
  }

  @Override
  public boolean take(String line) {
    List<String> words = Words.of(line, COLUMNS.size() + 2);
    if (!PERCENTILE.matcher(words.getFirst()).matches()) {
      return page.number() == headerLine;
    }
    double percent =
        switch (words.getFirst()) {
          case "Min" -> 0;
          case "Max" -> 100;
          default -> Integer.parseInt(words.getFirst().replace("%", ""));
        };
    if (rows.containsKey(percent)) {
      return false;
    }
    if (words.size() != COLUMNS.size() + 1) {
      throw new IllegalArgumentException(
          "expected " + COLUMNS.size() + " figures after the percentile");
    }
    Function<String, String> cell = column -> words.get(1 + order.indexOf(column));
    Double read = latency(cell.apply("Read"));
    Long bytes = Figures.unlessZero(Figures.count(cell.apply("Partition")));
    Double sstables = Figures.decimal(cell.apply("SSTables"));
    rows.put(
        percent,
        new Percentile(
            "",
            percent,
            read,
            latency(cell.apply("Write")),
            read == null ? null : sstables,
            bytes,
            bytes == null ? null : Figures.count(cell.apply("Cell"))));
    return true;
  }

  private static @Nullable Double latency(String text) {
    Double micros = Figures.decimal(text);
    return micros == null || micros == 0 ? null : micros;
  }

  @Override
  public void close() {
    if (!rows.isEmpty()) {
      boolean idle =
          rows.values().stream()
              .allMatch(row ->
                  row.readMicros() == null
                      && row.writeMicros() == null
                      && row.partitionBytes() == null);
      page.evidence()
          .table(table)
          .histogram(page.node(), idle ? List.of() : List.copyOf(rows.values()));
    }
  }

  @Override
  public boolean wasOfUse() {
    return !rows.isEmpty();
  }
}
