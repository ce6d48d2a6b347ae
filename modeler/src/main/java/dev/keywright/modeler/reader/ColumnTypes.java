package dev.keywright.modeler.reader;

import dev.keywright.core.cql.CqlType;
import dev.keywright.core.cql.Identifiers;
import dev.keywright.core.failure.Spelling;
import dev.keywright.core.parser.CqlParser;
import dev.keywright.core.unit.Counts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The types that a workload's columns may have: CQL's, and those under its {@code types} key. */
final class ColumnTypes {
  private static final int FIRST_WITH_VECTORS = 5;
  private static final int MOST_PARTS = 1000;

  /** CQL's words for the types of SQL and of programming languages. */
  private static final Map<String, String> FOREIGN =
      Map.of(
          "string",
          "text",
          "json",
          "text",
          "enum",
          "text",
          "integer",
          "int",
          "long",
          "bigint",
          "bool",
          "boolean",
          "datetime",
          "timestamp",
          "timestamptz",
          "timestamp",
          "numeric",
          "decimal",
          "bytes",
          "blob");

  private final int version;
  private final Map<String, CqlType.UserType> defined = new HashMap<>();

  ColumnTypes(int version) {
    this.version = version;
  }

  /** Adds a user-defined type, which may use those before it. */
  void define(Value value) {
    String name = Identifiers.unquote(value.key());
    List<CqlType.UserType.Field> fields =
        value.entries().values().stream()
            .map(field ->
                new CqlType.UserType.Field(
                    WorkloadReader.nameOf(field), field.as(this::parse).freeze()))
            .toList();
    var type = new CqlType.UserType(name, fields, false);
    if (fields.isEmpty() || !name.matches("\\w{1,48}") || CqlType.Native.named(name).isPresent()) {
      throw value.error("a type needs fields, and a name of its own in letters, digits and _");
    } else if (defined.put(name, type) != null) {
      throw value.error("'" + name + "' appears twice in types");
    } else if (within(type).size() > MOST_PARTS) {
      throw value.error(name + " is made of over " + Counts.of(MOST_PARTS, "part"));
    }
  }

  /** The type of a column. */
  CqlType parse(String text) {
    if (text.matches("\\w+ ?\\([\\d, ]*\\)?")) {
      throw new IllegalArgumentException(
          "a CQL type has no length or precision; a mean size goes under 'sizes'");
    }
    Optional<CqlType.Native> simple = CqlType.Native.named(text);
    CqlType type = simple.isPresent() ? simple.get() : CqlParser.type(text, this::userType);
    for (CqlType part : within(type)) {
      if (part == CqlType.Native.COUNTER) {
        throw new IllegalArgumentException(
            "an entity has no counters. Make what is counted an entity and SELECT count(*) or"
                + " sum() of it; the design then has a counter table");
      } else if (part instanceof CqlType.VectorOf && version < FIRST_WITH_VECTORS) {
        throw new IllegalArgumentException("vectors need Cassandra 5.0; see cluster.version");
      } else if (part instanceof CqlType.Custom) {
        throw new IllegalArgumentException("a custom type cannot be sized; use blob");
      }
    }
    return type;
  }

  /** Whether a primary key can hold a type, frozen if need be. */
  static boolean fitsKey(CqlType type) {
    return within(type).stream()
        .noneMatch(part -> part == CqlType.Native.DURATION || part instanceof CqlType.VectorOf);
  }

  private Optional<CqlType.UserType> userType(String name) {
    if (!defined.containsKey(name)) {
      List<String> known =
          Stream.concat(
                  Arrays.stream(CqlType.Native.values()).map(CqlType::cql),
                  defined.keySet().stream().sorted())
              .toList();
      String hint =
          FOREIGN.containsKey(name)
              ? " Did you mean '" + FOREIGN.get(name) + "'?"
              : Spelling.suggestion(name, known);
      throw new IllegalArgumentException("there is no type '" + name + "'." + hint);
    }
    return Optional.of(defined.get(name));
  }

  /** The type and its parts at every depth, stopping once there are too many. */
  private static List<CqlType> within(CqlType type) {
    List<CqlType> found = new ArrayList<>(List.of(type));
    for (int i = 0; i < found.size() && found.size() <= MOST_PARTS; i++) {
      found.addAll(found.get(i).parts());
    }
    return found;
  }
}
