package dev.keywright.modeler.rekey;

import dev.keywright.core.cql.Identifiers;
import dev.keywright.core.schema.Clustering;
import dev.keywright.core.schema.Column;
import dev.keywright.core.schema.Table;
import dev.keywright.core.unit.Counts;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** What an application must change for a new key. The queries are not known, so each is a kind. */
final class Breakage {
  private final Brief brief;
  private final Table source;
  private final NewKey key;
  private final String oldKey;
  private final List<String> lines = new ArrayList<>();

  private Breakage(Brief brief, NewKey key) {
    this.brief = brief;
    this.key = key;
    source = brief.table();
    oldKey = names(source.partitionKey());
  }

  static List<String> of(Brief brief, Census census, NewKey key) {
    var breakage = new Breakage(brief, key);
    breakage.columns();
    breakage.bucket();
    breakage.salt();
    breakage.statics(census);
    breakage.transactions();
    breakage.dependants();
    return List.copyOf(breakage.lines);
  }

  private void columns() {
    List<Column> added = without(key.columns(), source.partitionKey());
    List<Column> removed = without(source.partitionKey(), key.columns());
    if (!added.isEmpty()) {
      lines.add(
          "Every read must give %s. One that gives only %s has no partition to go to."
              .formatted(names(added), oldKey));
    }
    if (!removed.isEmpty()) {
      lines.add(
          "%s leaves the partition key and becomes a clustering column, so writes still supply it. Check each read against the new clustering order."
              .formatted(names(removed)));
    }
    List<Column> outside = without(keySources(), source.primaryKey());
    if (!outside.isEmpty()) {
      lines.add(
          "%s is not in the old primary key. Reading, updating or deleting one row now needs its value; changing it takes a delete and an insert; and IF NOT EXISTS no longer keeps %s unique."
              .formatted(names(outside), names(source.primaryKey())));
    }
  }

  private void bucket() {
    if (key.bucket() == null) {
      return;
    }
    Column time = key.bucket().source();
    List<Clustering> order = key.table(brief.target()).clustering();
    boolean inOrder = !order.isEmpty() && order.getFirst().column().equals(time);
    lines.add(
        "Every read must give %s. A read over time takes one query for each bucket, %s, and needs a floor, such as the key's creation, at which to stop."
            .formatted(
                names(key.bucketColumn().stream().toList()),
                inOrder
                    ? "in order until its LIMIT is met"
                    : "all of them merged in the client, as rows are not sorted by "
                        + code(time)
                        + " first"));
  }

  private void salt() {
    if (key.salts() == 1) {
      return;
    }
    lines.add(
        "A read of several rows takes %d queries, one for each salt and each with the full LIMIT, merged in the client. A read of one row computes its salt and stays one query."
            .formatted(key.salts()));
    if (brief.heat() != null && brief.setting().nodes() <= brief.setting().replicas()) {
      lines.add(
          "With %s and %s every node takes every write, so salt relieves the partition but no node."
              .formatted(
                  Counts.of(brief.setting().nodes(), "node"),
                  Counts.of(brief.setting().replicas(), "replica")));
    }
  }

  private void statics(Census census) {
    if (source.statics().isEmpty()) {
      return;
    }
    lines.add(
        (key.table(brief.target()).statics().isEmpty()
                ? "Static %s becomes a regular column, repeated in each row."
                : "Static %s is held once in each new partition: a change must reach them all, and a new one starts without it. A table of its own is simpler.")
            .formatted(names(source.statics())));
    if (census.staticOnly() > 0) {
      lines.add(
          "There is no row to carry the static values of %s, so --copy-to refuses this table."
              .formatted(Counts.of(census.staticOnly(), "partition")));
    }
  }

  private void transactions() {
    if (source.clustering().isEmpty() || source.partitionKey().containsAll(keySources())) {
      return;
    }
    lines.add(
        "A batch over several rows of one %s is no longer isolated, and one with a condition (a lightweight transaction%s) is refused where it spans new partitions."
            .formatted(
                oldKey, source.statics().isEmpty() ? "" : ", including any on a static column"));
    lines.add(
        "Deleting all of one %s takes a delete for each of its new partitions.".formatted(oldKey));
  }

  private void dependants() {
    Stream<String> indexes =
        brief.setting().schema().indexes().stream()
            .filter(index -> index.table().equals(source.name()))
            .map(index -> "index `" + index.name() + "`");
    Stream<String> views =
        brief.setting().schema().views().stream()
            .filter(view -> view.base().equals(source.name()))
            .map(view -> "view `" + view.table().name().name() + "`");
    List<String> dependants = Stream.concat(indexes, views).toList();
    if (!dependants.isEmpty()) {
      lines.add(
          "The new table lacks these until you create them: %s."
              .formatted(String.join(", ", dependants)));
    }
  }

  /** The columns whose values decide a row's new partition. */
  private List<Column> keySources() {
    Set<Column> sources = new LinkedHashSet<>(key.columns());
    if (key.bucket() != null) {
      sources.add(key.bucket().source());
    }
    if (key.salts() > 1) {
      sources.addAll(key.saltSources());
    }
    return List.copyOf(sources);
  }

  private static List<Column> without(List<Column> columns, List<Column> others) {
    return columns.stream().filter(column -> !others.contains(column)).toList();
  }

  private static String names(List<Column> columns) {
    return "`" + Identifiers.quoteAll(Column.names(columns)) + "`";
  }

  private static String code(Column column) {
    return names(List.of(column));
  }
}
