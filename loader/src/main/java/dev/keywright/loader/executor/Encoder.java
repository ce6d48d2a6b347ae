package dev.keywright.loader.executor;

import com.datastax.oss.driver.api.core.ProtocolVersion;
import com.datastax.oss.driver.api.core.type.codec.CodecNotFoundException;
import com.datastax.oss.driver.api.core.type.codec.TypeCodec;
import com.datastax.oss.driver.api.core.type.codec.registry.CodecRegistry;
import dev.keywright.core.cql.CqlType;
import dev.keywright.core.cql.DriverTypes;
import dev.keywright.core.failure.Spelling;
import dev.keywright.loader.value.Composites;
import dev.keywright.modeler.workload.Field;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Checks and serializes what a caller passes. Each fault is an IllegalArgumentException. */
record Encoder(CodecRegistry codecs) {
  Call call(String query, RowShape shape, List<Parameter> parameters, Arguments arguments) {
    if (arguments.values.size() != parameters.size()) {
      throw new IllegalArgumentException(
          "%s takes %d arguments, not %d"
              .formatted(query, parameters.size(), arguments.values.size()));
    }
    List<List<ByteBuffer>> values = new ArrayList<>(parameters.size());
    for (int i = 0; i < parameters.size(); i++) {
      values.add(parameter(shape, parameters.get(i), arguments.values.get(i)));
    }
    Cursor cursor = arguments.cursor;
    return new Call(
        values, arguments.since, arguments.highest, cursor == null ? null : cursor.values());
  }

  /** The fields that a map names by their labels. */
  @Nullable ByteBuffer[] row(RowShape shape, Map<String, ? extends @Nullable Object> values) {
    @Nullable ByteBuffer[] row = shape.emptyRow();
    List<String> labels = shape.labels();
    for (var entry : values.entrySet()) {
      int slot = labels.indexOf(entry.getKey());
      if (slot < 0) {
        throw new IllegalArgumentException(
            "%s has no column '%s'.%s"
                .formatted(
                    shape.entity().name(),
                    entry.getKey(),
                    Spelling.suggestion(entry.getKey(), labels)));
      }
      Object value = entry.getValue();
      row[slot] = value == null ? null : value(shape, shape.fields().get(slot), value);
    }
    return row;
  }

  private List<ByteBuffer> parameter(RowShape shape, Parameter parameter, @Nullable Object value) {
    Field field = parameter.field();
    if (value == null) {
      boolean clears = parameter.operator() == null;
      if (clears && shape.entity().optional().contains(field.column())) {
        return List.of();
      }
      throw new IllegalArgumentException("the argument for " + field.label() + " may not be null");
    } else if (!parameter.list()) {
      return List.of(value(shape, field, value));
    } else if (value instanceof Collection<?> several) {
      return several.stream().map(one -> value(shape, field, one)).toList();
    }
    throw new IllegalArgumentException(field.label() + " IN ? takes a collection");
  }

  private ByteBuffer value(RowShape shape, Field field, Object value) {
    if (value instanceof ByteBuffer serialized) {
      return serialized;
    }
    CqlType type = shape.type(field);
    try {
      // Only the value itself knows the keyspace of a user-defined type.
      TypeCodec<Object> codec =
          holdsUserType(type)
              ? codecs.codecFor(value)
              : codecs.codecFor(DriverTypes.toDriver(type), value);
      return Composites.asStored(
          type, Objects.requireNonNull(codec.encode(value, ProtocolVersion.V4)));
    } catch (CodecNotFoundException e) {
      throw new IllegalArgumentException(
          "%s is %s, which cannot hold a %s"
              .formatted(field.label(), type.cql(), value.getClass().getSimpleName()),
          e);
    }
  }

  private static boolean holdsUserType(CqlType type) {
    return type instanceof CqlType.UserType
        || type.parts().stream().anyMatch(Encoder::holdsUserType);
  }
}
