package dev.keywright.modeler.design;

import dev.keywright.core.finding.Finding;
import dev.keywright.modeler.reader.WorkloadReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;

/** Designs for tests: of an example, or of a few lines. */
final class Designs {
  private Designs() {}

  static Design example(String name) {
    try {
      return Designer.design(WorkloadReader.read(Path.of("../examples", name + ".yaml")));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Design of(String yaml) {
    return Designer.design(WorkloadReader.read("test.yaml", yaml));
  }

  /** An entity {@code event} with these further lines, and queries named q1, q2 and so on. */
  static Design events(String entityLines, String... queries) {
    var yaml =
        new StringBuilder(
            """
            keyspace: ks
            cluster: {nodes: 6, replication: 3}
            entities:
              account:
                id: [account_id]
                columns: {account_id: uuid, name: text}
              event:
                id: [event_id]
                columns: {event_id: uuid, account_id: uuid, at: timestamp, kind: int, score: int, price: double}
            """);
    yaml.append(entityLines.indent(4)).append("queries:\n");
    for (int i = 0; i < queries.length; i++) {
      yaml.append("  q" + (i + 1) + ":\n").append(("sql: " + queries[i]).indent(4));
    }
    return of(yaml.toString());
  }

  static TableDesign table(Design design, String query) {
    return design.table(design.reads().get(query).table());
  }

  static String key(Design design, String query) {
    return table(design, query).table().keyNotation();
  }

  static List<String> rules(Design design) {
    return design.findings().stream().map(Finding::rule).toList();
  }

  static Finding finding(Design design, String rule) {
    return design.findings().stream()
        .filter(finding -> finding.rule().equals(rule))
        .findFirst()
        .orElseThrow(() -> new AssertionError("no " + rule + " among " + rules(design)));
  }
}
