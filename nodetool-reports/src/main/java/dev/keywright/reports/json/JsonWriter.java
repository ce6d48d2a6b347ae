package dev.keywright.reports.json;

import dev.keywright.core.finding.Finding;
import dev.keywright.core.key.PartitionKey;
import dev.keywright.core.ring.Token;
import dev.keywright.core.schema.TableName;
import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.PrettyPrinter;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;

/** Writes JSON in printable ASCII, so that it is safe on a terminal and in any encoding. */
public final class JsonWriter {
  /** Rises only when a field changes its meaning or goes away. */
  public static final int FORMAT_VERSION = 1;

  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
          .highestNonEscapedChar('~')
          .build();

  private static final class Indented extends ObjectWriteContext.Base {
    @Override
    public PrettyPrinter getPrettyPrinter() {
      Separators separators =
          Separators.createDefaultInstance()
              .withObjectNameValueSpacing(Separators.Spacing.AFTER)
              .withArrayEmptySeparator("")
              .withObjectEmptySeparator("");
      return new DefaultPrettyPrinter(separators)
          .withObjectIndenter(new DefaultIndenter("  ", "\n"));
    }
  }

  private final JsonGenerator out;

  private JsonWriter(JsonGenerator out) {
    this.out = out;
  }

  /** Writes a command's result: {@code formatVersion}, then the fields, indented. */
  public static void write(JsonObject result, Writer target) throws IOException {
    try (JsonGenerator out = FACTORY.createGenerator(new Indented(), target)) {
      new JsonWriter(out)
          .value(new JsonObject().put("formatVersion", FORMAT_VERSION).putAll(result));
      out.writeRaw('\n');
    } catch (JacksonIOException e) {
      throw e.getCause();
    }
  }

  /** An object on one line, as it is. */
  public static String compact(JsonObject object) {
    var text = new StringWriter();
    try (JsonGenerator out = FACTORY.createGenerator(ObjectWriteContext.empty(), text)) {
      new JsonWriter(out).value(object);
    }
    return text.toString();
  }

  /** An enum constant as JSON names it. */
  static String name(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  private void value(@Nullable Object value) {
    switch (value) {
      case null -> out.writeNull();
      case String text -> out.writeString(text);
      case Boolean truth -> out.writeBoolean(truth);
      case Number number -> number(number);
      case Iterable<?> items -> {
        out.writeStartArray();
        items.forEach(this::value);
        out.writeEndArray();
      }
      case Map<?, ?> fields -> {
        out.writeStartObject();
        for (Map.Entry<?, ?> field : fields.entrySet()) {
          out.writeName(field.getKey().toString());
          value(field.getValue());
        }
        out.writeEndObject();
      }
      default -> value(simpler(value));
    }
  }

  /** JSON has no infinity: an unbounded figure is null. */
  private void number(Number number) {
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
    return switch (value) {
      case JsonObject object -> object.fields();
      case Optional<?> optional -> optional.orElse(null);
      case Enum<?> constant -> name(constant);
      case Token token -> token.text();
      case PartitionKey key -> key.literals();
      case TableName table -> table.dotted();
      case Duration duration ->
          BigDecimal.valueOf(duration.toNanosPart(), 9)
              .add(BigDecimal.valueOf(duration.toSeconds()))
              .stripTrailingZeros();
      case Instant instant -> instant.toString();
      case Finding finding -> finding(finding);
      default -> throw new IllegalArgumentException("no JSON form for " + value.getClass());
    };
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
