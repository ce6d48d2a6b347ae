package dev.keywright.reports.diff;

import dev.keywright.core.finding.Finding;
import dev.keywright.core.finding.Severity;
import dev.keywright.core.schema.Column;
import dev.keywright.core.schema.Table;
import dev.keywright.modeler.bucket.Bucket;
import dev.keywright.modeler.layout.Layout;
import dev.keywright.modeler.layout.Origin;
import dev.keywright.modeler.workload.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * What a new layout means for the rows that were written under the old one.
 *
 * <p>Bucket and salt are computed by the application, so they are compared as functions, not as
 * DDL: Cassandra accepts a change to either without complaint and then returns fewer rows.
 */
final class LayoutChanges {
  static final String BREAKING = "breaking-change";
  static final String BACKFILL = "needs-backfill";
  static final String COMPATIBLE = "schema-change";

  private static final String MIGRATE =
      "migrate to a new table: write to both, backfill, verify, then move the reads.";

  private final Layout before;
  private final Layout after;
  private final List<Finding> findings = new ArrayList<>();

  private LayoutChanges(Layout before, Layout after) {
    this.before = before;
    this.after = after;
  }

  static List<Finding> between(Layout before, Layout after) {
    var changes = new LayoutChanges(before, after);
    changes.compareNames();
    changes.compareBuckets();
    changes.compareSalts();
    changes.compareKeys();
    changes.compareColumns();
    changes.compareOptions();
    return changes.findings;
  }

  static String bucket(Layout layout) {
    return layout.bucket().map(origin -> origin.bucket().label()).orElse("none");
  }

  static String salt(Layout layout) {
    return layout
        .salt()
        .map(salt -> salt.count() + (salt.directory() == null ? "" : " for hot keys"))
        .orElse("none");
  }

  private void compareNames() {
    if (!before.table().name().equals(after.table().name())) {
      breaking(
          "Its queries were served by `" + before.table().name().dotted() + "`.",
          "The rows stay in the old table, which nothing would read.",
          "Keep the keyspace and pin the old name with `table: "
              + before.name()
              + "`, or "
              + MIGRATE);
    } else if (!before.entity().equals(after.entity()) && !before.table().equals(after.table())) {
      breaking(
          "It held " + before.entity() + " and now holds " + after.entity() + ".",
          "The old rows would be read as the new entity's.",
          "Give the new table another name with `table:`.");
    }
  }

  private void compareBuckets() {
    Optional<Bucket> then = before.bucket().map(Origin.Bucketed::bucket);
    Optional<Bucket> now = after.bucket().map(Origin.Bucketed::bucket);
    if (then.equals(now)) {
      return;
    }
    boolean sameWidth = bucket(before).equals(bucket(after));
    breaking(
        sameWidth
            ? "The bucket was %s, and is now %s."
                .formatted(then.orElseThrow().specification(), now.orElseThrow().specification())
            : "The bucket changes from %s to %s.".formatted(bucket(before), bucket(after)),
        "Reads would look for old rows in other partitions than they were written to." + sameDdl(),
        (sameWidth
                ? "Keep the old time column"
                : "Pin the old width on the query with `bucket: " + bucket(before) + "`")
            + ", or "
            + MIGRATE);
  }

  private void compareSalts() {
    boolean sameCount = salt(before).equals(salt(after));
    boolean sameInputs =
        before.salt().map(Origin.Salted::fields).equals(after.salt().map(Origin.Salted::fields))
            && directory(before).equals(directory(after));
    if (sameCount && sameInputs) {
      return;
    }
    breaking(
        sameCount
            ? "The salt is computed from other columns, or its counts are kept in another table."
            : "The salt count changes from %s to %s.".formatted(salt(before), salt(after)),
        "Code that uses one salt function misses rows that were written with the other."
            + sameDdl(),
        (sameCount
                ? "Keep the entity's id and the names of its tables"
                : "Pin the old count on the query with `salt: "
                    + (before.salt().isEmpty() ? "1" : salt(before))
                    + "`")
            + ", or "
            + MIGRATE);
  }

  private static Optional<String> directory(Layout layout) {
    return layout
        .salt()
        .map(Origin.Salted::directory)
        .map(directory -> directory.table().name().name());
  }

  /** A key that differs only by its bucket and salt columns has been reported for those. */
  private void compareKeys() {
    boolean reported =
        !before.bucket().equals(after.bucket())
            || before.salt().isPresent() != after.salt().isPresent();
    boolean same =
        reported
            ? ownKey(before).equals(ownKey(after))
                && before.table().clustering().equals(after.table().clustering())
            : before.table().keyNotation().equals(after.table().keyNotation());
    if (!same) {
      breaking(
          "The primary key changes from `%s` to `%s`."
              .formatted(before.table().keyNotation(), after.table().keyNotation()),
          "Cassandra cannot alter a primary key or its order.",
          "Undo the change to the id or the query, or " + MIGRATE);
    }
  }

  private static List<Field> ownKey(Layout layout) {
    return layout.copied(layout.table().partitionKey());
  }

  private void compareColumns() {
    Table then = before.table();
    Table now = after.table();
    for (Column column : now.columns()) {
      Optional<Column> earlier = then.column(column.name());
      if (earlier.isPresent()) {
        compareColumn(earlier.get(), column);
      } else if (!now.primaryKey().contains(column)) {
        added(column);
      }
    }
    for (Column column : then.columns()) {
      if (now.column(column.name()).isEmpty() && !then.primaryKey().contains(column)) {
        compatible(
            "The column `" + column.cql() + "` is no longer used.",
            "Once nothing reads it, " + alter("DROP " + column.cql()) + " deletes its values.");
      }
    }
  }

  private void compareColumn(Column then, Column now) {
    Origin origin = after.origin(now.name());
    if (origin instanceof Origin.Bucketed || origin instanceof Origin.Salted) {
      return;
    }
    String fix = "Add a column of another name and backfill it, or " + MIGRATE;
    if (!then.type().equals(now.type())) {
      breaking(
          then.type().cql().equals(now.type().cql())
              ? "The fields of the type of `%s` change.".formatted(now.cql())
              : "The type of `%s` changes from `%s` to `%s`."
                  .formatted(now.cql(), then.type().cql(), now.type().cql()),
          "Cassandra cannot alter a column's type.",
          fix);
    } else if (before.table().statics().contains(then) != after.table().statics().contains(now)) {
      breaking(
          "The column `" + now.cql() + "` changes between static and regular.",
          "Cassandra cannot alter that.",
          fix);
    } else if (!before.origin(then.name()).equals(origin)) {
      breaking(
          "The column `" + now.cql() + "` takes its value from another source.",
          "Old rows keep values of the old meaning.",
          fix);
    }
  }

  private void added(Column column) {
    boolean derived =
        !(after.origin(column.name()) instanceof Origin.Copied copied)
            || copied.field().join() != null;
    String add =
        alter(
            "ADD "
                + column.cql()
                + " "
                + column.type().cql()
                + (after.table().statics().contains(column) ? " STATIC" : ""));
    findings.add(
        Finding.of(
            derived ? BACKFILL : COMPATIBLE,
            derived ? Severity.WARNING : Severity.INFO,
            after.table().name(),
            "The column `" + column.cql() + "` is new, and is null in old rows.",
            "Run " + add + (derived ? ", then fill it in the old rows." : ".")));
  }

  private void compareOptions() {
    Set<String> names = new TreeSet<>(before.table().options().keySet());
    names.addAll(after.table().options().keySet());
    for (String name : names) {
      String then = before.table().options().get(name);
      String now = after.table().options().get(name);
      if (!Objects.equals(then, now)) {
        compatible(
            "`%s` changes from %s to %s.".formatted(name, option(then), option(now))
                + (name.equals("default_time_to_live")
                    ? " Old rows keep the TTL that they were written with."
                    : ""),
            now == null
                ? "Set it back to the default with ALTER TABLE."
                : "Run " + alter("WITH " + name + " = " + now) + ".");
      }
    }
  }

  private static String option(@Nullable String value) {
    return value == null ? "the default" : "`" + value + "`";
  }

  private String sameDdl() {
    return before.table().columns().equals(after.table().columns())
        ? " The columns are the same, so Cassandra would give no error."
        : "";
  }

  private String alter(String clause) {
    return "`ALTER TABLE " + after.table().name().cql() + " " + clause + "`";
  }

  private void breaking(String message, String why, String fix) {
    findings.add(
        Finding.of(BREAKING, Severity.ERROR, after.table().name(), message, fix)
            .withEvidence(List.of(why)));
  }

  private void compatible(String message, String fix) {
    findings.add(Finding.of(COMPATIBLE, Severity.INFO, after.table().name(), message, fix));
  }
}
