package dev.keywright.reports.text;

import static dev.keywright.reports.text.Markdown.code;
import static dev.keywright.reports.text.Markdown.fenced;
import static dev.keywright.reports.text.Markdown.prose;
import static dev.keywright.reports.text.Markdown.words;

import dev.keywright.core.finding.Finding;
import dev.keywright.reports.document.Block;
import dev.keywright.reports.document.Cell;
import dev.keywright.reports.document.Chart;
import dev.keywright.reports.document.Document;
import dev.keywright.reports.document.Findings;
import dev.keywright.reports.document.Grid;
import dev.keywright.reports.document.Headline;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes a document as GitHub-flavoured Markdown, with no HTML in it. */
public final class MarkdownRenderer {
  private static final Sketches SKETCHES = new Sketches(96, Ink.NONE);

  private final StringBuilder markdown = new StringBuilder();

  private MarkdownRenderer() {}

  /** The document's Markdown a block at a time, each drawn only when it is asked for. */
  public static Stream<String> pieces(Document document) {
    return Stream.concat(
        Stream.of(
            "# " + words(document.title()) + "\n", piece(new Block.Paragraph(document.subtitle()))),
        document.blocks().stream().map(MarkdownRenderer::piece));
  }

  private static String piece(Block block) {
    var renderer = new MarkdownRenderer();
    renderer.add(block, 2);
    return renderer.markdown.toString();
  }

  private void add(String paragraph) {
    if (!paragraph.isEmpty()) {
      markdown.append('\n').append(paragraph).append('\n');
    }
  }

  private void add(Block block, int level) {
    switch (block) {
      case Block.Section section -> {
        add("#".repeat(Math.min(6, level)) + " " + words(section.title()));

        section.blocks().forEach(inner -> add(inner, level + 1));
        add(TextGrid.omitted(section));
      }
      case Block.Beside beside -> {
        add(beside.left(), level);
        add(beside.right(), level);
      }
      case Headline headline ->
          add(
              ("> **" + headline.tone().marked(words(headline.text())) + "**")
                  + (headline.detail().isEmpty() ? "" : "\n>\n> " + prose(headline.detail())));
      case Block.Paragraph(String text) -> add(prose(text));
      case Block.Note(String text) -> add(prose(text));
      case Block.Bullets(List<String> items) ->
          add(lines(items.stream().map(item -> "- " + prose(item))));
      case Block.Steps(List<String> items) ->
          add(
              lines(
                  IntStream.range(0, items.size())
                      .mapToObj(i -> (i + 1) + ". " + prose(items.get(i)))));
      case Block.Facts facts -> add(lines(facts.facts().stream().map(MarkdownRenderer::fact)));
      case Grid grid -> {
        add(table(grid));
        add(TextGrid.omitted(grid));
      }
      case Block.Code(String language, String text) -> add(fenced(language, text));
      case Findings findings -> findings.findings().forEach(this::addFinding);
      case Block.Hint(String text, String command) -> add(prose(text) + " " + code(command));
      case Block.Bars _, Block.Chebotko _, Chart _ -> {
        List<String> sketch = SKETCHES.draw(block);
        add(sketch.isEmpty() ? "" : fenced("text", String.join("\n", sketch)));
      }
      case Block.Detail _ -> {}
    }
  }

  private void addFinding(Finding finding) {
    add(
        ("**"
                + Findings.tone(finding).marked(Findings.label(finding))
                + "** "
                + code(finding.rule()))
            + (finding.table() == null ? "" : " in " + code(finding.table().dotted()))
            + (": " + prose(finding.message())));
    List<String> items = new ArrayList<>();
    if (finding.key() != null) {
      items.add("Key: " + code(finding.key().display()));
    }
    finding.evidence().forEach(sentence -> items.add(prose(sentence)));
    items.add("**Fix:** " + prose(finding.fix()));
    if (finding.accepted() != null) {
      items.add("**Accepted:** " + prose(finding.accepted()));
    }
    add(lines(items.stream().map(item -> "- " + item)));
  }

  private static String fact(Block.Fact fact) {
    return ("- **" + words(fact.label()) + ":** " + fact.tone().marked(prose(fact.value())))
        + (fact.note().isEmpty() ? "" : " (" + words(fact.note()) + ")");
  }

  private static String table(Grid grid) {
    List<String> rows = new ArrayList<>();
    rows.add(row(grid.headings().stream().map(Markdown::words)));
    rows.add(
        row(
            IntStream.range(0, grid.headings().size())
                .mapToObj(i -> grid.numeric(i) ? "--:" : "---")));
    TextGrid.shown(grid)
        .forEach(cells -> rows.add(row(cells.stream().map(MarkdownRenderer::cell))));
    return String.join("\n", rows);
  }

  /** A bar ends a cell even inside code, where a backslash cannot be escaped: so it is not code. */
  private static String cell(Cell cell) {
    boolean asCode = cell.code() && !cell.text().contains("|");
    return cell.tone().marked(asCode ? code(cell.text()) : words(cell.text()));
  }

  private static String row(Stream<String> cells) {
    return cells.collect(Collectors.joining(" | ", "| ", " |"));
  }

  private static String lines(Stream<String> lines) {
    return lines.collect(Collectors.joining("\n"));
  }
}
