package dev.keywright.reports.measurement;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keywright.core.cql.CqlType;
import dev.keywright.core.key.PartitionKey;
import dev.keywright.core.ring.Token;
import dev.keywright.core.schema.Column;
import dev.keywright.core.schema.Table;
import dev.keywright.reports.document.Cell;
import dev.keywright.reports.document.Tone;
import dev.keywright.reports.output.Redaction;
import dev.keywright.reports.text.TerminalText;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Partition keys in grids. */
public final class KeyCells {
  private static final int LONGEST = 200;

  private KeyCells() {}

  /**
   * The key, cut short if it is very long, with its whole WHERE clause where the schema is known.
   */
  public static Cell of(PartitionKey key, @Nullable Table schema) {
    return shortened(key, LONGEST)
        .selectedBy(schema == null ? null : where(key, schema.partitionKey()));
  }

  /** The key in at most this many characters. Its end stays, as a bucket or salt is there. */
  static Cell shortened(PartitionKey key, int longest) {
    String text = key.display();
    if (text.codePointCount(0, text.length()) <= longest) {
      return Cell.code(text);
    }
    int each = (longest - 1) / 2;
    return Cell.code(
        text.substring(0, text.offsetByCodePoints(0, each))
            + "…"
            + text.substring(text.offsetByCodePoints(text.length(), -each)));
  }

  /** A key's token, which sorts by its place on the ring. */
  static Cell token(@Nullable Token token) {
    return token == null
        ? Cell.UNKNOWN
        : new Cell(token.text(), token.partitioner().position(token), Tone.MUTED, true, null);
  }

  /** A clause is pasted into a terminal, so text with control characters is written as bytes. */
  private static @Nullable String where(PartitionKey key, List<Column> columns) {
    if (Redaction.hides(key) || key.literals().size() != columns.size()) {
      return null;
    }
    List<String> literals = new ArrayList<>();
    for (Column column : columns) {
      literals.add(pastable(key.literals().get(literals.size()), column.type()));
    }
    String where = new PartitionKey(literals).where(columns);
    return harmless(where) ? where : null;
  }

  private static String pastable(String literal, CqlType type) {
    boolean text = type == CqlType.Native.TEXT || type == CqlType.Native.ASCII;
    if (harmless(literal) || !text || !literal.matches("(?s)'.*'")) {
      return literal;
    }
    String value = literal.substring(1, literal.length() - 1).replace("''", "'");
    return (type == CqlType.Native.TEXT ? "blobAsText" : "blobAsAscii")
        + ("(0x" + HexFormat.of().formatHex(value.getBytes(UTF_8)) + ")");
  }

  private static boolean harmless(String text) {
    return TerminalText.safe(text).equals(text);
  }
}
