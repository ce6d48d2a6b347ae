package dev.keywright.reports.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import dev.keywright.core.finding.Finding;
import dev.keywright.core.key.PartitionKey;
import dev.keywright.core.ring.Token;
import dev.keywright.core.schema.TableName;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Writes JSON in printable ASCII, so that it is safe on a terminal and in any encoding. */
public final class JsonWriter {
  /** Rises only when a field changes its meaning or goes away. */
  public static final int FORMAT_VERSION = 1;

  private static final JsonFactory FACTORY = new JsonFactory();

  private final JsonGenerator out;

  private JsonWriter(JsonGenerator out) {
    this.out = out.disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET).setHighestNonEscapedChar('~');
  }

  /** Writes a command's result: {@code formatVersion}, then the fields, indented. */
  public static void write(JsonObject result, Writer target) throws IOException {
    var indenter = new DefaultIndenter("  ", "\n");
    Separators separators =
        Separators.createDefaultInstance()
            .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
            .withArrayEmptySeparator("")
            .withObjectEmptySeparator("");
    try (JsonGenerator out = FACTORY.createGenerator(target)) {
      out.setPrettyPrinter(new DefaultPrettyPrinter(separators).withObjectIndenter(indenter));
      new JsonWriter(out)
          .value(new JsonObject().put("formatVersion", FORMAT_VERSION).putAll(result));
      out.writeRaw('\n');
    }
  }

  /** An object on one line, as it is. */
  public static String compact(JsonObject object) {
    var text = new StringWriter();
    try (JsonGenerator out = FACTORY.createGenerator(text)) {
      new JsonWriter(out).value(object);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  /** An enum constant as JSON names it. */
  static String name(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  private void value(@Nullable Object value) throws IOException {
    if (value == null) {
      out.writeNull();
    } else if (value instanceof String text) {
      out.writeString(text);
    } else if (value instanceof Boolean truth) {
      out.writeBoolean(truth);
    } else if (value instanceof Number number) {
      number(number);
    } else if (value instanceof Iterable<?> items) {
      out.writeStartArray();
      for (Object item : items) {
        value(item);
      }
      out.writeEndArray();
    } else if (value instanceof Map<?, ?> fields) {
      out.writeStartObject();
      for (Map.Entry<?, ?> field : fields.entrySet()) {
        out.writeFieldName(field.getKey().toString());
        value(field.getValue());
      }
      out.writeEndObject();
    } else {
      value(simpler(value));
    }
  }

  /** JSON has no infinity: an unbounded figure is null. */
  private void number(Number number) throws IOException {
    if (number instanceof BigDecimal exact) {
      out.writeNumber(exact.toPlainString());
    } else if (!Double.isFinite(number.doubleValue())) {
      out.writeNull();
    } else if (number instanceof Double real) {
      number(BigDecimal.valueOf(real).stripTrailingZeros());
    } else {
      out.writeNumber(number.toString());
    }
  }

  private static @Nullable Object simpler(Object value) {
    if (value instanceof JsonObject object) {
      return object.fields();
    } else if (value instanceof Optional<?> optional) {
      return optional.orElse(null);
    } else if (value instanceof Enum<?> constant) {
      return name(constant);
    } else if (value instanceof Token token) {
      return token.text();
    } else if (value instanceof PartitionKey key) {
      return key.literals();
    } else if (value instanceof TableName table) {
      return table.dotted();
    } else if (value instanceof Duration duration) {
      return BigDecimal.valueOf(duration.toNanosPart(), 9)
          .add(BigDecimal.valueOf(duration.toSeconds()))
          .stripTrailingZeros();
    } else if (value instanceof Instant instant) {
      return instant.toString();
    } else if (value instanceof Finding finding) {
      return finding(finding);
    }
    throw new IllegalArgumentException("no JSON form for " + value.getClass());
  }

  private static JsonObject finding(Finding finding) {
    var json =
        new JsonObject()
            .put("rule", finding.rule())
            .put("severity", finding.severity())
            .put("table", finding.table());
    if (finding.aspect() != null) {
      json.put("aspect", finding.aspect());
    }
    if (finding.key() != null) {
      json.put("key", finding.key());
    }
    return json.put("message", finding.message())
        .put("evidence", finding.evidence())
        .put("fix", finding.fix())
        .put("accepted", finding.accepted());
  }
}
