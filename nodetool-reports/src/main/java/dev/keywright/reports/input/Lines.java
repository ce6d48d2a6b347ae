package dev.keywright.reports.input;

import java.io.IOException;
import java.io.Reader;
import org.jspecify.annotations.Nullable;

/** The lines of a text. Unlike {@link BufferedReader} it cuts an endless line short. */
final class Lines {
  static final int MAX_LENGTH = 8 << 20;

  private final Reader text;
  private final char[] buffer = new char[1 << 13];
  private String chunk = "";
  private int at;
  private boolean afterReturn;

  Lines(Reader text) {
    this.text = text;
  }

  /** The next line without its LF, CR or CRLF, or null at the end. */
  @Nullable String next() throws IOException {
    StringBuilder joined = null;
    while (true) {
      int end = chunk.indexOf('\n', at);
      String piece = chunk.substring(at, end < 0 ? chunk.length() : end);
      at = end < 0 ? chunk.length() : end + 1;
      if (end >= 0 && joined == null) {
        return piece;
      }
      joined = joined == null ? new StringBuilder() : joined;
      joined.append(piece, 0, Math.min(piece.length(), MAX_LENGTH - joined.length()));
      if (end >= 0) {
        return joined.toString();
      }
      int count = text.read(buffer);
      if (count < 0) {
        return joined.isEmpty() ? null : joined.toString();
      }
      at = afterReturn && buffer[0] == '\n' ? 1 : 0;
      afterReturn = buffer[count - 1] == '\r';
      chunk = new String(buffer, 0, count);
      if (chunk.indexOf('\r') >= 0) {
        chunk = chunk.replace("\r\n", "\n").replace('\r', '\n');
      }
    }
  }
}
