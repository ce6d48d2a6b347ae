package dev.keywright.loader.executor;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.stream.Collectors;

/**
 * The place after a page's last row. It holds across buckets, salts and restarts.
 *
 * @param text safe in a URL; it shows the row's sort values to anyone who decodes it
 */
public record Cursor(String text) {
  static Cursor at(List<ByteBuffer> values) {
    return new Cursor(values.stream().map(Cursor::encode).collect(Collectors.joining()));
  }

  List<ByteBuffer> values() {
    String[] parts = text.split("\\.", -1);
    return Arrays.stream(parts, 0, parts.length - 1)
        .map(part -> ByteBuffer.wrap(Base64.getUrlDecoder().decode(part)))
        .toList();
  }

  private static String encode(ByteBuffer value) {
    byte[] bytes = new byte[value.remaining()];
    value.get(value.position(), bytes);
    return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes) + ".";
  }
}
