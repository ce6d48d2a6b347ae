package dev.keywright.reports.html;

import dev.keywright.reports.document.Document;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.TemplateException;
import gg.jte.output.WriterOutput;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;

/** Writes a document as one page that needs no other file. The templates are in src/main/jte. */
public final class HtmlRenderer {
  private static final String TEMPLATES = HtmlRenderer.class.getPackageName() + ".templates";

  private HtmlRenderer() {}

  /** Writes the page, whose text must be encoded in UTF-8. */
  public static void render(Document document, Writer out) throws IOException {
    try {
      TemplateEngine.createPrecompiled(null, ContentType.Html, null, TEMPLATES)
          .render("page.jte", Page.of(document), new WriterOutput(out));
    } catch (TemplateException e) {
      if (e.getCause() instanceof UncheckedIOException failedWrite) {
        throw failedWrite.getCause();
      }
      throw e;
    }
  }
}
