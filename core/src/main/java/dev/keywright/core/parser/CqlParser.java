package dev.keywright.core.parser;

import dev.keywright.core.cql.CqlType;
import dev.keywright.core.failure.InputException;
import dev.keywright.core.schema.Schema;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Reads CQL types and schemas. */
public final class CqlParser {
  /** How deep brackets may nest in a statement, and types within types. */
  public static final int MAX_DEPTH = 64;

  private CqlParser() {}

  /** CQL text, and the name by which messages refer to it. */
  public record Script(String source, String text) {}

  /**
   * The type that text such as {@code map<text, frozen<address>>} names.
   *
   * @param userTypes finds a user-defined type by its unquoted name; whether it is frozen is taken
   *     from the text
   * @throws IllegalArgumentException with the cause, worded for a user, if it is no legal type
   */
  public static CqlType type(String text, Function<String, Optional<CqlType.UserType>> userTypes) {
    try {
      CqlType named = Types.read(Statement.of(text).parse(CqlSyntaxParser::loneType).type());
      return Types.resolve(
          named,
          name ->
              userTypes
                  .apply(name)
                  .orElseThrow(() -> new Refusal("there is no type named " + name))
                  .fields());
    } catch (Refusal refusal) {
      throw new IllegalArgumentException(refusal.getMessage(), refusal);
    }
  }

  /** The schema that one script leaves; see {@link #schema(List)}. */
  public static Schema schema(String source, String text) {
    return schema(List.of(new Script(source, text)));
  }

  /**
   * The schema that the scripts leave when they are run in order. A statement that cannot be read
   * is listed in {@link Schema#skipped} and the rest goes on. Statements that do not shape tables,
   * such as those on functions, roles and data, are passed over.
   *
   * @throws InputException if so much of a script is unreadable that it cannot be CQL
   */
  public static Schema schema(List<Script> scripts) {
    var catalog = new Catalog();
    scripts.forEach(script -> new Interpreter(catalog, script).run());
    return catalog.schema();
  }
}
