package dev.keywright.reports.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keywright.core.parser.CqlParser;
import dev.keywright.reports.document.Block;
import dev.keywright.reports.document.Cell;
import dev.keywright.reports.document.Document;
import dev.keywright.reports.document.Grid;
import dev.keywright.reports.document.Tone;
import dev.keywright.reports.measurement.Samples;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class TextRendererTest {
  @Test
  void should_wrap_headings_before_it_breaks_a_name() {
    var grid =
        new Grid(
            List.of("Table", "Top key writes", "Top key reads"),
            List.of(List.of(Cell.code("shop.order_lines"), Cell.count(5), Cell.count(7))));

    assertThat(TextGrid.lines(grid, 34, Ink.NONE))
        .last()
        .asString()
        .matches("shop.order_lines +5 +7");
  }

  @Test
  void should_write_control_and_direction_characters_as_escapes() {
    String text = "a\033[2J\r\n" + Character.toString(0x9B) + Character.toString(0x202E) + "é漢😀";

    assertThat(TerminalText.safe(text)).isEqualTo("a\\u001b[2J\\r\\n\\u009b\\u202eé漢😀");
    assertThat(TerminalText.width("é漢😀")).isEqualTo(5);
  }

  @Property(tries = 300, seed = "6")
  void should_wrap_within_the_width_and_lose_only_spaces(
      @ForAll String text, @ForAll @IntRange(min = 2, max = 30) int width) {
    String safe = TerminalText.safe(text.replace('a', ' ').replace('b', '`'));

    List<String> lines = TerminalText.wrap(safe, width);

    assertThat(lines).allMatch(line -> TerminalText.width(line) <= width);
    assertThat(String.join("", lines).replace(" ", "")).isEqualTo(safe.replace(" ", ""));
  }

  @Test
  void should_differ_in_colour_by_colour_codes_alone() {
    Samples samples = Samples.small();
    Document document = samples.report(samples.hostileTable()).document();

    String coloured = TextRenderer.render(document, Medium.terminal(0, true));

    assertThat(coloured).contains("\033[31m");
    assertThat(coloured.replaceAll("\033\\[\\d+m", ""))
        .isEqualTo(TextRenderer.render(document, Medium.FILE))
        .doesNotContain("\033");
  }

  @Test
  void should_keep_a_short_command_on_one_line() {
    assertThat(TerminalText.wrap("If there is data, run `nodetool flush` and look again.", 34))
        .containsExactly("If there is data, run", "`nodetool flush` and look again.");
  }

  @Test
  void should_fold_long_cql_only_outside_its_strings() {
    assertThat(CqlLines.fold("SELECT a FROM t WHERE b = 'one two three' AND c = 1", 30))
        .containsExactly("SELECT a FROM t WHERE b =", "    'one two three' AND c = 1");
  }

  @Test
  void should_draw_grids_bars_and_diagrams() {
    var table =
        CqlParser.schema("t", "CREATE TABLE k.t (a int, b text, c int, PRIMARY KEY (a, b));")
            .tables()
            .getFirst();
    var grid =
        new Grid(
            List.of("Key", "Rows"),
            List.of(
                List.of(Cell.code("x"), Cell.count(1200).in(Tone.BAD)),
                List.of(Cell.code("y"), Cell.UNKNOWN),
                List.of(Cell.code("z"), Cell.count(1))),
            2);
    var bars =
        new Block.Bars(
            "Sizes",
            List.of(
                new Block.Bar("none", 40, "40 B", Tone.BAD),
                new Block.Bar("day", 5, "5 B", Tone.PLAIN)),
            0,
            new Block.Bar("limit", 10, "10 B", Tone.PLAIN));
    var diagram = new Block.Chebotko(List.of(new Block.Served(table, List.of("by_a"))));

    assertThat(
            TextRenderer.render(
                new Document("Title", "", List.of(grid, bars, diagram)), Medium.FILE))
        .startsWith(
            """
            Title

            Key     Rows
            x    ✗ 1,200
            y    unknown
            … and 1 more in the HTML and JSON formats

            Sizes (│ limit 10 B)
            none  ✗ 40 B  ██████████│██████████████████████████████
            day      5 B  █████     │

              by_a
              ↓
            ┌────────────┐
            │ t          │
            ├────────────┤
            │ K  a  int  │
            │ C↑ b  text │
            │    c  int  │
            └────────────┘
            """);
  }

  @Test
  void should_break_a_long_name_between_its_words() {
    assertThat(TerminalText.wrap("keywright_demo.messages_by_channel", 25))
        .containsExactly("keywright_demo.messages_", "by_channel");
  }
}
