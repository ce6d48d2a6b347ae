package dev.keywright.reports.text;

import static dev.keywright.reports.text.TerminalText.safe;

import dev.keywright.core.finding.Finding;
import dev.keywright.reports.document.Block;
import dev.keywright.reports.document.Chart;
import dev.keywright.reports.document.Document;
import dev.keywright.reports.document.Findings;
import dev.keywright.reports.document.Grid;
import dev.keywright.reports.document.Headline;
import dev.keywright.reports.document.Tone;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes a document for a terminal. Only code that cannot be broken runs over. */
public final class TextRenderer {

  private static final String INDENT = "  ";

  private final Medium medium;
  private final Ink ink;
  private final int depth;
  private final int room;

  private TextRenderer(Medium medium, int depth) {
    this.medium = medium;
    ink = new Ink(medium.colour());
    this.depth = depth;
    room = medium.columns() - INDENT.length() * Math.max(0, depth - 1);
  }

  /** The document's text, ending in a newline. */
  public static String render(Document document, Medium medium) {
    return pieces(document, medium).collect(Collectors.joining());
  }

  /** The same text a block at a time, each drawn only when it is asked for. */
  public static Stream<String> pieces(Document document, Medium medium) {
    var renderer = new TextRenderer(medium, 0);
    List<String> heading = renderer.hang("", document.title(), renderer.ink::bold);
    if (!document.subtitle().isEmpty()) {
      heading.addAll(renderer.hang("", document.subtitle(), renderer::muted));
    }
    return Stream.concat(
        Stream.of(String.join("\n", heading) + "\n"),
        document.blocks().stream()
            .map(renderer::lines)
            .filter(lines -> !lines.isEmpty())
            .map(lines -> "\n" + String.join("\n", lines) + "\n"));
  }

  private void append(List<Block> blocks, List<String> lines) {
    blocks.forEach(block -> separate(lines(block), lines));
  }

  private static void separate(List<String> next, List<String> lines) {
    if (!next.isEmpty() && !lines.isEmpty()) {
      lines.add("");
    }
    lines.addAll(next);
  }

  private List<String> lines(Block block) {
    return switch (block) {
      case Block.Section section -> section(section);
      case Block.Beside(var left, var right) -> {
        List<String> lines = new ArrayList<>();
        append(List.of(left, right), lines);
        yield lines;
      }
      case Headline headline -> headline(headline);
      case Block.Paragraph(String text) -> hang("", text);
      case Block.Note(String text) -> text.isEmpty() ? List.of() : hang("", text, this::muted);
      case Block.Bullets(List<String> items) ->
          items.stream().flatMap(item -> hang("• ", item).stream()).toList();
      case Block.Steps(List<String> items) -> {
        List<String> lines = new ArrayList<>();
        for (int i = 0; i < items.size(); i++) {
          lines.addAll(hang((i + 1) + ". ", items.get(i)));
        }
        yield lines;
      }
      case Block.Facts facts -> facts(facts.facts());
      case Grid grid -> TextGrid.lines(grid, room, ink);
      case Block.Code code -> code(code);
      case Findings findings -> {
        List<String> lines = new ArrayList<>();
        findings.findings().forEach(finding -> separate(finding(finding), lines));
        yield lines;
      }
      case Block.Hint(String text, String command) -> {
        List<String> lines = new ArrayList<>(hang("", text, this::muted));
        lines.addAll(code(new Block.Code("sh", command)));
        yield lines;
      }
      case Block.Bars _, Block.Chebotko _, Chart _ -> new Sketches(room, ink).draw(block);
      case Block.Detail _ -> List.of();
    };
  }

  private List<String> section(Block.Section section) {
    List<String> lines = hang("", section.title(), ink::bold);
    List<String> body = new ArrayList<>();
    new TextRenderer(medium, depth + 1).append(section.blocks(), body);
    if (!TextGrid.omitted(section).isEmpty()) {
      body.add(muted(TextGrid.omitted(section)));
    }
    if (depth == 0) {
      lines.add(muted("─".repeat(room)));
    }
    body.forEach(line -> lines.add(depth == 0 || line.isEmpty() ? line : INDENT + line));
    return lines;
  }

  private List<String> headline(Headline headline) {
    String mark = headline.tone().marked("");
    List<String> lines =
        hang("", mark + headline.text(), text -> ink.bold(ink.in(headline.tone(), text)));
    if (!headline.detail().isEmpty()) {
      lines.addAll(hang(" ".repeat(mark.length()), headline.detail()));
    }
    return lines;
  }

  private List<String> facts(List<Block.Fact> facts) {
    int labels =
        facts.stream().mapToInt(fact -> TerminalText.width(safe(fact.label()))).max().orElse(0);
    List<String> lines = new ArrayList<>();
    for (Block.Fact fact : facts) {
      String label = safe(fact.label());
      lines.addAll(
          hang(
              label + TerminalText.padding(label, Math.min(labels, room / 2)) + "  ",
              fact.tone().marked(fact.value())
                  + (fact.note().isEmpty() ? "" : " (" + fact.note() + ")"),
              text -> ink.in(fact.tone(), text)));
    }
    return lines;
  }

  private List<String> code(Block.Code code) {
    List<String> lines = new ArrayList<>();
    for (String line : TerminalText.safeLines(code.text()).lines().toList()) {
      List<String> folded =
          code.language().equals("cql")
              ? CqlLines.fold(line, room - INDENT.length())
              : List.of(line);
      folded.forEach(part -> lines.add(part.isEmpty() ? "" : INDENT + ink.accent(part)));
    }
    return lines;
  }

  private List<String> finding(Finding finding) {
    Tone tone = Findings.tone(finding);
    String heading =
        tone.marked(Findings.label(finding))
            + ("  " + finding.rule())
            + (finding.table() == null ? "" : "  " + finding.table().dotted());
    List<String> lines = hang("", heading, text -> ink.bold(ink.in(tone, text)));
    lines.addAll(hang(INDENT, finding.message()));
    if (finding.key() != null) {
      lines.addAll(hang(INDENT + "Key: ", finding.key().display()));
    }
    finding.evidence().forEach(item -> lines.addAll(hang(INDENT + "· ", item, this::muted)));
    lines.addAll(hang(INDENT + "Fix: ", finding.fix()));
    if (finding.accepted() != null) {
      lines.addAll(hang(INDENT + "Accepted: ", finding.accepted()));
    }
    return lines;
  }

  private List<String> hang(String lead, String text) {
    return hang(lead, text, UnaryOperator.identity());
  }

  /** Wraps text after a safe lead-in, with later lines set under the first. */
  private List<String> hang(String lead, String text, UnaryOperator<String> style) {
    int margin = TerminalText.width(lead);
    List<String> lines = new ArrayList<>();
    for (String line : TerminalText.wrap(safe(text), Math.max(20, room - margin))) {
      lines.add((lines.isEmpty() ? lead : " ".repeat(margin)) + style.apply(line));
    }
    return lines;
  }

  private String muted(String text) {
    return ink.in(Tone.MUTED, text);
  }
}
