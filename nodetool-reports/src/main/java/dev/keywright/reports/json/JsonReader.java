package dev.keywright.reports.json;

import dev.keywright.core.failure.InputException;
import java.io.CharConversionException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.exc.StreamReadException;
import tools.jackson.core.json.JsonFactory;

/**
 * Reads a JSON file into a compact tree. Equal strings are shared, because the tokens and addresses
 * of a large ring recur in every table, and null fields are left out.
 */
public final class JsonReader {
  private static final int MAX_DEPTH = 32;
  private static final long MAX_BYTES = 1L << 30;
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .disable(StreamReadFeature.AUTO_CLOSE_SOURCE)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(MAX_DEPTH)
                  .maxDocumentLength(MAX_BYTES)
                  .build())
          .build();

  /** Tells whether a fault was met at the end of the input, as in half of {@code null}. */
  private static final class Source extends FilterInputStream {
    boolean ended;

    Source(InputStream in) {
      super(in);
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
      int count = super.read(bytes, offset, length);
      ended = count < 0;
      return count;
    }
  }

  private final String file;
  private final Source source;
  private final JsonParser parser;
  private final Map<String, String> strings = new HashMap<>();

  private JsonReader(String file, Source source, JsonParser parser) {
    this.file = file;
    this.source = source;
    this.parser = parser;
  }

  /**
   * The one value in a stream, which is left open.
   *
   * @throws InputException if the stream holds anything else
   */
  public static JsonValue read(String file, InputStream in) throws IOException {
    var source = new Source(in);
    try (JsonParser parser = FACTORY.createParser(ObjectReadContext.empty(), source)) {
      return new JsonReader(file, source, parser).document();
    } catch (JacksonIOException e) {
      if (e.getCause() instanceof CharConversionException) {
        throw new InputException(file + ": not JSON: it is not text", e);
      }
      throw e.getCause();
    }
  }

  private JsonValue document() {
    try {
      if (parser.nextToken() == null) {
        throw new InputException(file + ": the file is empty");
      }
      Object root = value();
      if (parser.nextToken() != null) {
        throw fault("more follows the end of the JSON; keep one result in a file");
      }
      return JsonValue.root(file, root);
    } catch (StreamConstraintsException _) {
      throw fault(
          "too large to read: the limits are 1 GiB and " + MAX_DEPTH + " levels of nesting");
    } catch (StreamReadException | NumberFormatException e) {
      String cause =
          e instanceof StreamReadException json
              ? withoutContent(json.getOriginalMessage())
              : "a number is out of range";
      boolean cutOff = source.ended && !parser.streamReadContext().inRoot();
      throw fault(
          cutOff ? "the file is cut off; save or copy it again" : "not valid JSON: " + cause);
    }
  }

  /** A stray word may be a key, and the message may end up among a redacted report's notes. */
  private static String withoutContent(String message) {
    return message
        .replaceFirst(": enable `.*", "")
        .replaceFirst("(?<=Unrecognized token) '.*?':", ":");
  }

  private @Nullable Object value() {
    return switch (parser.currentToken()) {
      case START_OBJECT -> object();
      case START_ARRAY -> array();
      case VALUE_STRING -> strings.computeIfAbsent(parser.getString(), text -> text);
      case VALUE_NUMBER_INT -> parser.getNumberValue();
      case VALUE_NUMBER_FLOAT -> parser.getDecimalValue();
      case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
      default -> null;
    };
  }

  private Map<String, Object> object() {
    Map<String, Object> fields = new HashMap<>();
    for (String name = parser.nextName(); name != null; name = parser.nextName()) {
      parser.nextToken();
      Object value = value();
      if (value != null) {
        fields.put(name, value);
      }
    }
    return Map.copyOf(fields);
  }

  private List<@Nullable Object> array() {
    ArrayList<@Nullable Object> items = new ArrayList<>();
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      items.add(value());
    }
    items.trimToSize();
    return items;
  }

  private InputException fault(String problem) {
    return InputException.at(file, parser.currentLocation().getLineNr(), problem);
  }
}
