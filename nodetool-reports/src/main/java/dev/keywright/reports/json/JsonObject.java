package dev.keywright.reports.json;

import dev.keywright.core.schema.TableName;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A JSON object to be written, with its fields in the order given. A null is written as null.
 *
 * <p>A value is a string, number, boolean, {@code JsonObject}, {@code Iterable}, {@code Map} or
 * {@code Optional}, or one of these: an enum constant (its name in lower case, with hyphens),
 * {@code Token} (a string), {@code PartitionKey} (a list of literals), {@code TableName} ({@code
 * keyspace.name}), {@code Duration} (seconds), {@code Instant} (ISO 8601) or {@code Finding}.
 */
public final class JsonObject {
  private final Map<String, @Nullable Object> fields = new LinkedHashMap<>();

  /** The entry of one table, which always opens with {@code keyspace} and {@code name}. */
  public static JsonObject table(TableName table) {
    return new JsonObject().put("keyspace", table.keyspace()).put("name", table.name());
  }

  /** Sets a field. */
  public JsonObject put(String name, @Nullable Object value) {
    fields.put(name, value);
    return this;
  }

  /** Sets a field to a list. Each item is converted only as it is written. */
  public <T> JsonObject list(String name, List<T> items, Function<? super T, ?> convert) {
    Iterable<?> converted = () -> items.stream().<Object>map(convert).iterator();
    return put(name, converted);
  }

  /** Sets a field to a converted value, or to null if there is none. */
  public <T> JsonObject optional(
      String name, @Nullable T value, Function<? super T, ? extends @Nullable Object> convert) {
    return put(name, value == null ? null : convert.apply(value));
  }

  /** Sets every field of another object. */
  public JsonObject putAll(JsonObject other) {
    fields.putAll(other.fields);
    return this;
  }

  Map<String, @Nullable Object> fields() {
    return fields;
  }
}
