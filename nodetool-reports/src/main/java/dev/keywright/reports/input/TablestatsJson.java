package dev.keywright.reports.input;

import dev.keywright.core.unit.ByteSizes;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/** {@code nodetool tablestats -F json}: on one line before 4.0, indented since. */
final class TablestatsJson implements Format.Section {
  private static final String MARK = "\"compacted_partition_maximum_bytes\"";

  private final Page page;
  private final StringBuilder text = new StringBuilder();
  private int depth;
  private boolean marked;
  private boolean found;

  /** Loaded only when there is JSON to read. */
  private static final class Parsers {
    static final JsonFactory JSON =
        JsonFactory.builder().enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS).build();
  }

  private TablestatsJson(Page page) {
    this.page = page;
  }

  static Format.@Nullable Section open(String line, Page page) {
    return line.equals("{") || (line.startsWith("{") && line.contains(MARK))
        ? new TablestatsJson(page)
        : null;
  }

  @Override
  public boolean take(String line) {
    boolean json = "{}[]\"-,".indexOf(line.charAt(0)) >= 0 || Character.isDigit(line.charAt(0));
    if (!text.isEmpty() && (depth <= 0 || !json)) {
      return false;
    }
    marked |= line.contains(MARK);
    if (text.length() < Lines.MAX_LENGTH) {
      text.append(line).append('\n');
    }
    boolean quoted = false;
    for (int i = 0; i < line.length(); i++) {
      char next = line.charAt(i);
      if (next == '\\') {
        i++;
      } else if (next == '"') {
        quoted = !quoted;
      } else if (!quoted) {
        depth += next == '{' ? 1 : next == '}' ? -1 : 0;
      }
    }
    return true;
  }

  @Override
  public void close() {
    if (!marked) {
      return;
    }
    try (JsonParser parser =
        Parsers.JSON.createParser(ObjectReadContext.empty(), text.toString())) {
      parser.nextToken();
      found = TableFigures.readTree(object(parser), page);
    } catch (JacksonException e) {
      throw new IllegalArgumentException(
          "the JSON above is cut short, malformed or over " + ByteSizes.format(Lines.MAX_LENGTH),
          e);
    }
  }

  @Override
  public boolean wasOfUse() {
    return found;
  }

  /** The object that has just opened, with its figures as they were printed and no lists. */
  private static Map<String, Object> object(JsonParser parser) {
    Map<String, Object> fields = new LinkedHashMap<>();
    for (String name = parser.nextName(); name != null; name = parser.nextName()) {
      JsonToken value = parser.nextToken();
      if (value == JsonToken.START_ARRAY) {
        parser.skipChildren();
      } else {
        fields.put(name, value == JsonToken.START_OBJECT ? object(parser) : parser.getString());
      }
    }
    return fields;
  }
}
