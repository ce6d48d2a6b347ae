package dev.keywright.reports.output;

import dev.keywright.core.failure.InputException;
import dev.keywright.core.finding.Finding;
import dev.keywright.reports.html.HtmlRenderer;
import dev.keywright.reports.json.JsonObject;
import dev.keywright.reports.json.JsonWriter;
import dev.keywright.reports.text.MarkdownRenderer;
import dev.keywright.reports.text.Medium;
import dev.keywright.reports.text.TerminalText;
import dev.keywright.reports.text.TextRenderer;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The forms in which a report can be written. */
public enum Format {
  TEXT,
  JSON,
  HTML,
  MARKDOWN,
  CQL;

  /** The format of this name or file extension, in any letter case. */
  public static Optional<Format> named(String name) {
    return Optional.ofNullable(
        switch (name.toLowerCase(Locale.ROOT)) {
          case "text", "txt" -> TEXT;
          case "json" -> JSON;
          case "html", "htm" -> HTML;
          case "markdown", "md" -> MARKDOWN;
          case "cql" -> CQL;
          default -> null;
        });
  }

  /** The format that a file's extension implies; text if it implies none. */
  public static Format of(Path file) {
    String name = file.toString();
    return named(name.substring(name.lastIndexOf('.') + 1)).orElse(TEXT);
  }

  /** Writes a report in this format. */
  public void write(Report report, Writer out, Medium medium) throws IOException {
    switch (this) {
      case TEXT -> writeEach(TextRenderer.pieces(report.document(), medium), out);
      case MARKDOWN -> writeEach(MarkdownRenderer.pieces(report.document()), out);
      case HTML -> HtmlRenderer.render(report.document(), out);
      case JSON -> JsonWriter.write(json(report), out);
      case CQL -> out.write(medium.terminal() ? TerminalText.safeLines(cql(report)) : cql(report));
    }
  }

  private static void writeEach(Stream<String> pieces, Writer out) throws IOException {
    for (Iterator<String> next = pieces.iterator(); next.hasNext(); ) {
      out.write(next.next());
    }
  }

  private static JsonObject json(Report report) {
    return new JsonObject()
        .putAll(report.json())
        .put("partial", report.partial())
        .put("findings", report.findings().stream().sorted(Finding.WORST_FIRST).toList());
  }

  private static String cql(Report report) {
    return report
            .cql()
            .orElseThrow(() ->
                new InputException("--format cql: this result has no schema; use another format"))
            .stripTrailing()
        + "\n";
  }
}
