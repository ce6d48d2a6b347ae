package dev.keywright.reports.document;

import dev.keywright.core.schema.Table;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One part of a document. In prose (paragraphs, notes, list items, hints and findings), text
 * between backticks is shown as code; nothing else is markup.
 */
public sealed interface Block
    permits Block.Section,
        Block.Detail,
        Block.Beside,
        Block.Paragraph,
        Block.Note,
        Block.Bullets,
        Block.Steps,
        Block.Facts,
        Block.Code,
        Block.Bars,
        Block.Hint,
        Block.Chebotko,
        Headline,
        Findings,
        Grid,
        Chart {

  /** A heading and what lies under it. Sections nest. */
  record Section(String title, List<Block> blocks) implements Block {
    public Section(String title, Block... blocks) {
      this(title, List.of(blocks));
    }
  }

  /** A section that HTML keeps behind a click, and that text and Markdown leave out. */
  record Detail(String title, Supplier<List<Block>> content) implements Block {
    public Detail(String title, List<Block> blocks) {
      this(title, () -> blocks);
    }

    /** What it holds, which may be laid out only now. */
    public List<Block> blocks() {
      return content.get();
    }
  }

  /** Two sections side by side; one after the other where there is no room. */
  record Beside(Section left, Section right) implements Block {}

  /** Running text. */
  record Paragraph(String text) implements Block {}

  /** Small print, such as the source of some figures. */
  record Note(String text) implements Block {}

  /** A list in no order. */
  record Bullets(List<String> items) implements Block {}

  /** A numbered list. */
  record Steps(List<String> items) implements Block {}

  /** A few labelled values. */
  record Facts(List<Fact> facts) implements Block {
    public Facts(Fact... facts) {
      this(List.of(facts));
    }
  }

  /**
   * One of {@link Facts}.
   *
   * @param note its certainty or context; may be empty
   */
  record Fact(String label, String value, String note, Tone tone) {
    public Fact(String label, String value) {
      this(label, value, "", Tone.PLAIN);
    }
  }

  /**
   * Text to copy and run.
   *
   * @param language {@code cql}, {@code yaml}, {@code sh} or {@code text}
   */
  record Code(String language, String text) implements Block {}

  /**
   * Magnitudes on one scale, from zero.
   *
   * @param scale the least value that fills the width; give two charts the same to compare them
   * @param limit drawn as a line
   */
  record Bars(String title, List<Bar> bars, double scale, @Nullable Bar limit) implements Block {
    public Bars(String title, List<Bar> bars) {
      this(title, bars, 0, null);
    }

    /** The value that fills the width; never zero. */
    public double full() {
      double full = Math.max(scale, limit == null ? 0 : limit.value());
      for (Bar bar : bars) {
        full = Math.max(full, bar.value());
      }
      return full > 0 ? full : 1;
    }
  }

  /** One of {@link Bars}. {@code text} is the value with its unit. */
  record Bar(String label, double value, String text, Tone tone) {}

  /** Stands in for missing data: what is missing, and the command that would supply it. */
  record Hint(String text, String command) implements Block {}

  /** A Chebotko diagram: each table's columns and keys, under the queries that it serves. */
  record Chebotko(List<Served> tables) implements Block {}

  /** One table of a {@link Chebotko} diagram, and the names of its queries. */
  record Served(Table table, List<String> queries) {}
}
