package dev.keywright.reports.finding;

import dev.keywright.core.failure.InputException;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.reader.UnicodeReader;

/**
 * Reads accepted findings from a YAML list of {@code rule}, {@code table}, {@code key} and {@code
 * reason}. Values are taken as typed, so that the key {@code 007} stays {@code 007}.
 */
public final class AcceptedFile {
  private static final List<String> FIELDS = List.of("rule", "table", "key", "reason");
  private static final String FORM =
      "write a list of entries with rule, table, reason and, optionally, key";

  private final Path file;

  private AcceptedFile(Path file) {
    this.file = file;
  }

  /** The entries of a file; an empty file accepts nothing. */
  public static Accepted read(Path file) throws IOException {
    try (Reader text = new UnicodeReader(Files.newInputStream(file))) {
      Node root = new Yaml(new LoaderOptions()).compose(text);
      return root == null
          ? Accepted.NONE
          : new Accepted(items(root).stream().map(new AcceptedFile(file)::entry).toList());
    } catch (MarkedYAMLException e) {
      throw InputException.at(
          file.toString(), e.getProblemMark().getLine() + 1, e.getProblem() + "; " + FORM);
    } catch (YAMLException e) {
      throw new InputException(file + ": not readable as YAML: " + e.getMessage(), e);
    }
  }

  private Accepted.Entry entry(Node node) {
    if (!(node instanceof MappingNode mapping)) {
      throw fault(node, FORM);
    }
    Map<String, Node> fields = new HashMap<>();
    for (NodeTuple field : mapping.getValue()) {
      String name = text(field.getKeyNode()).toLowerCase(Locale.ROOT);
      if (!FIELDS.contains(name)) {
        throw fault(field.getKeyNode(), "unknown field '" + name + "'; " + FORM);
      }
      if (fields.put(name, field.getValueNode()) != null) {
        throw fault(
            field.getKeyNode(), "'" + name + "' is given twice; start each entry with '- '");
      }
    }
    Node rule = fields.get("rule");
    Node table = fields.get("table");
    Node key = fields.get("key");
    Node reason = fields.get("reason");
    if (rule == null || reason == null) {
      throw fault(node, "an accepted finding needs a rule and a reason");
    }
    return new Accepted.Entry(
        text(rule).toLowerCase(Locale.ROOT),
        table == null ? null : text(table),
        key == null ? List.of() : items(key).stream().map(this::text).toList(),
        text(reason).strip());
  }

  private static List<Node> items(Node node) {
    return node instanceof SequenceNode list ? list.getValue() : List.of(node);
  }

  private String text(Node node) {
    if (node instanceof ScalarNode scalar && !scalar.getValue().isBlank()) {
      return scalar.getValue();
    }
    throw fault(node, "expected a word or a sentence here");
  }

  private InputException fault(Node node, String problem) {
    return InputException.at(file.toString(), node.getStartMark().getLine() + 1, problem);
  }
}
