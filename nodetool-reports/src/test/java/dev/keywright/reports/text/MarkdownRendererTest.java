package dev.keywright.reports.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keywright.reports.document.Block;
import dev.keywright.reports.document.Cell;
import dev.keywright.reports.document.Document;
import dev.keywright.reports.document.Grid;
import dev.keywright.reports.measurement.Samples;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.commonmark.ext.gfm.tables.TableCell;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.Code;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.Node;
import org.commonmark.node.Paragraph;
import org.commonmark.node.Text;
import org.commonmark.parser.Parser;
import org.junit.jupiter.api.Test;

/** A CommonMark parser is the oracle: what it reads must be the text that was given. */
class MarkdownRendererTest {
  private static final Parser PARSER =
      Parser.builder().extensions(List.of(TablesExtension.create())).build();

  @Provide
  Arbitrary<String> markup() {
    return Arbitraries.oneOf(
            Arbitraries.strings()
                .withChars("ab1 \\`*_[]()<>|~&#!-+=.:;\n")
                .ofMinLength(1)
                .ofMaxLength(12),
            Arbitraries.of(Samples.HOSTILE_KEYS))
        .map(String::strip)
        .filter(text -> !text.isEmpty());
  }

  @Property(tries = 1000, seed = "7")
  void should_keep_any_text_as_text(@ForAll("markup") String text) {
    String prose = text.replace('`', 'x');
    var grid = new Grid(List.of(text, "h"), List.of(List.of(Cell.code(text), Cell.text(text))));
    var document =
        new Document(
            text,
            "",
            List.of(
                new Block.Paragraph(prose),
                new Block.Bullets(List.of(prose)),
                grid,
                new Block.Code("cql", text)));

    List<String> read = new ArrayList<>();
    collect(PARSER.parse(MarkdownRenderer.pieces(document).collect(Collectors.joining())), read);

    String safe = TerminalText.safe(text);
    String safeProse = TerminalText.safe(prose);
    assertThat(read)
        .containsExactly(
            safe, safeProse, safeProse, safe, "h", safe, safe, TerminalText.safeLines(text) + "\n");
  }

  @Test
  void should_neither_link_nor_mention_anyone() {
    assertThat(
            Markdown.prose(
                "ask @team at https://example.com, then run `keywright diff` on my_table"))
        .isEqualTo(
            "ask @&#8203;team at https\\://example.com, then run `keywright diff` on my_table");
  }

  private static void collect(Node node, List<String> read) {
    switch (node) {
      case FencedCodeBlock code -> read.add(code.getLiteral());
      case Heading _, Paragraph _, TableCell _ -> {
        var text = new StringBuilder();
        for (Node run = node.getFirstChild(); run != null; run = run.getNext()) {
          text.append(
              switch (run) {
                case Text words -> words.getLiteral();
                case Code code -> code.getLiteral();
                default -> run;
              });
        }
        read.add(text.toString());
      }
      default -> {
        for (Node child = node.getFirstChild(); child != null; child = child.getNext()) {
          collect(child, read);
        }
      }
    }
  }
}
