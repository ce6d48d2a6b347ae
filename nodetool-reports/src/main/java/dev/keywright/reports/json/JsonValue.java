package dev.keywright.reports.json;

import dev.keywright.core.failure.InputException;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A value that was read, and its place in its file. Asking for it as what it is not throws an
 * {@link InputException} that names the place. A missing field is the same as a null one.
 */
public final class JsonValue {
  /** Beyond any double, and small enough that arithmetic on such a number stays quick. */
  private static final int MAX_EXPONENT = 400;

  private final @Nullable JsonValue parent;

  /** The file's name at the root; below it, a field's name or an index. */
  private final Object step;

  private final @Nullable Object value;

  private JsonValue(@Nullable JsonValue parent, Object step, @Nullable Object value) {
    this.parent = parent;
    this.step = step;
    this.value = value;
  }

  static JsonValue root(String file, @Nullable Object value) {
    return new JsonValue(null, file, value);
  }

  /** Whether this is an object in which the field has a value. */
  public boolean has(String name) {
    return value instanceof Map<?, ?> fields && fields.containsKey(name);
  }

  /** A field of this object. */
  public JsonValue get(String name) {
    return new JsonValue(this, name, as(Map.class, "an object").get(name));
  }

  /** A field of this object, converted; null if it has no value. */
  public <T> @Nullable T optional(String name, Function<JsonValue, T> convert) {
    JsonValue field = get(name);
    return field.value == null ? null : convert.apply(field);
  }

  /** The items of this list, converted. */
  public <T> List<T> list(Function<JsonValue, T> convert) {
    List<?> items = as(List.class, "a list");
    List<T> converted = new ArrayList<>(items.size());
    for (Object item : items) {
      converted.add(convert.apply(new JsonValue(this, converted.size(), item)));
    }
    return List.copyOf(converted);
  }

  /** The fields of this object, which are all strings, by name. */
  public Map<String, String> texts() {
    Map<?, ?> fields = as(Map.class, "an object");
    Map<String, String> texts = new TreeMap<>();
    fields.keySet().forEach(name -> texts.put((String) name, get((String) name).text()));
    return Collections.unmodifiableMap(texts);
  }

  /** This string. */
  public String text() {
    return as(String.class, "a string");
  }

  /** This boolean. */
  public boolean truth() {
    return as(Boolean.class, "true or false");
  }

  /** This whole number, which is not below zero. */
  public long count() {
    if ((value instanceof Integer || value instanceof Long) && ((Number) value).longValue() >= 0) {
      return ((Number) value).longValue();
    }
    try {
      return number().longValueExact();
    } catch (ArithmeticException _) {
      throw fault("should be a whole number below 2^63");
    }
  }

  /** This number, which is not below zero. */
  public double real() {
    return number().doubleValue();
  }

  /** This number of seconds. */
  public Duration duration() {
    BigDecimal seconds = number();
    if (seconds.doubleValue() >= Long.MAX_VALUE / 2.0) {
      throw fault("is too long a time");
    }
    return Duration.ofSeconds(
        seconds.longValue(), seconds.remainder(BigDecimal.ONE).movePointRight(9).longValue());
  }

  /** The constant that this string names. */
  public <E extends Enum<E>> E constant(Class<E> type) {
    List<String> names = new ArrayList<>();
    for (E constant : type.getEnumConstants()) {
      if (JsonWriter.name(constant).equalsIgnoreCase(text())) {
        return constant;
      }
      names.add(JsonWriter.name(constant));
    }
    throw fault("should be one of " + String.join(", ", names));
  }

  /** This string, through a parser that throws if it is not what is expected. */
  public <T> T parsed(Function<String, T> parser, String expected) {
    try {
      return parser.apply(text());
    } catch (IllegalArgumentException | DateTimeException _) {
      throw fault("should be " + expected);
    }
  }

  /** A complaint about this value; the problem follows its path, as in "is too long". */
  public InputException fault(String problem) {
    return new InputException(path() + " " + problem);
  }

  private BigDecimal number() {
    var number = new BigDecimal(as(Number.class, "a number").toString());
    if (number.signum() < 0) {
      throw fault("should not be negative");
    } else if (Math.abs((long) number.scale()) > MAX_EXPONENT
        || Double.isInfinite(number.doubleValue())) {
      throw fault("is out of range");
    }
    return number;
  }

  private <T> T as(Class<T> type, String expected) {
    if (value == null || !type.isInstance(value)) {
      throw fault(value == null ? "is missing" : "should be " + expected);
    }
    return type.cast(value);
  }

  private String path() {
    if (parent == null) {
      return step + ":";
    } else if (step instanceof Integer) {
      return parent.path() + "[" + step + "]";
    }
    return parent.path() + (parent.parent == null ? " " : ".") + step;
  }
}
