package dev.keywright.loader.sstable;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keywright.core.cql.CqlType;
import dev.keywright.core.cql.CqlType.Native;
import dev.keywright.core.parser.CqlParser;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * Reads the type of a partition key as an SSTable names it: Java classes with their arguments in
 * brackets, such as {@code CompositeType(UTF8Type,FrozenType(ListType(Int32Type)))}. A user type's
 * arguments are its keyspace, its name in hex, and {@code hexName:type} for each field.
 */
final class MarshalTypes {
  private static final String PACKAGE = "org.apache.cassandra.db.marshal.";

  /** A class name and the text of each of its arguments. */
  private record Call(String name, List<String> arguments) {
    String argument(int index) {
      if (index >= arguments.size()) {
        throw new IllegalArgumentException(name + " lacks an argument");
      }
      return arguments.get(index);
    }
  }

  private MarshalTypes() {}

  /**
   * The type of each key column.
   *
   * @throws IllegalArgumentException if the text is malformed
   */
  static List<CqlType> ofKey(String text) {
    Call call = split(text);
    // A lone column of a Thrift-era composite type has the same bytes as a key of several columns.
    return call.name.equals("CompositeType") && call.arguments.size() > 1
        ? types(call.arguments)
        : List.of(type(text));
  }

  private static List<CqlType> types(List<String> texts) {
    return texts.stream().map(MarshalTypes::type).toList();
  }

  /** Everything in a key is frozen, though old versions do not say so. */
  private static CqlType type(String text) {
    Call call = split(text);
    return switch (call.name) {
      case "FrozenType", "ReversedType" -> type(call.argument(0));
      case "ListType" -> new CqlType.ListOf(type(call.argument(0)), true);
      case "SetType" -> new CqlType.SetOf(type(call.argument(0)), true);
      case "MapType" -> new CqlType.MapOf(type(call.argument(0)), type(call.argument(1)), true);
      case "TupleType" -> new CqlType.TupleOf(types(call.arguments));
      case "VectorType" ->
          new CqlType.VectorOf(type(call.argument(0)), Integer.parseInt(call.argument(1)));
      case "UserType" ->
          new CqlType.UserType(
              fromHex(call.argument(1)),
              call.arguments.stream().skip(2).map(MarshalTypes::field).toList(),
              true);
      default ->
          simple(call.name).map(CqlType.class::cast).orElseGet(() -> new CqlType.Custom(text));
    };
  }

  private static Optional<Native> simple(String name) {
    return switch (name) {
      case "UTF8Type" -> Optional.of(Native.TEXT);
      case "BytesType" -> Optional.of(Native.BLOB);
      case "ByteType" -> Optional.of(Native.TINYINT);
      case "ShortType" -> Optional.of(Native.SMALLINT);
      case "Int32Type" -> Optional.of(Native.INT);
      case "LongType" -> Optional.of(Native.BIGINT);
      case "IntegerType" -> Optional.of(Native.VARINT);
      case "DateType" -> Optional.of(Native.TIMESTAMP);
      case "SimpleDateType" -> Optional.of(Native.DATE);
      case "InetAddressType" -> Optional.of(Native.INET);
      default -> Native.named(name.toLowerCase(Locale.ROOT).replaceFirst("type$", ""));
    };
  }

  private static CqlType.UserType.Field field(String text) {
    int colon = text.indexOf(':');
    if (colon < 0) {
      throw new IllegalArgumentException("a field lacks its type");
    }
    return new CqlType.UserType.Field(
        fromHex(text.substring(0, colon)), type(text.substring(colon + 1)));
  }

  private static String fromHex(String hex) {
    return new String(HexFormat.of().parseHex(hex), UTF_8);
  }

  private static Call split(String text) {
    int open = text.indexOf('(');
    if (open < 0) {
      return new Call(text.replace(PACKAGE, ""), List.of());
    }
    List<String> arguments = new ArrayList<>();
    int depth = 0;
    int from = open + 1;
    for (int i = open; i < text.length() && depth <= CqlParser.MAX_DEPTH; i++) {
      char next = text.charAt(i);
      if (depth == 1 && (next == ',' || next == ')')) {
        arguments.add(text.substring(from, i).strip());
        from = i + 1;
      }
      depth += next == '(' ? 1 : next == ')' ? -1 : 0;
      if (depth == 0 && i == text.length() - 1) {
        return new Call(text.substring(0, open).replace(PACKAGE, ""), arguments);
      } else if (depth == 0) {
        break;
      }
    }
    throw new IllegalArgumentException("brackets do not pair up, or nest too deeply");
  }
}
