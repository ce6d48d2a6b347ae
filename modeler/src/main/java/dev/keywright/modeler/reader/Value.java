package dev.keywright.modeler.reader;

import dev.keywright.core.failure.InputException;
import dev.keywright.core.failure.Spelling;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/**
 * One value in the file, which knows its place.
 *
 * @param key what errors call it
 */
record Value(YamlFile file, String key, int line, Node node) {
  private static final int DEEPEST_MERGE = 10;

  InputException error(String problem) {
    return file.error(line, problem);
  }

  boolean isMapping() {
    return node instanceof MappingNode;
  }

  boolean isList() {
    return node instanceof SequenceNode;
  }

  String text() {
    if (!(node instanceof ScalarNode scalar)) {
      throw error(key + " must be a single value, not a " + (isList() ? "list" : "mapping"));
    }
    file.visit(line, 1 + scalar.getValue().length());
    if (scalar.getValue().isBlank()) {
      throw error(key + " has no value");
    }
    return scalar.getValue().strip();
  }

  /** The text as read by a parser that throws IllegalArgumentException with the cause. */
  <T> T as(Function<String, T> parser) {
    try {
      return parser.apply(text());
    } catch (IllegalArgumentException e) {
      throw error(key + ": " + e.getMessage());
    }
  }

  /** The items of a list; anything else is a list of itself. */
  List<Value> items() {
    if (!(node instanceof SequenceNode list)) {
      return List.of(this);
    }
    file.visit(line, 1 + list.getValue().size());
    return list.getValue().stream().map(item -> new Value(file, key, lineOf(item), item)).toList();
  }

  /** A mapping whose keys are the user's own names. */
  Map<String, Value> entries() {
    return entries(0);
  }

  /** A mapping with these keys only, in any letter case. */
  Section section(String... known) {
    List<String> keys = List.of(known);
    Map<String, Value> values = new HashMap<>();
    entries()
        .forEach((typed, value) -> {
          String name = typed.toLowerCase(Locale.ROOT);
          if (!keys.contains(name)) {
            throw value.error(
                "%s has no key '%s'.%s Its keys are %s."
                    .formatted(
                        key, typed, Spelling.suggestion(typed, keys), String.join(", ", keys)));
          } else if (values.put(name, value) != null) {
            throw value.error("'" + name + "' appears twice in " + key);
          }
        });
    return new Section(this, values);
  }

  private Map<String, Value> entries(int depth) {
    if (!(node instanceof MappingNode mapping) || depth > DEEPEST_MERGE) {
      throw error(
          depth > DEEPEST_MERGE
              ? "merges (<<) nest over " + DEEPEST_MERGE + " deep"
              : key + " must be a mapping of 'name: value' lines");
    }
    file.visit(line, 1);
    Map<String, Value> merged = new LinkedHashMap<>();
    Set<String> own = new HashSet<>();
    for (NodeTuple entry : mapping.getValue()) {
      int at = lineOf(entry.getKeyNode());
      String name = new Value(file, "a key of " + key, at, entry.getKeyNode()).text();
      var value = new Value(file, name, at, entry.getValueNode());
      if (entry.getKeyNode().getTag().equals(Tag.MERGE)) {
        value.items().forEach(base -> base.entries(depth + 1).forEach(merged::putIfAbsent));
      } else if (!own.add(name)) {
        throw value.error("'" + name + "' appears twice in " + key);
      } else if (mapping.getFlowStyle() == DumperOptions.FlowStyle.FLOW && value.isEmpty()) {
        throw value.error(
            "'%s' has no value. Inside { } a comma ends a value, so quote one that holds a comma, and put a space after each colon"
                .formatted(name));
      } else {
        merged.put(name, value);
      }
    }
    return merged;
  }

  private boolean isEmpty() {
    return node instanceof ScalarNode scalar && scalar.getValue().isEmpty();
  }

  private static int lineOf(Node node) {
    return node.getStartMark().getLine() + 1;
  }

  /** A mapping whose keys have been checked. */
  record Section(Value whole, Map<String, Value> values) {
    Optional<Value> find(String name) {
      return Optional.ofNullable(values.get(name));
    }

    Value get(String name) {
      return find(name).orElseThrow(() -> whole.error(whole.key + " needs '" + name + "'"));
    }

    /** The parsed value of a key; null if the key is absent. */
    <T> @Nullable T read(String name, Function<String, T> parser) {
      Value value = values.get(name);
      return value == null ? null : value.as(parser);
    }

    <T> T read(String name, Function<String, T> parser, T otherwise) {
      return Objects.requireNonNullElse(read(name, parser), otherwise);
    }
  }
}
