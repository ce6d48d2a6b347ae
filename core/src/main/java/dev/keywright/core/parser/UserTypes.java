package dev.keywright.core.parser;

import dev.keywright.core.cql.CqlType;
import dev.keywright.core.cql.CqlType.UserType;
import dev.keywright.core.cql.CqlType.UserType.Field;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Resolves the user-defined types of one keyspace. Each is resolved once and then shared, yet a few
 * lines can define a type of billions of parts, which no later walk would finish. Such a type is
 * refused, and so is one that contains itself.
 */
final class UserTypes {
  private static final int MAX_PARTS = 20_000;

  private final Map<String, List<Field>> declared;
  private final Map<String, List<Field>> resolved = new HashMap<>();
  private int parts;

  /** From each type's fields, in which other user-defined types are still bare names. */
  UserTypes(Map<String, List<Field>> declared) {
    this.declared = declared;
  }

  CqlType resolve(CqlType type) {
    parts = 0;
    checkSize(type, 0);
    return Types.resolve(type, this::fields);
  }

  private void checkSize(CqlType type, int depth) {
    if (depth > CqlParser.MAX_DEPTH || ++parts > MAX_PARTS) {
      throw new Refusal(
          "a user-defined type contains itself, nests more than %d deep or has over 20,000 parts"
              .formatted(CqlParser.MAX_DEPTH));
    }
    type.parts().forEach(part -> checkSize(part, depth + 1));
    if (type instanceof UserType user) {
      declared.getOrDefault(user.name(), List.of()).forEach(f -> checkSize(f.type(), depth + 1));
    }
  }

  private List<Field> fields(String name) {
    List<Field> fields = resolved.get(name);
    if (fields == null) {
      fields =
          declared.getOrDefault(name, List.of()).stream()
              .map(field -> new Field(field.name(), Types.resolve(field.type(), this::fields)))
              .toList();
      resolved.put(name, fields);
    }
    return fields;
  }
}
