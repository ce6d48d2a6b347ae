package dev.keywright.reports.input;

import dev.keywright.core.unit.ByteSizes;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import org.yaml.snakeyaml.error.YAMLException;

/**
 * {@code nodetool tablestats -F yaml}. Its keys come in hash order, so it is known by a bare name
 * followed by any field of a keyspace or table.
 */
final class TablestatsYaml implements Format.Section {
  private static final Pattern NAME = Pattern.compile("\\s*'?[\\w.]+'?:\\s*");
  private static final Pattern FIRST_FIELD =
      Pattern.compile(
          "(tables|twcs|pending_flushes|(read|write|local|memtable|sstables?|bloom_filter|space_used|compacted_partition|average|maximum|number_of|sai|top)_\\w+):.*");

  private final Page page;
  private final int margin;
  private final StringBuilder text = new StringBuilder();
  private final Set<String> names = new HashSet<>();
  private boolean ended;
  private boolean found;

  private TablestatsYaml(Page page) {
    this.page = page;
    margin = indent(page.previous());
    names.add(page.previous().strip());
    text.append(page.previous().strip()).append('\n');
  }

  static Format.@Nullable Section open(String line, Page page) {
    boolean opens =
        Character.isLowerCase(line.charAt(0))
            && indent(page.raw()) > indent(page.previous())
            && NAME.matcher(page.previous()).matches()
            && FIRST_FIELD.matcher(line).matches();
    return opens ? new TablestatsYaml(page) : null;
  }

  private static int indent(String line) {
    return line.length() - line.stripLeading().length();
  }

  @Override
  public boolean take(String line) {
    int depth = indent(page.raw()) - margin;
    // A name that comes again opens another node's output.
    ended |=
        depth < 0
            || (depth == 0
                && !((NAME.matcher(line).matches() || line.startsWith("total_number_of_tables:"))
                    && names.add(line)));
    if (!ended && text.length() <= Lines.MAX_LENGTH) {
      text.append(" ".repeat(depth)).append(line).append('\n');
    }
    return !ended;
  }

  @Override
  public void close() {
    if (text.indexOf("compacted_partition_maximum_bytes:") < 0) {
      return;
    }
    var options = new LoaderOptions();
    options.setCodePointLimit(Lines.MAX_LENGTH);
    options.setWarnOnDuplicateKeys(false); // It would log a partition key.
    try {
      Object root = new Yaml(new SafeConstructor(options)).load(text.toString());
      found = root instanceof Map<?, ?> keyspaces && TableFigures.readTree(keyspaces, page);
    } catch (YAMLException e) {
      throw new IllegalArgumentException(
          "the YAML above is malformed or over " + ByteSizes.format(Lines.MAX_LENGTH), e);
    }
  }

  @Override
  public boolean wasOfUse() {
    return found;
  }
}
