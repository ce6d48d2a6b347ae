package dev.keywright.core.key;

import dev.keywright.core.cql.CqlType;
import dev.keywright.core.cql.Literals;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Reads a key as {@code AbstractType.getString} prints it.
 *
 * <p>Values are unquoted and blobs are bare hex. Several columns are joined by colons; a colon
 * inside a value is then written {@code \:}, and a value that ends in {@code \} or {@code !} gains
 * a {@code !}.
 */
final class ServerText {
  private static final Pattern SEPARATOR = Pattern.compile("(?<!\\\\):");

  private ServerText() {}

  static Optional<List<ByteBuffer>> values(List<CqlType> types, String text) {
    List<String> parts =
        types.size() == 1
            ? List.of(text)
            : Arrays.stream(SEPARATOR.split(text, -1)).map(ServerText::unescape).toList();
    if (parts.size() != types.size()) {
      return Optional.empty();
    }
    try {
      return Optional.of(
          IntStream.range(0, parts.size())
              .mapToObj(i -> value(types.get(i), parts.get(i)))
              .toList());
    } catch (IllegalArgumentException unreadable) {
      return Optional.empty();
    }
  }

  private static String unescape(String part) {
    String value = part.replace("\\:", ":");
    return value.endsWith("!") ? value.substring(0, value.length() - 1) : value;
  }

  private static ByteBuffer value(CqlType type, String text) {
    if (text.isEmpty()) {
      return ByteBuffer.allocate(0);
    }
    boolean coarse = type == CqlType.Native.TIMESTAMP && !text.matches(".*:\\d\\d\\.\\d{3}.*");
    if (!(type instanceof CqlType.Native simple) || coarse) {
      throw new IllegalArgumentException("the text does not fix the bytes");
    }
    return Literals.parse(
        type,
        switch (simple) {
          case ASCII, TEXT, DATE, TIME, TIMESTAMP, INET -> Literals.text(text);
          case BLOB -> "0x" + text;
          default -> text;
        });
  }
}
