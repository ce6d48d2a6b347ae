package dev.keywright.core.parser;

import dev.keywright.core.cql.CqlType;
import dev.keywright.core.cql.CqlType.UserType;
import dev.keywright.core.parser.CqlSyntaxParser.ArgumentContext;
import dev.keywright.core.parser.CqlSyntaxParser.TypeContext;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Turns type syntax into types, in two steps: {@link #read} leaves each user-defined type as a bare
 * name, and {@link #resolve} fills in its fields once every ALTER TYPE has been seen.
 */
final class Types {
  private Types() {}

  static CqlType read(TypeContext syntax) {
    return read(syntax, false);
  }

  /** The type with the fields of its user-defined types filled in. */
  static CqlType resolve(CqlType type, Function<String, List<UserType.Field>> fields) {
    return switch (type) {
      case UserType user -> new UserType(user.name(), fields.apply(user.name()), user.frozen());
      case CqlType.ListOf list ->
          new CqlType.ListOf(resolve(list.element(), fields), list.frozen());
      case CqlType.SetOf set -> new CqlType.SetOf(resolve(set.element(), fields), set.frozen());
      case CqlType.MapOf map ->
          new CqlType.MapOf(resolve(map.key(), fields), resolve(map.value(), fields), map.frozen());
      case CqlType.VectorOf vector ->
          new CqlType.VectorOf(resolve(vector.element(), fields), vector.dimensions());
      case CqlType.TupleOf tuple ->
          new CqlType.TupleOf(tuple.parts().stream().map(part -> resolve(part, fields)).toList());
      case CqlType.Native _, CqlType.Custom _ -> type;
    };
  }

  /** Freezing reaches all the way down, as it does in Cassandra. */
  private static CqlType read(TypeContext syntax, boolean frozen) {
    if (syntax.STRING() != null) {
      return new CqlType.Custom(Terms.string(syntax.STRING().getText()));
    }
    String name = Terms.lastName(syntax.qualified());
    List<ArgumentContext> arguments = syntax.argument();
    if (arguments.isEmpty()) {
      return named(name, syntax, frozen);
    }
    return switch (name) {
      case "frozen" -> frozen(read(argument(syntax, 0, 1), true));
      case "list" -> new CqlType.ListOf(element(argument(syntax, 0, 1), frozen), frozen);
      case "set" -> new CqlType.SetOf(element(argument(syntax, 0, 1), frozen), frozen);
      case "map" ->
          new CqlType.MapOf(
              element(argument(syntax, 0, 2), frozen),
              element(argument(syntax, 1, 2), frozen),
              frozen);
      case "tuple" ->
          new CqlType.TupleOf(arguments.stream().map(part -> element(type(part), true)).toList());
      case "vector" ->
          new CqlType.VectorOf(element(argument(syntax, 0, 2), true), dimensions(arguments.get(1)));
      default ->
          throw new Refusal(
              name + " takes no <...>; only list, set, map, tuple, vector and frozen do");
    };
  }

  private static CqlType named(String name, TypeContext syntax, boolean frozen) {
    boolean bare = syntax.getStart().equals(syntax.getStop()) && !syntax.getText().startsWith("\"");
    if (bare && List.of("list", "set", "map").contains(name)) {
      String example = name.equals("map") ? "<text, int>" : "<text>";
      throw new Refusal(name + " needs the type of its elements, as in " + name + example);
    }
    Optional<CqlType.Native> simple = bare ? CqlType.Native.named(name) : Optional.empty();
    return simple.isPresent() ? simple.get() : new UserType(name, List.of(), frozen);
  }

  private static CqlType frozen(CqlType type) {
    if (type instanceof CqlType.Native) {
      throw new Refusal(type.cql() + " cannot be frozen; write it without frozen<>");
    }
    return type;
  }

  private static CqlType element(TypeContext syntax, boolean frozen) {
    CqlType element = read(syntax, frozen);
    if (element.multiCell()) {
      throw new Refusal("inside a collection, write " + element.freeze().cql());
    }
    if (element == CqlType.Native.COUNTER) {
      throw new Refusal("a counter cannot be inside another type");
    }
    return element;
  }

  private static TypeContext argument(TypeContext syntax, int index, int count) {
    if (syntax.argument().size() != count) {
      throw new Refusal(
          syntax.qualified().getText() + (count == 1 ? " takes one type" : " takes two arguments"));
    }
    return type(syntax.argument(index));
  }

  private static TypeContext type(ArgumentContext argument) {
    if (argument.type() == null) {
      throw new Refusal(argument.getText() + " is not a type");
    }
    return argument.type();
  }

  private static int dimensions(ArgumentContext argument) {
    if (!argument.getText().matches("0*[1-9]\\d{0,8}")) {
      throw new Refusal("a vector needs its number of dimensions, as in vector<float, 3>");
    }
    return Integer.parseInt(argument.getText());
  }
}
