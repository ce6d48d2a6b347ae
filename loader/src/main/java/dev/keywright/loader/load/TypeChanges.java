package dev.keywright.loader.load;

import dev.keywright.core.cql.CqlType;
import dev.keywright.core.cql.CqlType.UserType;
import dev.keywright.core.schema.Column;
import dev.keywright.core.schema.Table;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What a load does to the user-defined types of its keyspace.
 *
 * <p>A type has no id, and anyone may drop it and reuse its name, but not while a table uses it. So
 * a type is dropped only if the {@link Mark} names it, one of Keywright's tables uses it, and
 * nothing else does. Any other stays, and serves the design if it has the same fields.
 *
 * @param drop each after the types that it contains
 * @param inTheWay types that stay, and whose names the design needs for other fields
 */
record TypeChanges(List<String> drop, List<String> create, List<String> inTheWay) {

  /** In a keyspace that has no types. */
  static TypeChanges fresh(List<Table> wanted) {
    return new TypeChanges(List.of(), List.copyOf(in(columns(wanted)).keySet()), List.of());
  }

  static TypeChanges of(List<Table> wanted, Mark mark, Inventory held) {
    List<String> own =
        in(columns(held.ownTables())).keySet().stream().filter(mark::namesType).toList();
    Stream<UserType> otherTypes = held.types().stream().filter(type -> !own.contains(type.name()));
    Map<String, UserType> staying =
        in(
            Stream.of(otherTypes, columns(held.otherTables()), held.inFunctions().stream())
                .flatMap(types -> types));
    Map<String, UserType> needed = in(columns(wanted));
    return new TypeChanges(
        without(own, staying.keySet()),
        without(List.copyOf(needed.keySet()), staying.keySet()),
        staying.values().stream()
            .filter(type -> !fields(type).equals(fields(needed.getOrDefault(type.name(), type))))
            .map(UserType::name)
            .toList());
  }

  private static List<String> without(List<String> names, Set<String> others) {
    return names.stream().filter(name -> !others.contains(name)).toList();
  }

  private static List<Map.Entry<String, String>> fields(UserType type) {
    return type.fields().stream().map(part -> Map.entry(part.name(), part.type().cql())).toList();
  }

  private static Stream<CqlType> columns(List<Table> tables) {
    return tables.stream().flatMap(table -> table.columns().stream()).map(Column::type);
  }

  /** The user-defined types among and inside some types, each before those that contain it. */
  private static Map<String, UserType> in(Stream<? extends CqlType> types) {
    Map<String, UserType> found = new LinkedHashMap<>();
    types.forEach(type -> gather(type, found));
    return found;
  }

  private static void gather(CqlType type, Map<String, UserType> found) {
    type.parts().forEach(part -> gather(part, found));
    if (type instanceof UserType user) {
      found.putIfAbsent(user.name(), user);
    }
  }
}
