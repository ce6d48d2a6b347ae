package dev.keywright.modeler.reader;

import dev.keywright.core.failure.InputException;
import dev.keywright.core.unit.ByteSizes;
import dev.keywright.core.unit.Counts;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.util.List;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.comments.CommentLine;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.ReaderException;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.reader.UnicodeReader;
import org.yaml.snakeyaml.resolver.Resolver;

/** A YAML document as a tree of nodes, within limits. No object is ever constructed from it. */
final class YamlFile {
  private static final int MOST_BYTES = 4 << 20;
  private static final int LONGEST_LINE = 1 << 20;
  private static final int MOST_VALUES = 300_000;
  private static final int MOST_ALIASES = 1000;
  private static final int DEEPEST = 20;

  /** Values and characters that may be visited, each alias counting as what it stands for. */
  private static final int MOST_EXPANDED = 2 * MOST_BYTES;

  private final String name;
  private long expanded;

  YamlFile(String name) {
    this.name = name;
  }

  /** The text of a file in UTF-8, or in UTF-16 with a byte order mark. */
  static String text(String file, InputStream in) throws IOException {
    try {
      byte[] bytes = in.readNBytes(MOST_BYTES + 1);
      if (bytes.length > MOST_BYTES) {
        throw new InputException(
            file + " is over " + ByteSizes.format(MOST_BYTES) + ", the limit for a workload");
      }
      var text = new StringWriter();
      new UnicodeReader(new ByteArrayInputStream(bytes)).transferTo(text);
      return text.toString();
    } catch (CharacterCodingException e) {
      throw new InputException(file + " is not UTF-8 text; save it as UTF-8", e);
    }
  }

  Value parse(String text) {
    if (text.lines().anyMatch(line -> line.length() > LONGEST_LINE)) {
      throw new InputException(name + " has a line over " + ByteSizes.format(LONGEST_LINE));
    }
    var options = new LoaderOptions();
    options.setCodePointLimit(MOST_BYTES);
    options.setMaxAliasesForCollections(MOST_ALIASES);
    options.setNestingDepthLimit(DEEPEST);
    var reader = new StreamReader(text);
    try {
      Node root = new CountingComposer(reader, options).getSingleNode();
      if (root == null) {
        throw error(1, "the file is empty; a workload needs keyspace, entities and queries");
      }
      return new Value(this, "the workload", 1, root);
    } catch (MarkedYAMLException e) {
      Mark mark = e.getProblemMark();
      throw error(mark == null ? 1 : mark.getLine() + 1, "not valid YAML: " + problem(e, text));
    } catch (ReaderException e) {
      int at = text.indexOf(e.getCodePoint());
      throw error(
          (int) text.substring(0, at + 1).lines().count(),
          "the character U+%04X is not allowed in YAML".formatted(e.getCodePoint()));
    } catch (YAMLException | NumberFormatException e) {
      throw error(reader.getLine() + 1, "not readable as YAML: " + e.getMessage());
    }
  }

  InputException error(int line, String problem) {
    return InputException.at(name, line, problem);
  }

  void visit(int line, int size) {
    expanded += size;
    if (expanded > MOST_EXPANDED) {
      throw error(line, "aliases expand the file past " + ByteSizes.format(MOST_EXPANDED));
    }
  }

  private static String problem(MarkedYAMLException e, String text) {
    String problem = String.valueOf(e.getProblem());
    if (problem.contains("(TAB)")) {
      return "a tab is used to indent. Use spaces";
    } else if (problem.contains("'`'")) {
      return "a backtick starts a value. If it is a Markdown code fence, remove it";
    } else if (text.contains(":\u00A0") || text.contains("\n\u00A0")) {
      return "a no-break space, as web pages have, follows a colon or indents a line. Retype it as a plain space";
    } else if (problem.contains("mapping values are not allowed")) {
      return problem + ". Check the indentation, and quote a value that holds ': '";
    } else if (e.getContext() != null && e.getContextMark() != null) {
      return "%s (%s from line %d)"
          .formatted(problem, e.getContext(), e.getContextMark().getLine() + 1);
    }
    return problem;
  }

  /** Refuses a file of so many small values that their nodes would fill the heap. */
  private static final class CountingComposer extends Composer {
    private int values;

    CountingComposer(StreamReader reader, LoaderOptions options) {
      super(new ParserImpl(reader, options), new Resolver(), options);
    }

    @Override
    protected Node composeScalarNode(String anchor, List<CommentLine> comments) {
      return counted(super.composeScalarNode(anchor, comments));
    }

    @Override
    protected Node composeSequenceNode(String anchor) {
      return counted(super.composeSequenceNode(anchor));
    }

    @Override
    protected Node composeMappingNode(String anchor) {
      return counted(super.composeMappingNode(anchor));
    }

    private Node counted(Node node) {
      if (++values > MOST_VALUES) {
        throw new YAMLException("it holds over " + Counts.of(MOST_VALUES, "value"));
      }
      return node;
    }
  }
}
