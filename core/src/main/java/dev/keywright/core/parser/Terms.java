package dev.keywright.core.parser;

import dev.keywright.core.cql.Identifiers;
import dev.keywright.core.parser.CqlSyntaxParser.EntryContext;
import dev.keywright.core.parser.CqlSyntaxParser.NameContext;
import dev.keywright.core.parser.CqlSyntaxParser.NamesContext;
import dev.keywright.core.parser.CqlSyntaxParser.OptionContext;
import dev.keywright.core.parser.CqlSyntaxParser.OptionListContext;
import dev.keywright.core.parser.CqlSyntaxParser.QualifiedContext;
import dev.keywright.core.parser.CqlSyntaxParser.ValueContext;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The meaning of names, strings and options. */
final class Terms {
  private Terms() {}

  /** The unquoted name. One that holds a template's placeholder stays as it was written. */
  static String name(NameContext name) {
    String text = name.start.getText();
    boolean template = name.WORD() != null && (text.contains("$") || text.contains("{"));
    return template ? text : Identifiers.unquote(text);
  }

  static List<String> names(@Nullable NamesContext names) {
    return names == null ? List.of() : names.name().stream().map(Terms::name).toList();
  }

  /** The name without its keyspace. */
  static String lastName(QualifiedContext qualified) {
    return name(qualified.name(qualified.name().size() - 1));
  }

  /** What a string literal says; any other text is returned as it is. */
  static String string(String literal) {
    if (literal.startsWith("'")) {
      return literal.substring(1, literal.length() - 1).replace("''", "'");
    }
    return literal.startsWith("$$") ? literal.substring(2, literal.length() - 2) : literal;
  }

  /** The {@code name = value} options, each value as CQL text on one line. */
  static Map<String, String> options(@Nullable OptionListContext options) {
    Map<String, String> values = new LinkedHashMap<>();
    for (OptionContext option : options == null ? List.<OptionContext>of() : options.option()) {
      if (option.value() != null) {
        values.put(name(option.name()), cql(option.value()));
      }
    }
    return values;
  }

  /** The entries of a map literal, unquoted. */
  static Map<String, String> entries(ValueContext map) {
    Map<String, String> entries = new LinkedHashMap<>();
    for (EntryContext entry : map.entry()) {
      if (entry.value().size() == 2) {
        entries.put(string(cql(entry.value(0))), string(cql(entry.value(1))));
      }
    }
    return entries;
  }

  private static String cql(ValueContext value) {
    return value.entry().isEmpty()
        ? value.getText()
        : value.entry().stream()
            .map(entry -> entry.value().stream().map(Terms::cql).collect(Collectors.joining(": ")))
            .collect(Collectors.joining(", ", "{", "}"));
  }
}
